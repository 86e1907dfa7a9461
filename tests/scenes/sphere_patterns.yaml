# Each pattern, tumbling.
size: [330, 80]
duration: 1
fps: 10
defaults: {sphere: {rotation: [70 * t, 110 * t, 0], radius: 28}}
nodes:
  - {type: sphere, id: beach, position: [36, 40]}
  - {type: sphere, position: [100, 40], pattern: checker, fill: accent1}
  - {type: sphere, position: [164, 40], pattern: stripe, fill: accent6}
  - {type: sphere, position: [228, 40], pattern: globe, fill: none}
  - {type: sphere, position: [292, 40], pattern: none, shaded: false}
