# A tick from a drawing, right way up.
size: [200, 140]
nodes: [{type: path, svg: drawing.svg, element: tick, stroke_width: 5}]
