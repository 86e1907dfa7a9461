/* Level and upright lines, which are boxes. cairo is quick with boxes of whole pixels, so it gets
 * up to nine for a line, each as faint as the share of its pixels that the line covers. */
#pragma once

#include "output/painter.h"

typedef struct {
    Box *items; /* in the device's pixels */
    size_t count;
    Colour colour;
} Rules;

/* There are none unless the item is such lines and nothing else. */
Rules rules_of(const Painter *painter, const Item *item);

/* Sets the flag of each row that they may make unlike the one above. There are `height` + 1. */
void rules_mark_edges(Rules rules, int height, int *flags);

/* With `row_of`, which has `height` + 1 entries, row y is drawn on row_of[y]. */
void rules_draw(const Painter *painter, Rules rules, int height, const int *row_of);
