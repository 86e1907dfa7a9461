/* Writes a zlib stream from literals and repeats that the caller has found. It looks for no
 * matches itself, and its bytes depend on its input alone. */
#pragma once

#include "base/text.h"

enum {
    DEFLATE_SHORTEST = 3,
    DEFLATE_LONGEST = 258,
    DEFLATE_WINDOW = 32768,
    DEFLATE_BLOCK_TOKENS = 32768
};

typedef struct {
    Text *out;
    uint64_t bits;
    unsigned bit_count;
    size_t count;
    /* A literal is its byte; a repeat is its distance << 16 | 256 + its length. */
    uint32_t tokens[DEFLATE_BLOCK_TOKENS + 8];
} Deflater;

void deflate_begin(Deflater *deflater, Text *out);
void deflate_block(Deflater *deflater, bool last);
void deflate_end(Deflater *deflater, uint32_t adler);

/* Up to four bytes, the first lowest. */
static inline void deflate_literals(Deflater *deflater, uint32_t bytes, size_t count)
{
    uint32_t *tokens = deflater->tokens + deflater->count;
    for (size_t k = 0; k < 4; k++)
        tokens[k] = bytes >> 8 * k & 255;
    deflater->count += count;
    if (deflater->count >= DEFLATE_BLOCK_TOKENS)
        deflate_block(deflater, false);
}

/* `length` is 0, or at least DEFLATE_SHORTEST. */
static inline void deflate_repeat(Deflater *deflater, size_t distance, size_t length)
{
    while (length) {
        size_t part = length <= DEFLATE_LONGEST                     ? length
                      : length < DEFLATE_LONGEST + DEFLATE_SHORTEST ? length - DEFLATE_SHORTEST
                                                                    : DEFLATE_LONGEST;
        deflater->tokens[deflater->count++] = (uint32_t)(distance << 16 | (256 + part));
        length -= part;
        if (deflater->count >= DEFLATE_BLOCK_TOKENS)
            deflate_block(deflater, false);
    }
}
