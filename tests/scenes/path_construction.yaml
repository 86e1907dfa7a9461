# De Casteljau's construction.
size: [200, 140]
duration: 1
nodes: [{type: path, bezier: [[20, 20], [45, 120], [150, 125], [180, 25]], controls: true, construction: 0.2 + 0.6 * t}]
