# 300 labels, all changing on every frame.
size: [1920, 1080]
fps: 60
duration: 2
background: white
nodes:
  - {type: text, repeat: 300, position: [20 + 190 * (i % 10), 1045 - 35 * floor(i / 10)], font_size: 22, fill: '#1f2430', text: 'v{i} = {50 + 50 * sin(t + i):.2f}'}
