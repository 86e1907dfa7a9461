# A position from a table, on a leash.
size: [200, 140]
duration: 1
fps: 10
nodes:
  - {type: circle, id: free, position: {csv: hop.csv, time: time, columns: [x, y], ease: ease-in}}
  - type: circle
    position: [100, 50]
    radius: 35
    fill: none
    dash: [3, 3]
    children: [{type: circle, id: held, radius: 5, fill: accent2, position: free, leash: 35}]
