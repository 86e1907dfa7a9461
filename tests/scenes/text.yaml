# Alignment, faces, lines and fields.
size: [240, 140]
nodes:
  - {type: text, position: [10, 118], text: 'left {pi:.2f} {{x}}'}
  - {type: text, position: [230, 96], text: right, align: right, bold: true}
  - {type: text, position: [120, 66], text: "two\nlines", align: center, fill: accent1}
  - {type: text, position: [20, 14], rotation: 30, text: turned, font_size: 14}
