# A still backdrop with a few things moving over it. baseline.c draws the same picture.
size: [1920, 1080]
fps: 60
duration: 2
background: white
params:
  drift: [0, 0]
defaults:
  segment: {length: 150, width: 44, pins: false, fill: '#97b7db', stroke: '#1f2430', stroke_width: 3}
camera: {center: '[960, 540] + t * drift'}
nodes:
  - {type: line, repeat: 44, from: [48 * i, -100], to: [48 * i, 1200], stroke: '#dde1e6', stroke_width: 1}
  - {type: line, repeat: 26, from: [-100, 48 * i], to: [2200, 48 * i], stroke: '#dde1e6', stroke_width: 1}
  - {type: text, repeat: 3, position: [300 + 560 * i, 960], font_size: 36, fill: '#1f2430', text: 'Linkage number {i + 1}'}
  - type: segment
    repeat: 3
    position: [420 + 560 * i, 800]
    rotation: 50 * sin(3 * t + i) - 90
    children:
      - {type: segment, rotation: 60 * sin(4 * t + i)}
  - {type: sphere, position: [300 + 500 * t, 200], radius: 90, fill: '#c93c3c', pattern: none, stroke: '#1f2430', stroke_width: 3}
