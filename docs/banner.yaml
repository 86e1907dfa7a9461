title: kinereel
description: A figure walks over a low hill, behind a ball that rolls without slipping.
size: [760, 220]
duration: 6
fps: 20
nodes:
  - {type: path, id: hill, d: M -50 24 H 120 C 260 24 290 62 400 62 S 560 24 700 24 H 830}
  # In 6 s it takes 9 strides and wraps once round, so the loop has no seam.
  - {type: walker, gait: natural, torso: true, thigh: 36, calf: 36, position: [70, 0], ground: hill, wrap: true, speed: 882.4 / 6, cadence: 1.5}
  - {type: sphere, radius: 22, roll: on_path, follow: {path: hill, start: 0.27, end: loop}}
