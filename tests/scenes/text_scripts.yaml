# Chinese and Arabic.
size: [230, 80]
nodes:
  - {type: text, position: [16, 28], font_size: 30, font: WenQuanYi Micro Hei, text: 大腿}
  - {type: text, position: [92, 28], font_size: 30, text: سلام 1!}
