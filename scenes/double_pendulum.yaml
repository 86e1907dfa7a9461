# Chaotic, and yet the same to the last bit at any frame rate.
kinereel: 1
title: A double pendulum
size: [440, 400]
duration: 5
nodes:
  - {type: trail, of: lower, seconds: 3}
  - {type: distance_joint, id: first, a: [220, 230], b: upper}
  - {type: distance_joint, id: second, a: upper, b: lower}
  - {type: sphere, id: upper, position: [320, 230], radius: 13, pattern: none, fill: accent1, body: free}
  - {type: sphere, id: lower, position: [350, 310], radius: 13, pattern: none, body: free}
expect:
  - abs(first.distance - 100) < 0.01
  - abs(upper.energy + lower.energy - 981 * 540) < 981 * 2
