# Shapes far larger than the picture.
size: [200, 140]
nodes:
  - {type: circle, position: [100, -999950], radius: 1e6}
  - {type: line, from: [-1e9, -1e9], to: [1e9, 1e9], stroke_width: 3}
