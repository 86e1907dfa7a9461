# A template, placed twice.
size: [200, 140]
templates:
  arm:
    params: {bend: 30}
    nodes: [{type: segment, length: 50, children: [{type: segment, id: fore, length: 40, rotation: bend}]}]
nodes:
  - {type: use, id: one, template: arm, position: [20, 30]}
  - {type: use, id: two, template: arm, position: [90, 80], with: {bend: 100}, fill: accent6}
