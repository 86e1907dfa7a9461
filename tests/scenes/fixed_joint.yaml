# A weld that holds, and one that does not.
size: [200, 140]
duration: 0.3
fps: 20
nodes:
  - {type: rect, id: load, repeat: 2, position: [65 + 100 * i, 100], size: [26, 26], body: {mass: 1 + i}}
  - {type: fixed_joint, repeat: 2, a: [20 + 100 * i, 100], b: load(i), break_torque: 60000}
