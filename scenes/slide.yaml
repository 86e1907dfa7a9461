# Friction slows a sliding ball and spins it up, until it rolls at 5/7 of its first speed.
kinereel: 1
title: A ball that slides, then rolls
size: [720, 340]
duration: 2
nodes:
  - {type: ground, position: [0, 200], friction: 0.1}
  - {type: sphere, id: ball, position: [50, 230], radius: 30, body: {velocity: [350, 0]}}
  - {type: arrow, from: 'ball + [0, 48]', vector: 0.22 * ball.velocity, stroke: accent1, label: '{ball.vx:.0f}'}
  - type: plot
    position: [80, 50]
    size: [600, 100]
    y: [ball.vx, -rad(ball.spin) * ball.radius]
    legend: [speed v, rim speed ωr]
    x_label: time (s)
expect:
  - t < 1.1 or abs(ball.vx - 250) < 0.1
