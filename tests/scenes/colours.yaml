# The theme, CSS's forms, and a colour that varies, on nothing.
size: [200, 140]
background: none
duration: 1
defaults: {rect: {size: [26, 30], stroke: none}}
nodes:
  - {type: rect, repeat: 6, position: [25 + 30 * i, 110], fill: 'if(i < 1, accent1, if(i < 2, accent2, if(i < 3, accent3, if(i < 4, accent4, if(i < 5, accent5, accent6)))))'}
  - {type: rect, position: [25, 70], fill: Tomato}
  - {type: rect, position: [55, 70], fill: '#08f8'}
  - {type: rect, position: [85, 70], fill: 'hsl(280 60% 50%)'}
  - {type: rect, position: [115, 70], fill: 'rgb(0, 200 * t, 100)'}
  - {type: rect, position: [25, 30], fill: {keys: {0: gold, 1: none}}}
