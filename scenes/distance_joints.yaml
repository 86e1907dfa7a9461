# The same throw, on each mode of the distance joint.
kinereel: 1
title: The distance joint's modes
size: [760, 320]
duration: 3
defaults:
  sphere: {radius: 12, pattern: none, fill: accent1}
  text: {font_size: 14, align: center}
nodes:
  - {type: distance_joint, id: rod, a: [90, 280], b: bob(0), length: 110}
  - {type: distance_joint, id: rope, a: [235, 280], b: bob(1), max: 170}
  - {type: distance_joint, id: strut, a: [380, 280], b: bob(2), min: 90, max: 150}
  - {type: distance_joint, id: spring, a: [525, 280], b: bob(3), length: 110, spring: {stiffness: 30, damping: 0.4}}
  - {type: distance_joint, id: winch, a: [670, 280], b: bob(4), max: 140 - 30 * cos(2 * pi * t / 3)}
  - {type: sphere, id: bob, repeat: 5, position: [90 + 145 * i, 170], body: {velocity: [100, 0]}}
  - {type: text, position: [90, 34], text: "rod\nlength"}
  - {type: text, position: [235, 34], text: "rope\nmax"}
  - {type: text, position: [380, 34], text: "strut\nmin and max"}
  - {type: text, position: [525, 34], text: "spring\nlength, soft"}
  - {type: text, position: [670, 34], text: "winch\na moving max"}
expect:
  - abs(rod.distance - 110) < 0.01
  - rope.distance < 170.05
  - 89.95 < strut.distance < 150.05
