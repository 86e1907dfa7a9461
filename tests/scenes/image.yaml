# Art at its centre, and on an anchor.
size: [200, 140]
test: {times: [0]}
nodes:
  - {type: image, id: blocky, file: art.png, position: [52, 72], scale: 4, smooth: false}
  - {type: image, id: hung, file: art.png, position: [130, 40], scale: 3, rotation: 90, anchor: [0, 8], smooth: false}
