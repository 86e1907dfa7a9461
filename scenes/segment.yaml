# One param turns a segment, and a gauge shows it.
kinereel: 1
title: A segment turned by a gauge
size: [420, 280]
duration: 3
params:
  turn: {value: 75 - 60 * cos(2 * pi * t / 3), min: 0, max: 180}
nodes:
  - {type: line, from: bar, to: [350, 100], dash: [4, 4], stroke_width: 1}
  - {type: angle, at: bar, to: bar.tip, radius: 70}
  - {type: segment, id: bar, position: [190, 100], length: 150, rotation: turn}
  - {type: gauge, param: turn, position: [110, 30], length: 200}
expect:
  - abs(bar.angle - turn) < 1e-9
