# Dropped, facing left, and wrapping round.
size: [200, 140]
duration: 3
fps: 10
test: {times: [0, 0.5, 2.9]}
nodes:
  - {type: ground, id: floor, position: [0, 15]}
  - {type: walker, id: legs, thigh: 35, calf: 35, cadence: 1, position: [90, 125], ground: floor, drop: true, facing: left, wrap: true}
