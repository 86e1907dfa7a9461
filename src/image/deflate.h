/* Writes a zlib stream from literals and repeats that the caller has found. It looks for no
 * matches itself, and its bytes depend on its input alone. */
#pragma once

#include "base/text.h"

enum {
    DEFLATE_SHORTEST = 3,
    DEFLATE_LONGEST = 258,
    DEFLATE_WINDOW = 32768,
    DEFLATE_BULK = 256 + DEFLATE_LONGEST,
    DEFLATE_BLOCK_TOKENS = 32768
};

typedef struct {
    Text *out;
    uint64_t bits;
    unsigned bit_count;
    size_t count;
    /* A literal is its byte; a repeat is its distance << 16 | 256 + its length; and n of the
     * longest repeats in a row are their distance << 16 | DEFLATE_BULK + n. */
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

static inline void deflate_token(Deflater *deflater, size_t distance, size_t kind)
{
    deflater->tokens[deflater->count++] = (uint32_t)(distance << 16 | kind);
    if (deflater->count >= DEFLATE_BLOCK_TOKENS)
        deflate_block(deflater, false);
}

/* `length` is 0, or from DEFLATE_SHORTEST to the bytes of the widest row. */
static inline void deflate_repeat(Deflater *deflater, size_t distance, size_t length)
{
    if (length >= DEFLATE_LONGEST + DEFLATE_SHORTEST) {
        size_t whole = (length - DEFLATE_SHORTEST) / DEFLATE_LONGEST;
        deflate_token(deflater, distance, DEFLATE_BULK + whole);
        length -= whole * DEFLATE_LONGEST;
    }
    if (length > DEFLATE_LONGEST) {
        deflate_token(deflater, distance, 256 + length - DEFLATE_SHORTEST);
        length = DEFLATE_SHORTEST;
    }
    if (length)
        deflate_token(deflater, distance, 256 + length);
}
