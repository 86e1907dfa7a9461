#include "scene/player.h"

#include "base/limits.h"
#include "scene/program.h"

struct Player {
    const Scene *scene;
    Arena *arena, *state_arena;
    CancelFlag cancel;
    void **states;
    long ticks; /* how many the states have been through; -1 if they must start over */
    Pose pose, scratch, probes[LIMIT_VELOCITY_ORDER][2];
    double *unknown; /* NaN in every slot: the result of a probe that failed */
    Planner planner;
    Typesetter *typesetter;
    const Survey *survey;
};

Player *player_new(Arena *arena, const Scene *scene, CancelFlag cancel)
{
    Player *player = NEW(arena, Player);
    *player = (Player){.scene = scene,
                       .arena = arena,
                       .state_arena = arena_child(arena),
                       .cancel = cancel,
                       .ticks = -1,
                       .states = NEW_ARRAY(arena, void *, scene->stateful.count),
                       .typesetter = typesetter_new(arena)};
    return player;
}

Typesetter *player_typesetter(Player *player)
{
    return player->typesetter;
}

static void prepare(Player *player, Pose *pose, double time, Log *log)
{
    const Scene *scene = player->scene;
    if (!pose->slots) {
        pose->objects =
            arena_copy(player->arena, scene->objects.items, scene->objects.count * sizeof(void *));
        pose->slots = arena_copy(player->arena, scene->constants.items,
                                 scene->constants.count * sizeof(double));
        pose->states = player->states;
        pose->arena = player->arena;
        pose->state_arena = player->state_arena;
    }
    pose->time = time;
    pose->log = log;
    pose->failed = false;
}

static void run_program(Player *player, const Program *program, Pose *pose, int order);

static const double *probe(Player *player, const Program *program, double time, int order, int side)
{
    Pose *pose = &player->probes[order][side];
    prepare(player, pose, time, NULL);
    if (time >= 0)
        run_program(player, program, pose, order + 1);
    if (!pose->failed)
        return pose->slots;
    size_t count = player->scene->constants.count;
    if (!player->unknown)
        player->unknown =
            memset(NEW_ARRAY(player->arena, double, count), 0xFF, count * sizeof(double));
    return player->unknown;
}

static void run_probes(Player *player, const Program *program, Pose *pose, int order)
{
    if (!program->probe)
        return;
    pose->before = probe(player, program->probe, pose->time - RATE_STEP, order, 0);
    pose->after = probe(player, program->probe, pose->time + RATE_STEP, order, 1);
}

static void run_program(Player *player, const Program *program, Pose *pose, int order)
{
    run_probes(player, program, pose, order);
    for (size_t k = 0; k < program->steps.count && !pose->failed; k++)
        step_run(program->steps.items[k], pose);
}

const Pose *tick_sample(Tick *tick, double time)
{
    if (!tick->pose->failed) {
        tick->pose->time = time;
        run_program(tick->player, &tick->step->sampler, tick->pose, 0);
    }
    return tick->pose;
}

static void start_states(Player *player, Pose *pose)
{
    const Scene *scene = player->scene;
    arena_reset(player->state_arena);
    for (size_t k = 0; k < scene->stateful.count; k++)
        player->states[k] =
            arena_alloc(player->state_arena, 1, scene->stateful.items[k]->type->state_size);
    for (size_t k = 0; k < scene->main.steps.count && !pose->failed; k++) {
        const Step *step = scene->main.steps.items[k];
        if (step->stateful && step->type->start)
            step->type->start(step, pose);
        if (!pose->failed)
            step_run(step, pose);
    }
}

static bool start_over(Player *player, Log *log)
{
    Pose *pose = &player->scratch;
    /* A start may read a velocity, which cannot be measured until the states have started. So they
     * start once with everything at rest. */
    prepare(player, pose, 0, log);
    pose->before = pose->after = pose->slots;
    if (player->scene->main.probe) {
        pose->lenient = true;
        start_states(player, pose);
        pose->lenient = false;
        if (pose->failed)
            return false;
        run_probes(player, &player->scene->main, pose, 0);
    }
    start_states(player, pose);
    return !pose->failed;
}

static bool advance_to(Player *player, long wanted, Log *log)
{
    long ticks = player->ticks;
    player->ticks = -1; /* until all has gone well */
    if (ticks < 0 || ticks > wanted) {
        if (!start_over(player, log))
            return false;
        ticks = 0;
    }
    Pose *pose = &player->scratch;
    prepare(player, pose, 0, log);
    for (; ticks < wanted; ticks++) {
        Tick tick = {player, NULL, pose, (double)ticks / TICKS_PER_SECOND,
                     (double)(ticks + 1) / TICKS_PER_SECOND};
        for (size_t k = 0; k < player->scene->stateful.count && !pose->failed; k++) {
            tick.step = player->scene->stateful.items[k];
            tick.step->type->advance(tick.step, &tick);
        }
        if (player->cancel && *player->cancel)
            log_cancelled(log);
        if (pose->failed || log->status == STATUS_CANCELLED)
            return false;
    }
    player->ticks = ticks;
    return true;
}

const Pose *player_seek(Player *player, double time, Log *log)
{
    const Scene *scene = player->scene;
    int longest = scene->has_physics ? LIMIT_SIMULATED_SECONDS : LIMIT_SECONDS;
    if (!(time >= 0 && time <= longest + 1)) {
        log_error(log, NOWHERE, "cannot go to t = %g s: time runs from 0 to the limit of %d s",
                  time, longest);
        return NULL;
    }
    if (player->cancel && *player->cancel) {
        log_cancelled(log);
        return NULL;
    }
    /* A time belongs to the tick that ends at or after it, so that nothing later is ever needed. */
    if (scene->stateful.count &&
        !advance_to(player, (long)greatest(ceil(time * TICKS_PER_SECOND - 1e-9), 1), log))
        return NULL;
    prepare(player, &player->pose, time, log);
    run_program(player, &scene->main, &player->pose, 0);
    return player->pose.failed ? NULL : &player->pose;
}

Watch *player_watch(Player *player, const Doc *doc, const Expr *expr, Log *log)
{
    if (!player->planner.visits)
        player->planner = planner_new(player->scene, player->arena);
    Slots loads = {0}, rates = {0};
    expr_gather(player->arena, expr, &loads, &rates);
    player->planner.too_deep = false;
    Watch watch = {doc, expr, planner_program(&player->planner, loads, rates, true)};
    if (!player->planner.too_deep)
        return arena_copy(player->arena, &watch, sizeof watch);
    log_error(log, doc->place, "velocities of velocities go too deep: the limit is %d",
              LIMIT_VELOCITY_ORDER);
    return NULL;
}

bool player_read(Player *player, const Watch *watch, double *value, Log *log)
{
    Pose *pose = &player->pose;
    prepare(player, pose, pose->time, log);
    run_program(player, &watch->program, pose, 0);
    *value = expr_evaluate(watch->expr,
                           &(ExprInputs){pose->time, pose->slots, pose->before, pose->after});
    if (!isfinite(*value))
        pose_fail(pose, watch->doc->place,
                  "look for a division by zero, or the root of a negative number",
                  "this is not a finite number");
    return !pose->failed;
}

static const Pose *seek_surveyed(Player *player, double time, Log *log)
{
    if (!player->survey) {
        Survey *survey = NEW(player->arena, Survey);
        if (!survey_scene(player->arena, player->scene, player->typesetter, player->cancel, survey,
                          log))
            return NULL;
        player->survey = survey;
    }
    return player_seek(player, time, log);
}

bool player_camera(Player *player, double time, Camera *camera, Log *log)
{
    const Pose *pose = seek_surveyed(player, time, log);
    if (pose)
        *camera = surveyed_camera(player->scene, pose, player->survey);
    return pose;
}

bool player_draw(Player *player, double time, Arena *arena, DisplayList *list, Log *log)
{
    const Pose *pose = seek_surveyed(player, time, log);
    if (!pose)
        return false;
    Canvas canvas = {.arena = arena, .typesetter = player->typesetter, .log = log};
    draw_scene(&canvas, player->scene, pose, player->survey);
    *list = canvas.list;
    return !log_failed(log);
}
