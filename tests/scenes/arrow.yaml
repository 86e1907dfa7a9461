# One head, two, and a vector.
size: [200, 140]
nodes:
  - {type: arrow, from: [20, 110], to: [130, 110], label: F_net, math: true}
  - {type: arrow, from: [20, 20], to: [90, 80], heads: both, stroke: accent1}
  - {type: arrow, position: [130, 20], rotation: 90, vector: [30, 40], stroke_width: 4, stroke: accent4}
