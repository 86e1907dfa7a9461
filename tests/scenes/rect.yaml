# Square and rounded corners.
size: [200, 140]
nodes:
  - {type: rect, id: square, position: [55, 70], size: [60, 40], rotation: 20}
  - {type: rect, id: round, position: [145, 70], size: [60, 80], corner: 14, fill: accent3}
