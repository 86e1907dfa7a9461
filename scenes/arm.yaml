# The forearm is asked to swing both ways, but its limits let the elbow bend only one.
kinereel: 1
title: An elbow that bends one way
size: [480, 320]
duration: 4
params:
  asked: {value: 40 + 90 * sin(pi * t / 2), min: -60, max: 140}
nodes:
  - {type: trail, of: forearm.tip, seconds: 1.2}
  - type: segment
    id: upper
    position: [130, 150]
    length: 150
    width: 32
    rotation: -10 + 15 * sin(pi * t / 2)
    children:
      - {type: angle, id: elbow, to: forearm.tip, sweep: signed, radius: 56, visible: asked > 25}
      - type: segment
        id: forearm
        length: 120
        width: 26
        rotation: asked
        limits: [0, 140]
        fill: lerp(accent2, paper, 0.4)
  - {type: gauge, param: asked, label: bend asked for, position: [30, 28], length: 190}
expect:
  - elbow.value > -1e-9
  - abs(dist(forearm, forearm.tip) - 120) < 1e-9
