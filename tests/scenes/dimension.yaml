# On each side.
size: [200, 140]
nodes:
  - {type: rect, position: [85, 55], size: [120, 60]}
  - {type: dimension, from: [25, 85], to: [145, 85]}
  - {type: dimension, from: [145, 25], to: [145, 85], offset: -20, label: h}
