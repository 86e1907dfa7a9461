/* Comparing two SVG files that kinereel wrote. */
#pragma once

#include "base/text.h"

/* Returns NULL if they are alike, or else where they part. Unless `exact`, it forgives a last
 * digit of a coordinate. Line ends and the prefix of the ids never count. */
const char *svg_difference(Arena *arena, const char *then, const char *now, bool exact);
