# Caps, dashes and a hairline.
size: [200, 140]
nodes:
  - {type: line, from: [20, 120], to: [180, 120], stroke_width: 0.5}
  - {type: line, from: [20, 95], to: [180, 100], stroke_width: 8, cap: round}
  - {type: line, from: [20, 70], to: [180, 70], stroke_width: 8, cap: square, stroke: accent2}
  - {type: line, from: [20, 30], to: [180, 45], stroke_width: 3, dash: [12, 4, 3, 4]}
