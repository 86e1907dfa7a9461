# A param that varies.
size: [200, 70]
duration: 1
fps: 10
params: {swing_angle: {value: -30 + 100 * t, min: -90, max: 90}}
nodes: [{type: gauge, param: swing_angle, position: [20, 22]}]
