/* Puts the steps in order, works out the constant ones, and plans what is run when. */
#include "base/limits.h"
#include "scene/compiler.h"
#include "scene/program.h"

enum { UNSEEN, OPEN, DONE };

typedef struct {
    Step *step;
    size_t next; /* among its inputs, sampled and awaited slots, in turn */
} Visit;

typedef ARRAY(Visit) Trail;

static size_t dependency_count(const Step *step)
{
    return step->inputs.count + step->sampled.count + step->awaited.count;
}

static Step *dependency(const Scene *scene, const Step *step, size_t index)
{
    size_t past_inputs = index - step->inputs.count,
           past_sampled = past_inputs - step->sampled.count;
    if (index < step->inputs.count)
        return scene->producers.items[step->inputs.items[index]];
    return scene->producers
        .items[past_inputs < step->sampled.count ? step->sampled.items[past_inputs]
                                                 : step->awaited.items[past_sampled]];
}

static void report_circle(Compiler *compiler, const Trail *trail, const Step *again)
{
    size_t first = 0, named = 0;
    while (trail->items[first].step != again)
        first++;
    Text circle = {.arena = compiler->arena};
    const Step *previous = NULL, *blamed = again;
    for (size_t k = first; k < trail->count && named <= 12; k++) {
        const Step *step = trail->items[k].step;
        blamed = step->data && blamed == again && !again->data ? step : blamed;
        if (previous && previous->node == step->node && string_equal(previous->name, step->name))
            continue;
        if (named++ == 12)
            text_add(&circle, "... -> ");
        else
            text_printf(&circle, "%s%s%s -> ", step->node ? node_label(step->node) : "",
                        step->node ? "'s " : "", step->name);
        previous = step;
    }
    log_error(compiler->log, blamed->place,
              "these depend on each other in a circle: %sback to the first\ngive one of them a "
              "value that does not need the others",
              circle.items);
}

/* Depth first with a stack of its own, since a chain may be as long as the scene. */
static bool sort_steps(Compiler *compiler)
{
    Scene *scene = compiler->scene;
    Step **sorted = NEW_ARRAY(compiler->arena, Step *, scene->steps.count);
    Trail trail = {0};
    size_t count = 0;
    EACH (Step *, root, scene->steps) {
        if ((*root)->order == UNSEEN)
            PUSH(compiler->arena, trail, (Visit){*root, 0});
        while (trail.count) {
            Visit *visit = &LAST(trail);
            visit->step->order = visit->next < dependency_count(visit->step) ? OPEN : DONE;
            if (visit->step->order == DONE) {
                sorted[count++] = trail.items[--trail.count].step;
                continue;
            }
            Step *needed = dependency(scene, visit->step, visit->next++);
            if (needed && needed->order == OPEN) {
                report_circle(compiler, &trail, needed);
                return false;
            }
            if (needed && needed->order == UNSEEN)
                PUSH(compiler->arena, trail, (Visit){needed, 0});
        }
    }
    scene->steps.items = sorted;
    scene->steps.capacity = count;
    return true;
}

static void classify(Scene *scene, Step *step)
{
    bool varying_input = false;
    for (size_t k = 0; k < dependency_count(step); k++) {
        const Step *needed = dependency(scene, step, k);
        varying_input |= needed && needed->varies;
        step->simulated |= needed && needed->simulated;
    }
    step->stateful = step->type->state_size && (varying_input || !step->type->run_steady);
    step->varies = step->timed || varying_input || step->stateful;
}

static void run_constants(Compiler *compiler)
{
    Scene *scene = compiler->scene;
    Pose pose = {.slots = scene->constants.items,
                 .objects = scene->objects.items,
                 .arena = compiler->arena,
                 .log = compiler->log,
                 .timeless = true};
    for (size_t k = 0; k < scene->steps.count && !pose.failed; k++) {
        Step *step = scene->steps.items[k];
        step->order = (uint32_t)k;
        classify(scene, step);
        if (!step->varies)
            step_run(step, &pose);
        if (compiler->arena->bytes > LIMIT_SCENE_BYTES)
            pose_fail(&pose, step->place, "use fewer or simpler paths",
                      "the scene is too large: compiled, the limit is %d MiB",
                      LIMIT_SCENE_BYTES >> 20);
    }
}

static void plan_main(Compiler *compiler, Planner *planner)
{
    Scene *scene = compiler->scene;
    for (size_t k = scene->steps.count; k-- > 0;) {
        Step *step = scene->steps.items[k];
        step->in_main |= !step->optional;
        for (size_t index = 0; step->in_main && index < dependency_count(step); index++)
            if (dependency(scene, step, index))
                dependency(scene, step, index)->in_main = true;
    }
    Slots rates = {0};
    EACH (Step *, step, scene->steps) {
        if ((*step)->varies && (*step)->in_main)
            PUSH(compiler->arena, scene->main.steps, *step);
        EACH (const Slot, slot, (*step)->rates)
            slots_add(compiler, &rates, *slot);
    }
    scene->main.probe = planner_program(planner, (Slots){0}, rates, false).probe;
}

static int advance_rank(const Step *step)
{
    return step->simulates ? 1 : step->simulated ? 2 : 0;
}

bool schedule_steps(Compiler *compiler)
{
    Scene *scene = compiler->scene;
    if (!sort_steps(compiler))
        return false;
    run_constants(compiler);
    if (log_failed(compiler->log))
        return false;
    Planner planner = planner_new(scene, compiler->arena);
    plan_main(compiler, &planner);
    for (int rank = 0; rank < 3; rank++) {
        for (size_t k = 0; k < scene->steps.count && planner.total <= LIMIT_DEPENDENCIES; k++) {
            Step *step = scene->steps.items[k];
            if (!step->stateful || advance_rank(step) != rank)
                continue;
            step->state = (uint32_t)scene->stateful.count;
            step->sampler = planner_program(&planner, step->sampled, (Slots){0}, false);
            PUSH(compiler->arena, scene->stateful, step);
        }
    }
    if (planner.too_deep)
        log_error(compiler->log, compiler->top->place,
                  "velocities of velocities go too deep: the limit is %d", LIMIT_VELOCITY_ORDER);
    if (planner.total > LIMIT_DEPENDENCIES)
        log_error(compiler->log, compiler->top->place,
                  "too many trails, rolling balls and the like hang on long chains: the limit is "
                  "%d links in all",
                  LIMIT_DEPENDENCIES);
    return !log_failed(compiler->log);
}
