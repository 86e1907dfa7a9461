# All of the past, and the last of it.
size: [200, 140]
duration: 1
fps: 10
nodes:
  - {type: group, id: pen, position: [20 + 170 * t, 70 + 45 * sin(12 * t)]}
  - {type: trail, of: pen}
  - {type: trail, of: pen, seconds: 0.15, stroke: accent1, stroke_width: 5}
