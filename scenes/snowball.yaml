# At a steady speed, a ball that grows turns ever more slowly: by 10 ln(r / r0) radians here.
kinereel: 1
title: A growing snowball
size: [640, 240]
duration: 4
params:
  r: 14 + 12.5 * t
nodes:
  - {type: ground, position: [0, 30]}
  - {type: trail, of: flake}
  - type: sphere
    id: ball
    radius: r
    position: [50 + 125 * t, 30 + r]
    roll: true
    pattern: globe
    fill: '#eef4fb'
    children:
      - {type: circle, id: flake, position: [0, -r], radius: 4, fill: accent2}
  - {type: dimension, from: 'ball + [0, r]', to: 'ball - [0, r]', offset: r + 14, visible: t < 3.4}
expect:
  - abs(sind(ball.angle) + sin(10 * log(r / 14))) < 1e-5
