/* Quicker ways to have cairo draw bars, rules, text and shades on a raster. Each gives the plain
 * way's picture but for antialiasing, and the same pixels whatever has been drawn before. */
#pragma once

#include "output/painter.h"

typedef struct Shortcuts Shortcuts;

Shortcuts *shortcuts_new(Arena *arena);
/* For Painter.shortcut, with the Shortcuts as its context, and only the look's scale as its matrix.
 */
bool shortcuts_draw(Painter *painter, const Item *item);
