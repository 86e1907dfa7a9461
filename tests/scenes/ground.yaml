# Hatched, and filled.
size: [200, 140]
nodes:
  - {type: ground, position: [100, 100], size: [120, 120]}
  - {type: ground, position: [0, 45], fill: 'lerp(accent3, paper, 0.6)'}
