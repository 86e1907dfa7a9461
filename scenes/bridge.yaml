# Ten planks on ropes hold their own weight. Under the ball, one rope passes its break_force.
kinereel: 1
title: A bridge that breaks
size: [640, 360]
duration: 3
camera: {center: [320, 250], width: 980}
nodes:
  - {type: ground, position: [0, 24]}
  - type: rect   # on an arc, about as they will hang
    id: plank
    repeat: 10
    position: [320 + 500 * sind(5.27 * (i - 4.5)), 720 - 500 * cosd(5.27 * (i - 4.5))]
    rotation: 5.27 * (i - 4.5)
    size: [36, 9]
    fill: lerp(accent6, paper, 0.4)
    body: {mass: 1}
    children:
      - {type: group, id: left, position: [-18, 0]}
      - {type: group, id: right, position: [18, 0]}
  - type: distance_joint
    id: rope
    repeat: 11
    a: if(i == 0, [93.6, 274.2], right(i - 1))
    b: if(i == 10, [546.4, 274.2], left(i))
    max: 10.1
    break_force: if(i == 5, 60000, 1e8)
  - {type: sphere, id: ball, position: [300, 1000], radius: 28, body: {mass: 12}}
expect:
  - t > 1.2 or not rope(5).broken
  - t < 1.4 or rope(5).broken
  - ball.y > 51
