# Both gaits on a ground, with the knee's angle under each.
kinereel: 1
title: The sine gait and the natural one
size: [720, 400]
duration: 4
defaults:
  walker: {thigh: 70, calf: 70, cadence: 0.75, ground: floor}
  plot: {size: [250, 90], y_range: [0, 80], x_label: seconds, y_label: knee (°), overlay: true}
camera: {center: [(sine.x + natural.x) / 2, 200], width: 720}
nodes:
  - {type: ground, id: floor, position: [0, 190]}
  - {type: walker, id: sine, position: [0, 0], thigh_range: 27}
  - {type: walker, id: natural, position: [340, 0], gait: natural, fill: 'lerp(accent2, paper, 0.2)'}
  - {type: text, position: [sine.x, 368], align: center, text: sine}
  - {type: text, position: [natural.x, 368], align: center, text: natural}
  - {type: plot, position: [70, 56], y: sine.left_knee_angle}
  - {type: plot, position: [430, 56], y: natural.left_knee_angle}
expect:
  - abs(min(sine.left_heel.y, sine.right_heel.y) - 190) < 1e-6
  - min(natural.left_heel.y, natural.left_toe.y) > 190 - 1e-6
