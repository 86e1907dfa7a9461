/* Feeds a walker's keys and its ground to the gaits, and their stances back to the pose. */
#include "motion/pacing.h"
#include "motion/sine_gait.h"
#include "nodes/walker.h"

typedef struct {
    const Scene *scene;
    const Node *ground; /* NULL on the spot */
    Slot cadence, cycles, speed, distance;
} Walker;

typedef struct {
    Vec3 offset; /* of where it started from the ground's origin, so that a moving ground carries it
                  */
    Planting planting;
    Pacing pacing;
} Walking;

/* A walker at one time. */
typedef struct {
    const Step *step;
    const Pose *pose;
    Tick *tick;
} Moment;

static Frame walking_frame(const Moment *moment)
{
    const Walker *walker = moment->step->data;
    const Node *node = moment->step->node;
    if (!walker->ground)
        return (Frame){node_origin(node, moment->pose), walker_basis(node, moment->pose)};
    const Walking *walking = step_state(moment->step, moment->pose);
    return (Frame){vec3_add(node_origin(walker->ground, moment->pose), walking->offset),
                   walker_basis(node, moment->pose)};
}

static double ground_height(const void *context, double x)
{
    const Moment *moment = context;
    const Node *ground = ((const Walker *)moment->step->data)->ground;
    if (!ground)
        return 0;
    Frame frame = walking_frame(moment);
    double height = ground->has_curve ? curve_height(node_curve(ground, moment->pose),
                                                     frame.origin.x + frame.basis.x.x * x)
                                      : node_origin(ground, moment->pose).y;
    return (height - frame.origin.y) / frame.basis.y.y;
}

static Footing footing_of(const Moment *moment)
{
    const Node *node = moment->step->node;
    const Pose *pose = moment->pose;
    Fields own = node->own;
    SineGait gait = {number_of(pose, own[WALKER_THIGH]),
                     number_of(pose, own[WALKER_CALF]),
                     walker_calf_width(node, pose) / 2,
                     number_of(pose, own[WALKER_THIGH_LEAN]),
                     number_of(pose, own[WALKER_THIGH_RANGE]),
                     number_of(pose, own[WALKER_CALF_RANGE]),
                     number_of(pose, own[WALKER_CALF_OFFSET]),
                     number_of(pose, own[WALKER_PHASE]) +
                         360 * pose->slots[((const Walker *)moment->step->data)->cycles]};
    return (Footing){sine_gait_stance(&gait), {ground_height, moment}};
}

static Pace pace_of(const Moment *moment)
{
    const Walker *walker = moment->step->data;
    const Pose *pose = moment->pose;
    Fields own = moment->step->node->own;
    double phase =
        clamp(number_of(pose, own[WALKER_PHASE]) / 360 + pose->slots[walker->cycles], -1e9, 1e9);
    return (Pace){number_of(pose, own[WALKER_THIGH]),
                  number_of(pose, own[WALKER_CALF]),
                  pose->slots[walker->speed],
                  pose->slots[walker->distance],
                  pose->slots[walker->cadence],
                  phase,
                  {ground_height, moment}};
}

static Footing sample_footing(void *context, double time)
{
    Moment *moment = context;
    moment->pose = tick_sample(moment->tick, time);
    return footing_of(moment);
}

static Pace sample_pace(void *context, double time)
{
    Moment *moment = context;
    moment->pose = tick_sample(moment->tick, time);
    return pace_of(moment);
}

static void report(const Step *step, Pose *pose, PaceProblem problem)
{
    static const char *const messages[][2] = {
        [PACE_BACKWARD] =
            {"cannot walk backward",
             "keep 'speed' and 'cadence' at 0 or more; 'facing: left' turns it round"},
        [PACE_TOO_QUICK] =
            {"cannot walk this fast",
             "the natural gait manages 4 cycles a second, a speed of about 5 leg lengths a second"},
        [PACE_TOO_LONG] =
            {"cannot take so long a stride",
             "'speed' over 'cadence' may be up to 1.8 leg lengths; leave one of them out"},
        [PACE_TOO_STEEP] =
            {"cannot manage this slope, or reach this step",
             "the ground may slope by up to 30 degrees; a higher 'cadence' shortens the stride"},
    };
    const Field *speed = step->node->own[WALKER_SPEED],
                *blamed = problem == PACE_TOO_STEEP ? step->node->own[WALKER_GROUND]
                          : speed                   ? speed
                                                    : step->node->own[WALKER_CADENCE];
    if (problem)
        pose_fail(pose, node_place(step->node, blamed), messages[problem][1], "'%s' %s",
                  node_label(step->node), messages[problem][0]);
}

static Stance stance_of(const Moment *moment, PaceProblem *problem)
{
    const Step *step = moment->step;
    if (!step->stateful)
        return footing_of(moment).stance;
    const Walking *walking = step_state(step, moment->pose);
    if (!walker_is_natural(step->node))
        return planting_stance(&walking->planting, footing_of(moment), moment->pose->time);
    Stance stance;
    *problem = pacing_stance(&walking->pacing, pace_of(moment), moment->pose->time, &stance);
    return stance;
}

static void start(const Step *step, Pose *pose)
{
    const Walker *walker = step->data;
    Walking *walking = step_state(step, pose);
    Moment moment = {step, pose, NULL};
    if (walker->ground)
        walking->offset =
            vec3_sub(vec3_at(pose, step->node->placed_origin), node_origin(walker->ground, pose));
    bool drops = step->node->own[WALKER_DROP]->choice;
    double gravity = drops ? -walker->scene->gravity.y / walking_frame(&moment).basis.y.y : 0;
    if (drops && !(gravity > 0))
        pose_fail(pose, step->node->own[WALKER_DROP]->doc->place, "give 'gravity' a negative y",
                  "'%s' cannot fall", node_label(step->node));
    if (walker_is_natural(step->node))
        report(step, pose, pacing_start(&walking->pacing, pace_of(&moment), gravity));
    else
        planting_start(&walking->planting, footing_of(&moment), gravity);
}

/* Once it is wholly out of the picture, it is moved to as far out on the other side. */
static void wrap_round(const Moment *moment, Walking *walking)
{
    const Walker *walker = moment->step->data;
    PaceProblem ignored;
    Frame frame = walking_frame(moment);
    Camera camera = scene_camera(walker->scene, moment->pose);
    double x =
        frame_apply(frame, vec3_from_xy(stance_of(moment, &ignored).hip)).x - camera.centre.x;
    double span = camera.width +
                  1.7 * walker_leg_length(moment->step->node, moment->pose) * fabs(frame.basis.x.x);
    if (fabs(x) <= span / 2 || frame.basis.x.x == 0)
        return;
    double shift = (remainder(x, span) - x) / frame.basis.x.x;
    planting_shift(&walking->planting, shift);
    pacing_shift(&walking->pacing, shift);
}

static void advance(const Step *step, Tick *tick)
{
    Walking *walking = step_state(step, tick->pose);
    Moment moment = {step, tick->pose, tick};
    if (step->node->own[WALKER_WRAP]->choice) {
        tick_sample(tick, tick->from);
        wrap_round(&moment, walking);
    }
    if (walker_is_natural(step->node))
        report(step, tick->pose,
               pacing_advance(&walking->pacing, sample_pace, &moment, tick->from, tick->to));
    else if (!planting_advance(&walking->planting, sample_footing, &moment, tick->from, tick->to))
        pose_fail(tick->pose, step->node->own[WALKER_GROUND]->doc->place,
                  "give the ground a slope there", "'%s' walks into a wall",
                  node_label(step->node));
}

static void run(const Step *step, Pose *pose)
{
    const Node *node = step->node;
    Moment moment = {step, pose, NULL};
    PaceProblem problem = PACE_FINE;
    Stance stance = stance_of(&moment, &problem);
    Frame frame = walking_frame(&moment);
    report(step, pose, problem);
    if (((const Walker *)step->data)->ground)
        put_vec3(pose, node->origin, frame.origin = frame_apply(frame, vec3_from_xy(stance.hip)));
    stance = stance_moved(stance, vec2_scale(stance.hip, -1));
    put_stance(pose, node->slots + WALKER_STANCE, stance);
    for (Slot side = 0; side < 2; side++) {
        LegPose leg = stance.legs[side];
        Vec2 points[] = {leg.knee, leg.ankle, leg.heel, leg.toe};
        for (Slot k = 0; k < 4; k++)
            put_vec3(pose, node->slots + side * WALKER_LEG_SLOTS + 3 * k,
                     frame_apply(frame, vec3_from_xy(points[k])));
        pose->slots[node->slots + WALKER_OUT_BENDS + side] = leg.bend;
    }
}

static Slot derived(Compiler *compiler, const Node *node, int key, const Expr *value)
{
    if (node->own[key])
        return node->own[key]->slot;
    Slot slot = compiler_slots(compiler, 1);
    compiler_assign(compiler, slot, &value, 1, &node->kind->properties.items[key], node,
                    node->doc->place);
    return slot;
}

/* Of speed and cadence, one that is left out follows from the other and the legs' stride. */
static void settle_pace(Compiler *compiler, const Node *node, Walker *walker)
{
    Arena *arena = compiler->arena;
    Fields own = node->own;
    const Expr *leg = expr_arithmetic(arena, EXPR_ADD, expr_load(arena, own[WALKER_THIGH]->slot),
                                      expr_load(arena, own[WALKER_CALF]->slot));
    const Expr *stride =
        expr_arithmetic(arena, EXPR_MULTIPLY, leg, expr_constant(arena, NATURAL_STRIDE));
    const Expr *cadence =
        own[WALKER_SPEED]
            ? expr_arithmetic(arena, EXPR_DIVIDE, expr_load(arena, own[WALKER_SPEED]->slot), stride)
            : expr_constant(arena, walker_is_natural(node) ? 0.9 : 0.5);
    walker->cadence = derived(compiler, node, WALKER_CADENCE, cadence);
    walker->cycles = compiler_integral(compiler, node, walker->cadence);
    if (!walker_is_natural(node))
        return;
    walker->speed =
        derived(compiler, node, WALKER_SPEED,
                expr_arithmetic(arena, EXPR_MULTIPLY, expr_load(arena, walker->cadence), stride));
    walker->distance = compiler_integral(compiler, node, walker->speed);
}

static void add_ground(Compiler *compiler, Step *step, const Node *ground)
{
    const Node *node = step->node;
    if (!ground->has_curve && !ground->kind->is_floor)
        log_error(compiler->log, node->own[WALKER_GROUND]->doc->place,
                  "'%s' is of the kind %s, and a walker needs a ground or a path",
                  node_label(ground), ground->kind->name);
    compiler->scene->nodes.items[ground->index]->is_terrain = true;
    slots_add(compiler, &step->inputs, ground->origin);
    if (ground->has_curve)
        slots_add(compiler, &step->inputs, ground->slots);
    slots_add(compiler, &step->awaited, node->placed_origin);
    step_writes(compiler, step, node->origin, 3);
    for (int key = CAMERA_CENTER; node->own[WALKER_WRAP]->choice && key <= CAMERA_WIDTH; key++)
        slots_add_field(compiler, &step->inputs,
                        compiler->scene->fields[SCENE_CAMERA]->fields[key]);
}

void walker_compile(Compiler *compiler, Node *node)
{
    static const StepType swinging = {.run = run}, walking = {.run = run,
                                                              .state_size = sizeof(Walking),
                                                              .start = start,
                                                              .advance = advance};
    Walker *walker = NEW(compiler->arena, Walker);
    *walker = (Walker){.scene = compiler->scene,
                       .ground = node->own[WALKER_GROUND] ? node->own[WALKER_GROUND]->node : NULL};
    settle_pace(compiler, node, walker);
    Step *step = compiler_step(
        compiler, walker->ground || walker_is_natural(node) ? &walking : &swinging, node, "legs");
    step->data = walker;
    step_writes(compiler, step, node->slots, WALKER_SLOTS);
    const Slot reads[] = {node->orientation, walker->cadence, walker->cycles, walker->speed,
                          walker->distance};
    for (size_t k = 0; k < COUNT(reads); k++)
        slots_add(compiler, &step->inputs, reads[k]);
    for (int key = WALKER_THIGH; key <= WALKER_CALF_OFFSET; key++)
        slots_add_field(compiler, &step->inputs, node->own[key]);
    if (walker->ground)
        add_ground(compiler, step, walker->ground);
    else
        slots_add(compiler, &step->inputs, node->origin);
    step->sampled = step->inputs;
}
