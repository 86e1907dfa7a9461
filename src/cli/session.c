/* What the commands share: the library's handles, output, and interruption. */
#include "base/outfile.h"
#include "cli/cli.h"

#include <stdio.h>

static volatile sig_atomic_t interruption;

static void on_signal(int number)
{
    interruption = number;
}

const volatile sig_atomic_t *interruption_catch(void)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t k = 0; k < COUNT(signals); k++) {
        /* A second one ends the program at once. Under nohup, a hangup stays ignored. */
        struct sigaction action = {.sa_handler = on_signal, .sa_flags = (int)SA_RESETHAND}, before;
        if (sigaction(signals[k], NULL, &before) == 0 &&
            (before.sa_handler != SIG_IGN || signals[k] != SIGHUP))
            sigaction(signals[k], &action, NULL);
    }
    return &interruption;
}

void interruption_resume(void)
{
    if (interruption)
        raise(interruption);
}

Status relay(const Invocation *invocation, kinereel_status status)
{
    if (!interruption)
        fputs(kinereel_log_text(invocation->messages), stderr);
    return (Status)status;
}

bool print(const Invocation *invocation, const Text *text)
{
    return outfile_save("-", text, OUTFILE_WRITE, invocation->log);
}

static void free_scene(void *scene)
{
    kinereel_scene_free(scene);
}
static void free_player(void *player)
{
    kinereel_player_free(player);
}
static void free_log(void *log)
{
    kinereel_log_free(log);
}

kinereel_status load_scene(Arena *arena, const char *path, const kinereel_load_options *options,
                           kinereel_scene **scene, kinereel_log *log)
{
    kinereel_status status = kinereel_scene_load(path, options, scene, log);
    arena_defer(arena, free_scene, *scene);
    return status;
}

kinereel_status open_player(Arena *arena, const kinereel_scene *scene, kinereel_player **player,
                            kinereel_log *log)
{
    kinereel_status status = kinereel_player_new(scene, player, log);
    arena_defer(arena, free_player, *player);
    return status;
}

kinereel_log *open_log(Arena *arena)
{
    kinereel_log *log = memory_require(kinereel_log_new());
    arena_defer(arena, free_log, log);
    return log;
}
