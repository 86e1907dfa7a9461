# A scene to start from. Draw it with:
#   kinereel render hill.yaml -o out/                  PNG frames
#   kinereel render hill.yaml -o hill.svg --animate    one looping SVG
# `kinereel help` lists the kinds of node, and `kinereel help sphere` the keys of one.
kinereel: 1
title: A ball over a hill
size: [640, 280]   # pixels; y is up, and the origin is at the bottom left
duration: 3        # seconds
params:
  pace: {value: 190, min: 0, max: 400}   # try --set pace=100
nodes:
  - type: path
    id: hill
    bezier: [[50, 50], [220, 300], [420, 0], [600, 90]]
  - type: sphere
    id: ball
    radius: 24
    follow: {path: hill, speed: pace}
    roll: on_path   # turns so that it does not slip
  - type: text
    position: [24, 244]
    text: 'height {ball.y:.0f}'   # any expression can go in braces
expect:   # `kinereel check` tests these on every frame
  - ball.y > 50
