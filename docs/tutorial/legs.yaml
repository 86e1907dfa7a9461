size: [560, 280]
nodes:
  - {type: walker, id: me, position: [120, 200], thigh: 70, calf: 70}
