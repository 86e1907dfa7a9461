# A carrier flies the curve. The bird is steered away from it, but its leash keeps it near.
kinereel: 1
title: A bird on a leash, through waypoints in 3D
size: [640, 400]
duration: 6
camera: {fit: true, yaw: 20 + 8 * sin(pi * t / 3), pitch: 24, fov: 30}
params:
  flap: 28 * sin(6 * pi * t)
nodes:
  - {type: ground, size: [600, 440], spacing: 50}
  - type: path
    id: route
    through: [[-220, 70, 120], [40, 50, 160], [230, 120, 40], [120, 190, -150], [-170, 140, -110]]
    closed: true
    stroke: accent3
    stroke_width: 1.5
  - type: group
    id: carrier
    follow: {path: route, end: loop, orient: true}
    children:
      - {type: line, to: bird, stroke_width: 1}
      - type: sphere
        id: bird
        position: [0, 45 * sin(2 * pi * t / 3), 50 * cos(2 * pi * t / 2)]
        leash: 36
        radius: 12
        pattern: none
        fill: accent2
        children:
          - {type: sphere, position: [15, 5], radius: 7, pattern: none, fill: accent2}
          - {type: segment, length: 26, width: 6, rotation: 175, pins: false, fill: accent2}
          - type: path   # a wing on each side
            repeat: 2
            rotation: [(1 - 2 * i) * (75 - flap), 0, 0]
            d: M 8 4 Q 12 30 -10 52 Q -8 26 -10 4 Z
            fill: lerp(accent2, paper, 0.45)
            stroke_width: 1
expect:
  - dist(bird, carrier) < 36 + 1e-9
  - abs(carrier.speed - route.length / 6) < 0.01
