/* Length-limited canonical Huffman codes, as deflate uses them. */
#pragma once

#include <stdint.h>

enum { HUFFMAN_MOST_SYMBOLS = 286 };

typedef struct {
    uint8_t lengths[HUFFMAN_MOST_SYMBOLS];
    uint16_t codes[HUFFMAN_MOST_SYMBOLS]; /* with the first bit lowest */
} Huffman;

/* The code is complete: if fewer than two symbols occur, others are given codes too. */
void huffman_build(Huffman *code, const uint32_t *counts, int symbols, int longest);
