# Far away and turning, and still all in view.
size: [200, 140]
duration: 1
fps: 10
camera: {fit: true}
nodes: [{type: segment, id: bar, position: [5000, -900], length: 700, rotation: 180 * t}]
