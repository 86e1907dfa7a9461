# An open spline and a closed one.
size: [200, 140]
nodes:
  - {type: path, through: [[15, 20], [40, 110], [60, 40], [90, 120]], controls: true}
  - {type: path, through: [[120, 30], [180, 50], [150, 115]], closed: true, fill: accent6}
