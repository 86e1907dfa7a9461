/* An image's rows, filtered and deflated: what goes in a PNG's IDAT chunks. */
#pragma once

#include "base/text.h"
#include "image/image.h"

/* One pass that converts, applies the Up filter and finds runs and repeats, skipping what equals
 * the row above. The bytes do not depend on `match`. Memory comes from `out`'s arena. */
void scanlines_fast(Image image, bool alpha, MatchFunction *match, Text *out);

/* The smallest of that and of libdeflate's best effort, with no filter and with one chosen for each
 * row. */
void scanlines_small(Image image, bool alpha, Text *out);
