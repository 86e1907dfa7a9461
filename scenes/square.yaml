# Each side is a quarter turn long. The ball comes home turned by 120°.
kinereel: 1
title: Round a square, and home turned
size: [560, 380]
duration: 5
camera: {fit: true, yaw: 28, pitch: 28, fov: 28}
params:
  half: 45 * pi / 4
nodes:
  - {type: ground, size: [180, 180], spacing: 18}
  - {type: path, id: lap, points: [[-half, 0, half], [half, 0, half], [half, 0, -half], [-half, 0, -half]], closed: true, stroke: accent1}
  - type: sphere
    id: ball
    radius: 45
    position: [0, 45]
    follow: {path: lap, duration: 4}
    roll: true
  - {type: text, overlay: true, position: [20, 346], text: 'turned by {2 * deg(acos(min(abs(ball.qw), 1))):.0f}°'}
expect:
  - t < 4 or abs(abs(ball.qw) - cosd(60)) < 1e-5
