# The smaller angle, and the one counter-clockwise.
size: [200, 140]
nodes:
  - {type: path, points: [[90, 30], [20, 30], [60, 110]]}
  - {type: angle, id: acute, at: [20, 30], to: [60, 110]}
  - {type: path, points: [[190, 70], [150, 70], [170, 25]]}
  - {type: angle, id: reflex, at: [150, 70], to: [170, 25], sweep: counterclockwise, radius: 18}
