/* A scene's motion is a list of steps, each of which reads some slots of a pose and writes others.
 *
 * A step with state moves it on one tick at a time, sampling its inputs at any times that it likes
 * inside the tick, and keeps enough to answer for every instant of it. Ticks owe nothing to frames.
 */
#pragma once

#include "geom/frame.h"
#include "scene/property.h"

#include <string.h>

enum { TICKS_PER_SECOND = 100 };

typedef struct Step Step;
typedef struct Player Player;

typedef struct {
    double time;
    double *slots;
    const double *before, *after; /* see ExprInputs */
    void **objects;               /* results that are not numbers, such as curves */
    void **states;
    Arena *arena;       /* for objects */
    Arena *state_arena; /* it is emptied whenever the player starts over */
    Log *log;           /* NULL where a failure is not the user's to hear of */
    bool failed;
    bool timeless; /* it holds constants only */
    bool lenient;  /* a rehearsal, in which a value that is out of range is left as it was */
} Pose;

typedef struct {
    Player *player;
    const Step *step;
    Pose *pose; /* what tick_sample fills in */
    double from, to;
} Tick;

typedef struct {
    void (*run)(const Step *step, Pose *pose);
    size_t state_size;
    void (*start)(const Step *step, Pose *pose); /* at t = 0, on a zeroed state */
    void (*advance)(const Step *step, Tick *tick);
    void (*run_steady)(const Step *step,
                       Pose *pose); /* with no state, if all it samples is constant */
} StepType;

typedef struct Program Program;

/* Steps in order, and those that must first be run a little earlier and later for their rates. */
struct Program {
    ARRAY(const Step *) steps;
    const Program *probe;
};

struct Step {
    const StepType *type;
    const Node *node;
    const void *data;
    const char *name; /* of what it works out */
    Place place;
    Slots inputs, rates;
    Slots sampled; /* read by `advance` and `start` */
    Slots awaited; /* read only at the start */
    uint32_t order, state, object;
    bool timed;     /* it reads the time */
    bool optional;  /* it is run only for those that need it */
    bool simulated; /* it depends on a free body */
    bool
        simulates; /* it is the physics, which goes after all that it samples and before the rest */
    bool varies, stateful, in_main;
    Program sampler;
};

/* What the step samples, at that time. */
const Pose *tick_sample(Tick *tick, double time);

/* Reports an error, with the pose's time. */
PRINTF_LIKE(4) void pose_fail(Pose *pose, Place place, const char *hint, const char *format, ...);

static inline void *step_state(const Step *step, const Pose *pose)
{
    return pose->states[step->state];
}

#define POSE_ACCESSORS(Type, name)                                   \
    static inline Type name##_at(const Pose *pose, Slot slot)        \
    {                                                                \
        Type value;                                                  \
        memcpy(&value, pose->slots + slot, sizeof value);            \
        return value;                                                \
    }                                                                \
    static inline void put_##name(Pose *pose, Slot slot, Type value) \
    {                                                                \
        memcpy(pose->slots + slot, &value, sizeof value);            \
    }

POSE_ACCESSORS(Vec2, vec2)
POSE_ACCESSORS(Vec3, vec3)
POSE_ACCESSORS(Quat, quat)
POSE_ACCESSORS(Basis, basis)
POSE_ACCESSORS(Colour, colour)

static inline double number_of(const Pose *pose, const Field *field)
{
    return pose->slots[field->slot];
}
static inline double number_or(const Pose *pose, const Field *field, double otherwise)
{
    return field ? number_of(pose, field) : otherwise;
}
static inline Vec2 pair_of(const Pose *pose, const Field *field)
{
    return vec2_at(pose, field->slot);
}
static inline Vec3 vec3_of(const Pose *pose, const Field *field)
{
    return vec3_at(pose, field->slot);
}
static inline Colour colour_of(const Pose *pose, const Field *field)
{
    return colour_at(pose, field->slot);
}

static inline void step_run(const Step *step, Pose *pose)
{
    void (*run)(const Step *, Pose *) =
        step->type->run_steady && !step->stateful ? step->type->run_steady : step->type->run;
    if (run)
        run(step, pose);
}
