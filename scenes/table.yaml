# Seen from above, two balls go along x and then along y. The left one rolls. The right one is
# turned by two Euler angles, which is right for the first leg and skids on the second.
kinereel: 1
title: Rolling against Euler angles
size: [640, 320]
duration: 2.5
params:
  way: {keys: {0: [0, 0], 0.9: [140, 0], 2: [140, 130]}, ease: ease-in-out}
templates:
  table:
    params: {caption: {text: ''}}
    nodes:
      - {type: rect, position: [70, 65], size: [280, 250], corner: 8, fill: 'lerp(paper, ink, 0.06)', stroke: none}
      - {type: path, points: [[0, 0], [140, 0], [140, 130]], dash: [5, 4], stroke_width: 1}
      - {type: text, position: [70, -88], align: center, text: '{caption}'}
nodes:
  - type: use
    template: table
    position: [95, 110]
    with: {caption: rolled}
    children:
      - {type: sphere, id: rolled, radius: 44, position: way, roll: [0, 0, 1]}
  - type: use
    template: table
    position: [405, 110]
    with: {caption: two Euler angles}
    children:
      - {type: sphere, id: naive, radius: 44, position: way, fill: accent1, rotation: [-deg(way.y / 44), deg(way.x / 44), 0]}
expect:
  - t > 0.9 or abs(rolled.qy - naive.qy) < 1e-6
