# The mechanism under a moving camera, so that nothing can be kept.
include: mechanism.yaml
params:
  drift: [70, 25]
