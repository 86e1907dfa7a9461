# A conical pendulum.
size: [200, 140]
duration: 1
fps: 10
camera: {center: [0, -35], width: 200, pitch: 20}
nodes:
  - {type: ball_joint, a: [0, 0], b: bob}
  - {type: sphere, id: bob, position: [50, -70], radius: 11, body: {velocity: [0, 0, 185]}}
