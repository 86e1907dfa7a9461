# Each solid, on terrain that a kinematic paddle sweeps.
size: [260, 140]
duration: 0.8
fps: 10
nodes:
  - {type: path, bezier: [[10, 70], [70, 0], [250, 20]], body: kinematic}
  - {type: circle, id: disc, position: [35, 75], radius: 12, body: free}
  - {type: rect, id: box, position: [150, 50], size: [30, 20], body: free}
  - {type: segment, id: stick, position: [135, 85], length: 30, width: 10, body: free}
  - {type: rect, id: paddle, position: [250 - 50 * t, 50], size: [8, 50], fill: accent2, body: kinematic}
