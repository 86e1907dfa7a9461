# Arcs, smooth curves and a hole.
size: [200, 140]
nodes:
  - {type: path, d: 'M15 70 a40 30 20 1 0 80 0 a40 30 20 1 0 -80 0 Z M40 60 h30 v20 h-30 z', fill: accent3}
  - {type: path, d: 'M110 20 q20 60 35 10 t35 10 M110 90 c10 40 30 40 35 0 s25 -30 35 20'}
