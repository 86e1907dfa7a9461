/* Playing a scene through against its `expect` lines. */
#include "scene/player.h"

#include <stdio.h>

typedef struct {
    const Watch *watch;
    size_t failures, first_frame;
    char sides[100];
} Verdict;

/* For a comparison, what its two sides came to. */
static void note_sides(Player *player, Verdict *verdict, Log *log)
{
    const Expr *expr = verdict->watch->expr;
    Watch left = *verdict->watch, right = left;
    left.expr = expr->a;
    right.expr = expr->b;
    double a, b;
    if (expr->op == EXPR_BINARY && player_read(player, &left, &a, log) &&
        player_read(player, &right, &b, log))
        snprintf(verdict->sides, sizeof verdict->sides,
                 "there the left side is %.9g and the right %.9g", a, b);
}

void player_check(Player *player, const Scene *scene, Arena *arena, Log *log)
{
    size_t count = scene->expectations.count;
    Verdict *verdicts = NEW_ARRAY(arena, Verdict, count);
    for (size_t k = 0; k < count; k++)
        verdicts[k].watch = player_watch(player, scene->expectations.items[k].doc,
                                         scene->expectations.items[k].holds, log);
    Arena *frame_arena = arena_child(arena);
    for (size_t frame = 0; frame < scene->timeline.frames && !log_failed(log); frame++) {
        DisplayList list; /* drawn for the sake of its warnings */
        arena_reset(frame_arena);
        if (!player_draw(player, timeline_time(scene->timeline, (double)frame), frame_arena, &list,
                         log))
            return;
        for (Verdict *verdict = verdicts; verdict < verdicts + count; verdict++) {
            double holds;
            if (!player_read(player, verdict->watch, &holds, log))
                return;
            if (holds != 0 || verdict->failures++)
                continue;
            verdict->first_frame = frame;
            note_sides(player, verdict, log);
        }
    }
    for (const Verdict *verdict = verdicts; verdict < verdicts + count; verdict++)
        if (verdict->failures)
            log_mismatch(
                log, verdict->watch->doc->place,
                "this expectation fails on %zu of %zu frames, first on frame %zu (t = %.6g s)\n%s",
                verdict->failures, scene->timeline.frames, verdict->first_frame,
                timeline_time(scene->timeline, (double)verdict->first_frame), verdict->sides);
}
