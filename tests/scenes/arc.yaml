# Heads and a sector.
size: [200, 140]
nodes:
  - {type: arc, position: [55, 55], radius: 38, start: 20, end: 250, heads: both, label: τ}
  - {type: arc, position: [130, 70], radius: 50, start: 40, end: -50, fill: accent6}
