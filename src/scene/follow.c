/* `follow`. */
#include "motion/heading.h"
#include "scene/compiler.h"

enum { BY_LENGTH, BY_PARAMETER };
enum { END_STOP, END_LOOP, END_BOUNCE };

typedef struct {
    Slot tilted;     /* 1 if the path is out of the xy plane, or ever has been */
    Slot travelled;  /* with a speed */
    double duration; /* when nothing else sets the pace */
} Following;

static void run_follow(const Step *step, Pose *pose)
{
    const Following *following = step->data;
    const Node *node = step->node;
    Fields keys = node->common[NODE_FOLLOW]->fields;
    const Curve *curve = node_curve(keys[FOLLOW_PATH]->node, pose);
    double share =
        number_or(pose, keys[FOLLOW_PROGRESS],
                  pose->time / number_or(pose, keys[FOLLOW_DURATION], following->duration));
    if (keys[FOLLOW_SPEED])
        share = curve->length > 0 ? pose->slots[following->travelled] / curve->length : 0;
    share += number_of(pose, keys[FOLLOW_START]);
    double laps = keys[FOLLOW_END]->choice == END_LOOP ? floor(share) : 0;
    if (keys[FOLLOW_END]->choice == END_LOOP)
        share = floored_mod(share, 1);
    if (keys[FOLLOW_END]->choice == END_BOUNCE)
        share = fabs(remainder(share, 2));
    if (isnan(share)) {
        pose_fail(pose, step->place, "slow it down", "how far '%s' has gone is not a finite number",
                  node_label(node));
        return;
    }
    CurvePlace place = keys[FOLLOW_BY]->choice == BY_LENGTH
                           ? curve_at_distance(curve, clamp(share, 0, 1) * curve->length)
                           : curve_at_parameter(curve, share);
    put_vec3(pose, node->follower + FOLLOWER_POINT, curve_point(curve, place));
    pose->slots[node->follower + FOLLOWER_DISTANCE] = laps * curve->length + place.distance;
    if (following->tilted)
        put_quat(pose, node->follower + FOLLOWER_HEADING,
                 heading_on_curve(curve, place, pose->slots[following->tilted] == 0));
}

static bool is_tilted(const Step *step, const Pose *pose)
{
    return !node_curve(step->node->common[NODE_FOLLOW]->fields[FOLLOW_PATH]->node, pose)->flat;
}

static void advance_tilt(const Step *step, Tick *tick)
{
    bool *tilted = step_state(step, tick->pose);
    *tilted = *tilted || is_tilted(step, tick_sample(tick, tick->from)) ||
              is_tilted(step, tick_sample(tick, tick->to));
}

static void run_tilt(const Step *step, Pose *pose)
{
    pose->slots[((const Following *)step->data)->tilted] =
        step->stateful ? *(const bool *)step_state(step, pose) : is_tilted(step, pose);
}

static void start_tilt(const Step *step, Pose *pose)
{
    *(bool *)step_state(step, pose) = is_tilted(step, pose);
}

/* A moving path that passes through the plane must not turn its follower over for that instant. */
static Slot watch_tilt(Compiler *compiler, const Node *node, const Node *path, Following *following)
{
    static const StepType type = {run_tilt, sizeof(bool), start_tilt, advance_tilt, run_tilt};
    Step *step = compiler_step(compiler, &type, node, "follow");
    step->data = following;
    slots_add(compiler, &step->sampled, path->slots);
    step_writes(compiler, step, following->tilted = compiler_slots(compiler, 1), 1);
    return following->tilted;
}

void follow_compile(Compiler *compiler, const Node *node)
{
    static const StepType type = {.run = run_follow};
    Fields keys = node->common[NODE_FOLLOW]->fields;
    const Node *path = keys[FOLLOW_PATH]->node;
    fields_exclusive(compiler, node, NODE_PROPERTIES.items[NODE_FOLLOW].table, keys, FOLLOW_SPEED,
                     3, false);
    if (!path->has_curve)
        log_error(compiler->log, keys[FOLLOW_PATH]->doc->place,
                  "'%s' is of the kind %s, and only a path can be followed", node_label(path),
                  path->kind->name);

    Following *following = NEW(compiler->arena, Following);
    following->duration = compiler->scene->duration > 0 ? compiler->scene->duration : 1;
    Step *step = compiler_step(compiler, &type, node, "follow");
    step->data = following;
    step->place = node->common[NODE_FOLLOW]->doc->place;
    step->timed = !keys[FOLLOW_PROGRESS];
    step_writes(compiler, step, node->follower, FOLLOWER_SLOTS);
    slots_add(compiler, &step->inputs, path->slots);
    if (keys[FOLLOW_ORIENT]->choice || node->needs_heading)
        slots_add(compiler, &step->inputs, watch_tilt(compiler, node, path, following));
    for (int key = FOLLOW_DURATION; key <= FOLLOW_START; key++)
        slots_add_field(compiler, &step->inputs, keys[key]);
    if (keys[FOLLOW_SPEED])
        slots_add(compiler, &step->inputs,
                  following->travelled =
                      compiler_integral(compiler, node, keys[FOLLOW_SPEED]->slot));
}
