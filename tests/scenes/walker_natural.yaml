# On the spot, with a torso.
size: [200, 200]
duration: 1
fps: 10
nodes:
  - {type: walker, id: whole, gait: natural, torso: true, thigh: 42, calf: 42, position: [55, 105]}
  - {type: walker, id: armless, gait: natural, torso: true, arms: false, thigh: 42, calf: 42, position: [145, 105], phase: 90}
