# The natural gait on a path. The camera follows, and the footprints stay where they are.
kinereel: 1
title: A stroll over hills
size: [720, 320]
duration: 8
camera: {center: [walker.x + 60, 150], width: 900}
nodes:
  - type: path
    id: hills
    d: M -500 0 H 0 C 200 0 260 62 460 62 S 700 5 900 5 S 1100 45 1300 45 H 1900 V -80 H -500 Z
    fill: lerp(accent3, paper, 0.75)
    stroke: accent3
  - {type: trail, of: walker.right_ankle, seconds: 2.5}
  - type: walker
    id: walker
    gait: natural
    torso: true
    thigh: 62
    calf: 62
    ground: hills
    speed: {keys: {0: 0, 0.8: 160, 6.4: 160, 7.4: 0}, ease: ease-in-out}
expect:
  - walker.vx > -1e-6
  - 0 <= walker.left_knee_angle < 90
