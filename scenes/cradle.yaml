# The blow passes down the row one pair at a time, so only the last ball leaves.
kinereel: 1
title: Newton's cradle
size: [560, 300]
duration: 2.75
nodes:
  - {type: distance_joint, repeat: 5, a: [200 + 40 * i, 260], b: ball(i), max: 180}
  - type: sphere
    id: ball
    repeat: 5
    radius: 20
    pattern: none
    fill: lerp(paper, ink, 0.35)
    position: if(i == 0, [200 - 180 * sind(40), 260 - 180 * cosd(40)], [200 + 40 * i, 80])
    body: {restitution: 1, friction: 0}
expect:
  - abs(ball(2).x - 280) < 2
  - ball(0).speed < 15 or ball(4).speed < 15
