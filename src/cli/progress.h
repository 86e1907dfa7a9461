/* A progress bar on standard error. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *name;
    double started, drawn;
    bool showing;
} Progress;

Progress progress_start(const char *name);
void progress_update(void *progress, size_t done, size_t total);
void progress_clear(Progress *progress);
