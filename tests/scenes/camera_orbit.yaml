# Depth sorting, shadows and an overlay under a moving eye.
size: [200, 140]
duration: 1
fps: 10
camera: {center: [0, 15], width: 260, yaw: 20 + 150 * t, pitch: 22, fov: 35}
nodes:
  - {type: ground, size: [150, 150], spacing: 25}
  - {type: sphere, id: ball, repeat: 2, position: [0, 22, 60 * i - 30], radius: 22, pattern: none, fill: 'if(i, accent1, accent4)'}
  - {type: text, overlay: true, position: [6, 122], font_size: 13, text: 't = {t:.1f}'}
