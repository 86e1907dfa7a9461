# Keyframes on a chain of three segments. The foot is a kinematic body, so it really kicks the ball.
kinereel: 1
title: A kicking leg
size: [720, 320]
duration: 2.6
nodes:
  - {type: ground, position: [0, 24]}
  - type: segment
    id: thigh
    position: [170, 278]
    length: 110
    width: 30
    rotation: {keys: {0: -90, 0.7: -120, 1.6: -50, 2.6: -90}, ease: ease-in-out}
    children:
      - type: segment
        id: calf
        length: 104
        width: 23
        limits: [-140, 0]
        rotation: {keys: {0: -4, 0.7: -75, 1.45: -3, 2: -25, 2.6: -4}, ease: ease-in-out}
        children:
          - {type: segment, id: foot, length: 42, width: 16, rotation: 85, body: kinematic}
  - {type: sphere, id: ball, radius: 24, position: [240, 48], body: {restitution: 0.3}}
expect:
  - foot.tip.y > 32
  - t < 1.4 or ball.vx > 300
