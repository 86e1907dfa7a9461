/* Making steps, and the kinds of step that everyone needs. */
#include "base/limits.h"
#include "motion/integral.h"
#include "scene/compiler.h"

#include <stdarg.h>
#include <stdio.h>

void pose_fail(Pose *pose, Place place, const char *hint, const char *format, ...)
{
    char problem[600], when[64] = "";
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(problem, sizeof problem, format, arguments);
    va_end(arguments);
    if (!pose->timeless)
        snprintf(when, sizeof when, " at t = %.6g s", pose->time);
    if (pose->log && !pose->failed)
        log_error(pose->log, place, "%s%s\n%s", problem, when, hint);
    pose->failed = true;
}

Slot compiler_slots(Compiler *compiler, size_t count)
{
    Scene *scene = compiler->scene;
    Slot first = (Slot)scene->constants.count;
    for (size_t k = 0; k < count; k++) {
        PUSH(compiler->arena, scene->constants, 0);
        PUSH(compiler->arena, scene->producers, NULL);
    }
    return first;
}

Step *compiler_step(Compiler *compiler, const StepType *type, const Node *node, const char *name)
{
    Step *step = NEW(compiler->arena, Step);
    *step = (Step){.type = type,
                   .node = node,
                   .name = name,
                   .place = node ? node->doc->place : compiler->top->place};
    PUSH(compiler->arena, compiler->scene->steps, step);
    return step;
}

void step_writes(Compiler *compiler, Step *step, Slot first, size_t count)
{
    for (size_t k = 0; k < count; k++)
        compiler->scene->producers.items[first + k] = step;
}

void step_keeps_object(Compiler *compiler, Step *step)
{
    step->object = (uint32_t)compiler->scene->objects.count;
    PUSH(compiler->arena, compiler->scene->objects, NULL);
}

void slots_add(Compiler *compiler, Slots *slots, Slot slot)
{
    PUSH(compiler->arena, *slots, slot);
}

void slots_add_field(Compiler *compiler, Slots *slots, const Field *field)
{
    if (field && field->count)
        slots_add(compiler, slots, field->slot);
}

void slots_add_frame(Compiler *compiler, Slots *slots, const Node *node)
{
    slots_add(compiler, slots, node->origin);
    slots_add(compiler, slots, node->orientation);
}

size_t compiler_survey(Compiler *compiler, Slot slot)
{
    slots_add(compiler, &compiler->scene->surveyed, slot);
    return compiler->scene->surveyed.count - 1;
}

typedef struct {
    Slot first;
    size_t count;
    const Expr *const *parts;
    const Property *rules;
} Assignment;

static void refuse(const Step *step, Pose *pose, const Property *rules, double value)
{
    const char *of = step->node && step->node->name ? " of " : "",
               *owner = *of ? step->node->name : "";
    char hint[100];
    if (rules->most > 0 && value > rules->most)
        snprintf(hint, sizeof hint, "it can be at most %g", rules->most);
    else
        snprintf(hint, sizeof hint, "it must be %s",
                 rules->flags & POSITIVE ? "more than 0" : "0 or more");
    if (isfinite(value))
        pose_fail(pose, step->place, hint, "'%s'%s%s is %g", rules->name, of, owner, value);
    else
        pose_fail(pose, step->place,
                  "look for a division by zero, the root of a negative number, or an overflow",
                  "'%s'%s%s is not a finite number", rules->name, of, owner);
}

static void run_assignment(const Step *step, Pose *pose)
{
    const Assignment *assignment = step->data;
    const Property *rules = assignment->rules;
    ExprInputs inputs = {pose->time, pose->slots, pose->before, pose->after};
    double low = rules->flags & (NOT_NEGATIVE | POSITIVE) ? 0 : -INFINITY,
           high = rules->most > 0 ? rules->most : INFINITY;
    for (size_t k = 0; k < assignment->count; k++) {
        double value = expr_evaluate(assignment->parts[k], &inputs), kept = clamp(value, low, high);
        bool tolerated = fabs(kept - value) < 1e-9 || (rules->flags & CLAMPED && !pose->timeless);
        if (!isfinite(value) || !tolerated || (rules->flags & POSITIVE && kept <= 0)) {
            if (!pose->lenient)
                refuse(step, pose, rules, value);
        } else {
            pose->slots[assignment->first + k] = kept;
        }
    }
}

static const StepType ASSIGNMENT = {.run = run_assignment};

void compiler_assign(Compiler *compiler, Slot first, const Expr *const *parts, size_t count,
                     const Property *rules, const Node *node, Place place)
{
    Assignment assignment = {first, count, parts, rules};
    bool constant = true;
    for (size_t k = 0; k < count; k++) {
        constant &= parts[k]->op == EXPR_CONSTANT;
        compiler->terms += parts[k]->terms;
    }
    if (constant) {
        Pose pose = {
            .slots = compiler->scene->constants.items, .log = compiler->log, .timeless = true};
        run_assignment(&(Step){.node = node, .data = &assignment, .place = place}, &pose);
        return;
    }
    if (rules->flags & CONSTANT)
        log_error(compiler->log, place,
                  "'%s' must be a constant\nit can use numbers, i, and params that do not vary",
                  rules->name);
    if (compiler->terms > LIMIT_SCENE_TERMS) {
        log_error(compiler->log, place,
                  "the scene's expressions are too large: the limit is %d terms in all",
                  LIMIT_SCENE_TERMS);
        return;
    }
    Step *step = compiler_step(compiler, &ASSIGNMENT, node, rules->name);
    assignment.parts = arena_copy(compiler->arena, parts, count * sizeof(const Expr *));
    step->data = arena_copy(compiler->arena, &assignment, sizeof assignment);
    step->place = place;
    step_writes(compiler, step, first, count);
    for (size_t k = 0; k < count; k++)
        step->timed |= expr_gather(compiler->arena, parts[k], &step->inputs, &step->rates);
}

static double sample_rate(void *context, double time)
{
    Tick *tick = context;
    return tick_sample(tick, time)->slots[tick->step->sampled.items[0]];
}

static void advance_integral(const Step *step, Tick *tick)
{
    integral_advance(tick->pose->state_arena, step_state(step, tick->pose), sample_rate, tick,
                     tick->from, tick->to);
}

static void run_integral(const Step *step, Pose *pose)
{
    pose->slots[*(const Slot *)step->data] = integral_at(step_state(step, pose), pose->time);
}

static void run_steady_integral(const Step *step, Pose *pose)
{
    pose->slots[*(const Slot *)step->data] = pose->slots[step->sampled.items[0]] * pose->time;
}

Slot compiler_integral(Compiler *compiler, const Node *node, Slot rate)
{
    static const StepType integral = {.run = run_integral,
                                      .state_size = sizeof(Integral),
                                      .advance = advance_integral,
                                      .run_steady = run_steady_integral};
    Slot total = compiler_slots(compiler, 1);
    Step *step = compiler_step(compiler, &integral, node, "progress");
    step->data = arena_copy(compiler->arena, &total, sizeof total);
    step->timed = true;
    slots_add(compiler, &step->sampled, rate);
    step_writes(compiler, step, total, 1);
    return total;
}
