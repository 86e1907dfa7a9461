# A frame in a turned view.
size: [200, 140]
camera: {center: [0, 15], width: 200, yaw: 30, pitch: 20}
nodes: [{type: axes, length: 55}]
