/* Another program, started without a shell, and fed on its standard input. */
#pragma once

#include "base/log.h"

typedef struct Process Process;

/* `arguments` ends in NULL. Returns NULL and sets errno if it cannot start. One that is still
 * running when the arena is freed is killed. */
Process *process_start(Arena *arena, const char *const *arguments);
bool process_feed(Process *process, const void *bytes, size_t count);
/* Ends its input and waits. On failure, `complaint` gets the end of what it printed. */
bool process_finish(Process *process, Text *complaint);
