# A follower that climbs straight up and leaves on another heading rolls a quarter turn as it climbs.
size: [200, 180]
duration: 1
camera: {center: [-15, 72], width: 240, yaw: 30, pitch: 20}
nodes:
  - {type: path, id: way, bezier: [[-70, 0, 0], [0, 0, 0], [0, 0, 0], [0, 120, 0], [0, 120, 0], [0, 120, -70]]}
  - {type: axes, id: frame, length: 30, follow: {path: way, duration: 1, orient: true}}
