# In metres. The plot shows energy passing from one form to the other.
kinereel: 1
title: A pendulum
size: [720, 340]
duration: 4.3
camera: {center: [1, -0.55], width: 4.4}
physics: {gravity: [0, -9.81]}
nodes:
  - {type: line, to: [0, -1.15], dash: [4, 4], stroke_width: 1}
  - {type: angle, from: [0, -1], to: bob, radius: 60, label: θ, visible: abs(bob.x) > 0.4}
  - {type: distance_joint, id: rod, a: [0, 0], b: bob}
  - {type: sphere, id: bob, position: [sind(60), -cosd(60)], radius: 0.1, pattern: none, body: {mass: 1}}
  - {type: arrow, from: bob, vector: 0.13 * bob.velocity, stroke: accent1, label: v, italic: true, visible: bob.speed > 1}
  - type: plot
    overlay: true
    position: [450, 80]
    size: [240, 180]
    y: [bob.kinetic_energy, bob.potential_energy + 9.81]
    legend: [kinetic, potential]
    x_label: time (s)
    y_label: energy (J)
expect:
  - abs(rod.distance - 1) < 1e-4
  - abs(bob.energy + 9.81 * cosd(60)) < 0.01
