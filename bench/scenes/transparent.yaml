# The mechanism with nothing behind it.
include: mechanism.yaml
background: none
