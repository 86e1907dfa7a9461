/* Waiting for any of some files to be saved. It polls, which works however an editor saves and on
 * any file system. */
#pragma once

#include "base/memory.h"

#include <signal.h>
#include <stdint.h>

typedef struct {
    const char *path;
    uint64_t state;
} WatchedFile;

typedef struct {
    Arena *arena;
    ARRAY(WatchedFile) files;
} Watcher;

/* Call it before the file is read, so that no save can be missed. */
void watcher_add(void *watcher, const char *path);
void watcher_wait(Watcher *watcher, const volatile sig_atomic_t *stop);
