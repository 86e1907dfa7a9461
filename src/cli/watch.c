#include "cli/watch.h"

#include "base/hash.h"

#include <sys/stat.h>
#include <time.h>

static const struct timespec PAUSE = {0, 50000000};

static uint64_t state_of(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return 0;
    return hash_bytes(hash_word(status.st_ino, (uint64_t)status.st_size), &status.st_ctim,
                      sizeof status.st_ctim);
}

void watcher_add(void *watcher, const char *path)
{
    Watcher *own = watcher;
    PUSH(own->arena, own->files,
         (WatchedFile){arena_string(own->arena, path, strlen(path)), state_of(path)});
}

static bool any_changed(Watcher *watcher)
{
    bool changed = false;
    EACH (WatchedFile, file, watcher->files) {
        uint64_t state = state_of(file->path);
        changed |= state != file->state;
        file->state = state;
    }
    return changed;
}

void watcher_wait(Watcher *watcher, const volatile sig_atomic_t *stop)
{
    while (!*stop && !any_changed(watcher))
        nanosleep(&PAUSE, NULL);
    do /* until the editor has finished */
        nanosleep(&PAUSE, NULL);
    while (!*stop && any_changed(watcher));
}
