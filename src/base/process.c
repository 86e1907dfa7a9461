#include "base/process.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

struct Process {
    pid_t id; /* 0 when there is none to wait for */
    int input, output;
};

static void close_once(int *descriptor)
{
    if (*descriptor >= 0)
        close(*descriptor);
    *descriptor = -1;
}

static void release(void *resource)
{
    Process *process = resource;
    if (process->id)
        kill(process->id, SIGKILL);
    while (process->id && waitpid(process->id, NULL, 0) < 0 && errno == EINTR)
        continue;
    close_once(&process->input);
    close_once(&process->output);
}

Process *process_start(Arena *arena, const char *const *arguments)
{
    size_t count = 0;
    while (arguments[count++])
        continue;
    char **words = arena_copy(arena, arguments, count * sizeof *arguments);
    Process *process = arena_copy(arena, &(Process){0, -1, -1}, sizeof(Process));
    arena_defer(arena, release, process);
    /* A socket, because a write to one can fail without raising SIGPIPE in the host program. */
    int ends[2];
    process->output = memfd_create("output", MFD_CLOEXEC);
    if (process->output < 0 || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return NULL;
    process->input = ends[0];
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    for (int descriptor = 0; descriptor <= STDERR_FILENO && !error; descriptor++)
        error = posix_spawn_file_actions_adddup2(&actions, descriptor ? process->output : ends[1],
                                                 descriptor);
    pid_t id = 0;
    if (!error)
        error = posix_spawnp(&id, words[0], &actions, NULL, words, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    process->id = error ? 0 : id;
    errno = error;
    return error ? NULL : process;
}

bool process_feed(Process *process, const void *bytes, size_t count)
{
    for (const char *rest = bytes; count;) {
        ssize_t sent = send(process->input, rest, count, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR)
            return false;
        rest += sent > 0 ? sent : 0;
        count -= sent > 0 ? (size_t)sent : 0;
    }
    return true;
}

bool process_finish(Process *process, Text *complaint)
{
    close_once(&process->input);
    int status;
    if (waitpid(process->id, &status, 0) < 0)
        return false; /* interrupted; the arena will end it */
    process->id = 0;
    char printed[700];
    off_t size = lseek(process->output, 0, SEEK_END);
    ssize_t count = pread(process->output, printed, sizeof printed,
                          size > (off_t)sizeof printed ? size - (off_t)sizeof printed : 0);
    if (count > 0)
        text_add(complaint, string_trimmed(complaint->arena, printed, (size_t)count));
    if (WIFSIGNALED(status))
        text_printf(complaint, "%sit was ended by signal %d", complaint->count ? "\n" : "",
                    WTERMSIG(status));
    return WIFEXITED(status) && WEXITSTATUS(status) == 0;
}
