# Two legs that swing by sines, at the classic values. Try --set thigh_range=20.
kinereel: 1
title: The sine gait
description: Two legs run on the spot beside five sliders that show the gait's values.
size: [640, 360]
duration: 2
params:
  cadence: {value: 0.5, min: 0, max: 2.4}
  thigh_range: {value: 45, min: 0, max: 90}
  thigh_lean: {value: 0, min: -90, max: 90}
  calf_range: {value: 45, min: 0, max: 90}
  calf_offset: {value: -90, min: -180, max: 180}
nodes:
  - type: walker
    id: legs
    position: [440, 285]
    cadence: cadence
    thigh_range: thigh_range
    thigh_lean: thigh_lean
    calf_range: calf_range
    calf_offset: calf_offset
  - {type: gauge, param: cadence, position: [36, 285]}
  - {type: gauge, param: thigh_range, position: [36, 230]}
  - {type: gauge, param: thigh_lean, position: [36, 175]}
  - {type: gauge, param: calf_range, position: [36, 120]}
  - {type: gauge, param: calf_offset, position: [36, 65]}
expect:
  - abs(dist(legs, legs.left_knee) - 100) < 1e-9
  - legs.left_knee_angle >= 0
