# Keyframes on a chain of three segments. The ball leaves when the foot arrives.
kinereel: 1
title: A kicking leg
size: [560, 300]
duration: 2
params:
  flight: max(t - 0.79, 0)
nodes:
  - {type: ground, position: [0, 24]}
  - type: segment
    id: thigh
    position: [170, 263]
    length: 110
    width: 30
    rotation: {keys: {0: -90, 0.55: -125, 1.0: -35, 2: -90}, ease: ease-in-out}
    children:
      - type: segment
        id: calf
        length: 104
        width: 23
        limits: [-140, 0]
        rotation: {keys: {0: -4, 0.55: -85, 0.9: -3, 1.5: -35, 2: -4}, ease: ease-in-out}
        children:
          - {type: segment, id: foot, length: 42, width: 16, rotation: {keys: {0: 92, 0.6: 65, 1.1: 65, 2: 92}}}
  - type: sphere
    id: ball
    radius: 22
    position: [228 + 250 * flight, 46 + 560 * flight - 460 * flight^2]
    roll: true
expect:
  - foot.tip.y > 24
