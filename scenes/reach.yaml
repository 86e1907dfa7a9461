# A pivot is the elbow: exact two-bone inverse kinematics.
kinereel: 1
title: An arm that traces a curve
size: [480, 320]
duration: 4
nodes:
  - {type: ground, position: [0, 40]}
  - type: path
    id: eight
    through: [[330, 180], [385, 230], [425, 180], [385, 130], [330, 180], [275, 230], [235, 180], [275, 130]]
    closed: true
    dash: [4, 4]
    stroke_width: 1
  - {type: trail, of: hand, stroke_width: 3, seconds: 2}
  - {type: rect, position: [110, 55], size: [70, 30], corner: 4, fill: 'lerp(paper, ink, 0.15)'}
  - {type: pivot, id: elbow, between: [[110, 75], hand], lengths: [185, 170], width: 20}
  - {type: circle, id: hand, radius: 5, fill: accent2, follow: {path: eight, end: loop}}
expect:
  - abs(dist(elbow, hand) - 170) < 1e-9
  - elbow.y > 75
