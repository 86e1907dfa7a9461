include: walking.yaml
title: The knee in walking
nodes:
  - {type: trail, of: me.right_ankle}
  - {type: angle, at: me.right_knee, from: me, to: me.right_ankle, radius: 26, label: ''}
  - {type: arrow, from: 'me + [0, 30]', vector: 0.4 * me.velocity, label: v_hip, math: true}
  - {type: text, position: [20, 22], text: 'knee bent by {me.right_knee_angle:.0f}°'}
expect:
  - min(me.right_heel.y, me.right_toe.y) > 59.99
