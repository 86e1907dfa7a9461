# Down a slope to its stop.
size: [200, 140]
duration: 0.8
fps: 20
nodes:
  - {type: circle, id: bead, position: [50, 105], radius: 14, body: free}
  - {type: slider_joint, a: [50, 105], b: bead, axis: [3, -2], limits: [-10, 120]}
