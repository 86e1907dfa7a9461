#include "image/deflate.h"
#include "image/scanlines.h"

enum { FILTER_UP = 2, ADLER_MODULUS = 65521 };

typedef struct {
    Deflater deflater;
    size_t depth;       /* bytes in a pixel */
    uint64_t sum, sums; /* Adler-32's two, reduced after each row */
    bool alpha;
    MatchFunction *match;
} Encoder;

/* The bytewise difference from the pixel above, in the file's order with red lowest. */
static inline uint32_t filtered(const Encoder *encoder, uint32_t pixel, uint32_t above)
{
    if (encoder->alpha) {
        uint32_t pair[] = {pixel, above};
        pixels_unpremultiply(pair, pair, 2);
        pixel = pair[0];
        above = pair[1];
    }
    uint32_t difference =
        ((pixel | 0x80808080) - (above & 0x7F7F7F7F)) ^ ((pixel ^ ~above) & 0x80808080);
    return __builtin_bswap32(difference << 8) | (encoder->alpha ? difference & 0xFF000000 : 0);
}

/* Adler-32 over `count` equal pixels, in closed form. */
static inline void checksum_run(Encoder *encoder, uint32_t bytes, size_t count)
{
    uint64_t depth = encoder->depth, r = bytes & 255, g = bytes >> 8 & 255, b = bytes >> 16 & 255,
             a = bytes >> 24;
    uint64_t total = r + g + b + a, weighted = depth * total - g - 2 * b - 3 * a;
    encoder->sums +=
        count * (depth * encoder->sum + weighted) + depth * total * (count * (count - 1) / 2);
    encoder->sum += count * total;
}

static inline void put_zeros(Encoder *encoder, size_t count)
{
    size_t bytes = count * encoder->depth;
    encoder->sums += bytes * encoder->sum;
    if (bytes < 8) {
        for (; count; count--)
            deflate_literals(&encoder->deflater, 0, encoder->depth);
        return;
    }
    deflate_literals(&encoder->deflater, 0, 1);
    deflate_repeat(&encoder->deflater, 1, bytes - 1);
}

static void put_row(Encoder *encoder, const uint32_t *row, const uint32_t *above, size_t width)
{
    deflate_literals(&encoder->deflater, FILTER_UP, 1);
    encoder->sum += FILTER_UP;
    encoder->sums += encoder->sum;
    for (size_t at = 0, run; at < width; at += run) {
        if (row[at] == above[at]) {
            run = encoder->match(row + at, above + at, width - at);
            put_zeros(encoder, run);
            continue;
        }
        run = 1;
        if (at + 1 < width && row[at + 1] == row[at] && above[at + 1] == above[at])
            run += encoder->match(above + at, above + at + 1,
                                  encoder->match(row + at, row + at + 1, width - at - 1));
        uint32_t bytes = filtered(encoder, row[at], above[at]);
        checksum_run(encoder, bytes, run);
        deflate_literals(&encoder->deflater, bytes, encoder->depth);
        deflate_repeat(&encoder->deflater, encoder->depth, (run - 1) * encoder->depth);
    }
    encoder->sum %= ADLER_MODULUS;
    encoder->sums %= ADLER_MODULUS;
}

void scanlines_fast(Image image, bool alpha, MatchFunction *match, Text *out)
{
    Encoder encoder;
    encoder.depth = alpha ? 4 : 3;
    encoder.sum = 1;
    encoder.sums = 0;
    encoder.alpha = alpha;
    encoder.match = match;
    deflate_begin(&encoder.deflater, out);
    const uint32_t *above = image_new(out->arena, image.width, 1).pixels;
    for (int y = 0; y < image.height; above = image_row(image, y++))
        put_row(&encoder, image_row(image, y), above, (size_t)image.width);
    deflate_end(&encoder.deflater, (uint32_t)(encoder.sums << 16 | encoder.sum));
}
