# Orient, bounce, and a control point that moves.
size: [200, 140]
duration: 1
nodes:
  - {type: path, id: way, bezier: [[25, 30], [100, 200 - 80 * t], [175, 30]]}
  - {type: rect, id: cart, size: [30, 14], follow: {path: way, speed: 300, end: bounce, orient: true}}
