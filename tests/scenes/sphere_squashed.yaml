# A sphere under an uneven scale.
size: [200, 140]
duration: 1
fps: 10
nodes: [{type: sphere, id: ball, position: [100, 70], radius: 45, scale: [1.6 - 0.4 * t, 0.8], rotation: 20 + 30 * t, pattern_color: gold}]
