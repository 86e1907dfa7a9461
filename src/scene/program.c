#include "scene/program.h"

#include "base/limits.h"

#include <stdlib.h>

Planner planner_new(const Scene *scene, Arena *arena)
{
    return (Planner){
        .scene = scene, .arena = arena, .visits = NEW_ARRAY(arena, uint32_t, scene->steps.count)};
}

static int compare_order(const void *a, const void *b)
{
    uint32_t first = (*(const Step *const *)a)->order, second = (*(const Step *const *)b)->order;
    return (first > second) - (first < second);
}

static void add_producers(Planner *planner, Program *program, Slots slots, bool beyond_main)
{
    EACH (const Slot, slot, slots) {
        const Step *step = planner->scene->producers.items[*slot];
        if (!step || !step->varies || (beyond_main && step->in_main) ||
            planner->visits[step->order] == planner->search)
            continue;
        planner->visits[step->order] = planner->search;
        PUSH(planner->arena, program->steps, step);
    }
}

static Program plan(Planner *planner, Slots slots, Slots rates, bool beyond_main, int order)
{
    Program program = {0};
    Slots all_rates = {0};
    planner->search++;
    add_producers(planner, &program, slots, beyond_main);
    for (size_t k = 0; k <= program.steps.count; k++) {
        if (k)
            add_producers(planner, &program, program.steps.items[k - 1]->inputs, beyond_main);
        EACH (const Slot, slot, k ? program.steps.items[k - 1]->rates : rates)
            PUSH(planner->arena, all_rates, *slot);
    }
    if (program.steps.count)
        qsort(program.steps.items, program.steps.count, sizeof(const Step *), compare_order);
    planner->total += program.steps.count;
    planner->too_deep |= all_rates.count && order == LIMIT_VELOCITY_ORDER;
    if (all_rates.count && !planner->too_deep) {
        Program probe = plan(planner, all_rates, (Slots){0}, false, order + 1);
        program.probe = arena_copy(planner->arena, &probe, sizeof probe);
    }
    return program;
}

Program planner_program(Planner *planner, Slots slots, Slots rates, bool beyond_main)
{
    return plan(planner, slots, rates, beyond_main, 0);
}
