# A polyline with each join.
size: [200, 140]
defaults: {path: {points: [[0, 0], [20, 70], [40, 0]], stroke_width: 9}}
nodes:
  - {type: path, position: [18, 30], join: miter}
  - {type: path, position: [80, 30], join: round}
  - {type: path, position: [142, 30], join: bevel}
