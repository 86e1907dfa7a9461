# On each curve, one dot moves at even speed and one by the curve's own parameter.
kinereel: 1
title: Bézier curves of degree 1 to 4
size: [720, 260]
duration: 3
defaults:
  path: {controls: true}
nodes:
  - {type: path, id: linear, bezier: [[40, 60], [170, 190]]}
  - {type: path, id: quadratic, bezier: [[210, 60], [220, 200], [340, 170]]}
  - {type: path, id: cubic, bezier: [[380, 60], [385, 200], [500, 200], [510, 60]]}
  - {type: path, id: quartic, bezier: [[550, 60], [555, 200], [620, 50], [690, 70], [680, 190]]}
  - type: group
    stroke: none
    fill: accent1
    children:
      - {type: circle, id: even1, radius: 8, follow: linear}
      - {type: circle, id: even2, radius: 8, follow: quadratic}
      - {type: circle, id: even3, radius: 8, follow: cubic}
      - {type: circle, id: even4, radius: 8, follow: quartic}
      - {type: circle, radius: 8, position: [230, 236]}
  - type: group
    stroke: none
    fill: accent2
    children:
      - {type: circle, id: raw1, radius: 5, follow: {path: linear, by: parameter}}
      - {type: circle, id: raw2, radius: 5, follow: {path: quadratic, by: parameter}}
      - {type: circle, id: raw3, radius: 5, follow: {path: cubic, by: parameter}}
      - {type: circle, id: raw4, radius: 5, follow: {path: quartic, by: parameter}}
      - {type: circle, radius: 5, position: [370, 236]}
  - {type: text, position: [245, 231], text: even speed, font_size: 14}
  - {type: text, position: [382, 231], text: by parameter, font_size: 14}
  - {type: text, repeat: 4, position: [105 + 170 * i, 22], text: 'degree {i + 1}', align: center, font_size: 14}
expect:
  - abs(even3.speed - cubic.length / 3) < 0.01
  - dist(even1, raw1) < 1e-6
