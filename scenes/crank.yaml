# A motor turns the crank; two hinges and a slider do the rest.
kinereel: 1
title: A crank and slider
size: [640, 260]
duration: 2
nodes:
  - {type: circle, position: [130, 130], radius: 70, fill: none, dash: [4, 4], stroke_width: 1}
  - {type: slider_joint, id: rail, a: [440, 130], b: piston, limits: [-180, 40]}
  - {type: rect, id: piston, position: [440, 130], size: [70, 44], corner: 4, fill: 'lerp(paper, ink, 0.2)', body: {mass: 2}}
  - {type: segment, id: crank, position: [130, 130], length: 70, width: 24, pins: false, fill: accent2, body: free}
  - {type: hinge_joint, id: drive, a: [130, 130], b: crank, motor: {speed: 360, max_torque: 1e9}}
  - {type: segment, id: rod, position: crank.tip, length: 240, width: 15, pins: false, body: free}
  - {type: hinge_joint, a: crank.tip, b: rod}
  - {type: hinge_joint, a: rod.tip, b: piston}
  - {type: arc, position: [130, 130], radius: 96, start: 110, end: 160, heads: end, label: ω}
expect:   # the piston is where the triangle puts it
  - abs(piston.x - 130 - 70 * cosd(drive.turn) - sqrt(240^2 - (70 * sind(drive.turn))^2)) < 0.05
