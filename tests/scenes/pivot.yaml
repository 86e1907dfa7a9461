# Both sides, and one out of reach.
size: [200, 140]
nodes:
  - {type: pivot, id: left, between: [[30, 85], [110, 85]], lengths: [55, 55]}
  - {type: pivot, id: right, between: [[30, 65], [110, 65]], lengths: [45, 60], side: right, fill: accent2}
  - {type: pivot, id: straight, between: [[160, 15], [160, 125]], lengths: [45, 45], unreachable: straighten}
