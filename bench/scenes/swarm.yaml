# 1,000 two-link arms, all moving.
size: [1920, 1080]
fps: 60
duration: 2
background: white
defaults:
  segment: {length: 17, width: 8, pins: false, fill: '#97b7db', stroke: '#1f2430', stroke_width: 1}
nodes:
  - type: segment
    repeat: 1000
    position: [24 + 48 * (i % 40), 1070 - 43 * floor(i / 40)]
    rotation: 50 * sin(3 * t + i) - 90
    children:
      - {type: segment, rotation: 60 * sin(4 * t + i)}
