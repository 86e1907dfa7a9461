# Theo Jansen's linkage, at his published lengths. One crank drives five pins.
kinereel: 1
title: Jansen's leg
size: [440, 440]
duration: 3
camera: {fit: true}
defaults:
  pivot: {width: 3.2, side: right}
nodes:
  - {type: trail, of: foot, stroke_width: 2}
  - {type: line, from: frame, to: crank, dash: [4, 4], stroke_width: 1}
  - {type: group, id: frame}
  - {type: pivot, id: top, between: [crank.tip, frame], lengths: [50, 41.5]}
  - {type: pivot, id: low, between: [crank.tip, frame], lengths: [61.9, 39.3], side: left}
  - {type: pivot, id: back, between: [top, frame], lengths: [55.8, 40.1]}
  - {type: pivot, id: knee, between: [back, low], lengths: [39.4, 36.7]}
  - {type: pivot, id: foot, between: [knee, low], lengths: [65.7, 49]}
  - {type: segment, id: crank, position: [38, 7.8], length: 15, width: 4.5, rotation: 90 + 240 * t, fill: accent2}
expect:
  - abs(dist(foot, low) - 49) < 1e-9
  - foot.y < -61
