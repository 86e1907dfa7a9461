# Greek, subscripts and superscripts.
size: [240, 80]
nodes:
  - {type: text, position: [12, 32], font_size: 22, math: true, text: 'θ_1 + ω^2 r = v_(max)'}
