# A stroke on text is a halo.
size: [200, 80]
nodes:
  - {type: grid, spacing: 10, stroke: accent1}
  - {type: text, position: [100, 30], align: center, font_size: 26, text: legible, stroke: paper, stroke_width: 4}
