# A slack rope, and a spring that breaks.
size: [200, 140]
duration: 0.4
fps: 20
defaults: {circle: {radius: 8}}
nodes:
  - {type: distance_joint, a: [30, 125], b: swung, max: 95}
  - {type: circle, id: swung, position: [85, 115], body: free}
  - {type: distance_joint, id: coil, a: [160, 125], b: load, spring: {stiffness: 60}, break_force: 1200}
  - {type: circle, id: load, position: [160, 75], body: free}
