# Two series against time, and one against another.
size: [400, 160]
duration: 2
fps: 5
defaults: {plot: {size: [130, 90]}}
nodes:
  - {type: plot, position: [55, 42], y: [sin(3 * t), t / 2], legend: [a, b], x_label: t, y_label: value}
  - {type: plot, position: [250, 42], x: cos(3 * t), y: sin(6 * t), y_range: [-2, 2]}
