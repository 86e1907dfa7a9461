/* A hash table from a number and a name to a pointer. Use 0 or "" for the half not needed. */
#pragma once

#include "base/memory.h"

#include <stdint.h>

typedef struct {
    uint64_t number;
    const char *name;
    void *value;
} MapEntry;

/* All zeros is an empty map. */
typedef struct {
    MapEntry *entries;
    size_t count, capacity;
} Map;

void *map_get(const Map *map, uint64_t number, const char *name);
/* `name` must outlive the map. */
void map_put(Arena *arena, Map *map, uint64_t number, const char *name, void *value);
