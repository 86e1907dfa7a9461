# Falling to its limit.
size: [200, 140]
duration: 0.6
fps: 20
nodes:
  - {type: segment, id: bar, position: [50, 105], length: 110, pins: false, body: free}
  - {type: hinge_joint, a: [50, 105], b: bar, limits: [-40, 10]}
