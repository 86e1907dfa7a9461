#include "image/scanlines.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { FILTER_NONE, FILTER_SUB, FILTER_UP, FILTER_AVERAGE, FILTER_PAETH, FILTER_BEST_OF_ROW };

static int predicted(int filter, int left, int up, int corner)
{
    if (filter != FILTER_PAETH)
        return filter == FILTER_SUB       ? left
               : filter == FILTER_UP      ? up
               : filter == FILTER_AVERAGE ? (left + up) / 2
                                          : 0;
    int from_left = abs(up - corner), from_up = abs(left - corner),
        from_corner = abs(left + up - 2 * corner);
    return from_left <= from_up && from_left <= from_corner ? left
           : from_up <= from_corner                         ? up
                                                            : corner;
}

/* Rows have `depth` zeros before them. Returns the PNG specification's measure of cost. */
static size_t filter_row(int filter, const unsigned char *row, const unsigned char *above,
                         size_t bytes, size_t depth, unsigned char *out)
{
    size_t cost = 0;
    *out++ = (unsigned char)filter;
    for (size_t at = 0; at < bytes; at++) {
        out[at] = (unsigned char)(row[at + depth] -
                                  predicted(filter, row[at], above[at + depth], above[at]));
        cost += out[at] < 128 ? out[at] : 256U - out[at];
    }
    return cost;
}

static void filter_best(const unsigned char *row, const unsigned char *above, size_t bytes,
                        size_t depth, unsigned char *out)
{
    int best = FILTER_UP;
    size_t lowest = filter_row(best, row, above, bytes, depth, out);
    for (int filter = FILTER_NONE; filter <= FILTER_PAETH && lowest; filter++) {
        size_t cost = filter_row(filter, row, above, bytes, depth, out);
        best = cost < lowest ? filter : best;
        lowest = cost < lowest ? cost : lowest;
    }
    filter_row(best, row, above, bytes, depth, out);
}

static void end_stream(void *stream)
{
    deflateEnd(stream);
}

static void compress_row(z_stream *stream, unsigned char *row, size_t bytes, bool last, Text *out)
{
    unsigned char chunk[16384];
    stream->next_in = row;
    stream->avail_in = (uInt)bytes;
    do {
        stream->next_out = chunk;
        stream->avail_out = sizeof chunk;
        deflate(stream, last ? Z_FINISH : Z_NO_FLUSH);
        text_bytes(out, chunk, sizeof chunk - stream->avail_out);
    } while (!stream->avail_out);
}

static void compress_with(Image image, bool alpha, int filter, Text *out)
{
    Arena *arena = arena_child(out->arena);
    z_stream *stream = NEW(arena, z_stream);
    if (deflateInit2(stream, 9, Z_DEFLATED, 15, 9,
                     filter == FILTER_NONE ? Z_DEFAULT_STRATEGY : Z_FILTERED) != Z_OK)
        memory_exhausted();
    arena_defer(arena, end_stream, stream);
    size_t depth = alpha ? 4 : 3, bytes = depth * (size_t)image.width;
    unsigned char *rows[] = {arena_alloc(arena, bytes + depth, 1),
                             arena_alloc(arena, bytes + depth, 1)};
    unsigned char *filtered = arena_alloc(arena, bytes + 1, 1);
    for (int y = 0; y < image.height; y++) {
        unsigned char *row = rows[y % 2], *above = rows[(y + 1) % 2];
        pixels_to_bytes(row + depth, image_row(image, y), (size_t)image.width, alpha);
        if (filter == FILTER_BEST_OF_ROW)
            filter_best(row, above, bytes, depth, filtered);
        else
            filter_row(filter, row, above, bytes, depth, filtered);
        compress_row(stream, filtered, bytes + 1, y + 1 == image.height, out);
    }
    arena_free(arena);
}

void scanlines_small(Image image, bool alpha, Text *out)
{
    static const int filters[] = {FILTER_NONE, FILTER_UP, FILTER_BEST_OF_ROW};
    Text best = {.arena = out->arena};
    scanlines_fast(image, alpha, pixels_fastest_match(), &best);
    for (size_t k = 0; k < COUNT(filters); k++) {
        Text attempt = {.arena = out->arena};
        compress_with(image, alpha, filters[k], &attempt);
        if (attempt.count < best.count)
            best = attempt;
    }
    text_bytes(out, best.items, best.count);
}
