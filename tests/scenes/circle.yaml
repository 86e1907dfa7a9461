# A circle, plain and stretched.
size: [200, 140]
nodes:
  - {type: circle, id: plain, position: [50, 70], radius: 30}
  - {type: circle, id: oval, position: [140, 70], radius: 20, scale: [2, 1], rotation: 30, dash: [6, 3]}
