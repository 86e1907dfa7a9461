#include "motion/pacing.h"

/* The most that they change in a second, so that a step in the speed does not jerk the legs. */
static const double STRIDE_RATE = 3 * NATURAL_STRIDE, ROUSING_RATE = 8, SETTLING_RATE = 4;
static const double FULL_VIGOUR_CADENCE = 0.15;

static PaceProblem check(Pace pace)
{
    if (pace.speed < 0 || pace.cadence < 0)
        return PACE_BACKWARD;
    if (pace.cadence > PACE_QUICKEST)
        return PACE_TOO_QUICK;
    return pace.speed > PACE_LONGEST * (pace.thigh + pace.calf) * (pace.cadence + 1e-12)
               ? PACE_TOO_LONG
               : PACE_FINE;
}

static double wanted_stride(Pace pace, double at_rest)
{
    return pace.cadence > 1e-9 ? pace.speed / pace.cadence : at_rest;
}

static double wanted_vigour(Pace pace)
{
    return sqrt(clamp(pace.cadence / FULL_VIGOUR_CADENCE, 0, 1));
}

static NaturalGait gait_at(const Pacing *pacing, Pace pace, double time)
{
    double share = pacing->to > pacing->from
                       ? clamp((time - pacing->from) / (pacing->to - pacing->from), 0, 1)
                       : 0;
    return (NaturalGait){pace.thigh,
                         pace.calf,
                         pace.phase + pacing->phase_offset,
                         pace.distance + pacing->distance_offset,
                         lerp(pacing->stride[0], pacing->stride[1], share),
                         lerp(pacing->vigour[0], pacing->vigour[1], share),
                         pace.terrain};
}

static int ring_index(double step)
{
    return (int)floored_mod(step, PACING_FOOTPRINTS);
}

static PaceProblem stand(const Pacing *pacing, const NaturalGait *gait, Stance *stance)
{
    double footprints[3];
    for (int k = 0; k < 3; k++) {
        double step = floor(2 * gait->phase) + k - 1;
        bool landed = k < 2 && step <= pacing->latest_step;
        footprints[k] =
            landed ? pacing->footprints[ring_index(step)] : natural_gait_footprint(gait, step);
    }
    return natural_gait_stance(gait, footprints, stance) ? PACE_FINE : PACE_TOO_STEEP;
}

PaceProblem pacing_start(Pacing *pacing, Pace pace, double gravity)
{
    double stride = wanted_stride(pace, NATURAL_STRIDE * (pace.thigh + pace.calf)),
           vigour = wanted_vigour(pace);
    *pacing = (Pacing){.stride = {stride, stride},
                       .vigour = {vigour, vigour},
                       .gravity = gravity,
                       .latest_step = floor(2 * pace.phase),
                       .first_phase = pace.phase};
    if (check(pace))
        return check(pace);
    NaturalGait gait = gait_at(pacing, pace, 0);
    for (int back = 0; back < PACING_FOOTPRINTS; back++)
        pacing->footprints[ring_index(pacing->latest_step - back)] =
            natural_gait_footprint(&gait, pacing->latest_step - back);
    Stance stance;
    PaceProblem problem = stand(pacing, &gait, &stance);
    if (gravity > 0 && stance.hip.y < 0)
        pacing->fall_time = sqrt(-2 * stance.hip.y / gravity);
    return problem;
}

typedef struct {
    const Pacing *pacing;
    PaceFunction *pace;
    void *context;
} Watch;

static bool has_struck(void *context, double time)
{
    const Watch *watch = context;
    return 2 * (watch->pace(watch->context, time).phase + watch->pacing->phase_offset) >=
           watch->pacing->latest_step + 1;
}

PaceProblem pacing_advance(Pacing *pacing, PaceFunction *pace, void *context, double from,
                           double to)
{
    if (to <= pacing->fall_time)
        return PACE_FINE;
    if (from <= pacing->fall_time && pacing->fall_time > 0) {
        from = pacing->fall_time;
        Pace landing = pace(context, from);
        pacing->distance_offset = -landing.distance;
        pacing->phase_offset = pacing->first_phase - landing.phase;
    }
    Pace end = pace(context, to);
    if (check(end))
        return check(end);
    double stride = pacing->stride[0] = pacing->stride[1],
           vigour = pacing->vigour[0] = pacing->vigour[1];
    double stride_change = STRIDE_RATE * (end.thigh + end.calf) * (to - from);
    pacing->stride[1] =
        clamp(wanted_stride(end, stride), stride - stride_change, stride + stride_change);
    pacing->vigour[1] = clamp(wanted_vigour(end), vigour - SETTLING_RATE * (to - from),
                              vigour + ROUSING_RATE * (to - from));
    pacing->from = from;
    pacing->to = to;

    Watch watch = {pacing, pace, context};
    for (int strikes = 0; has_struck(&watch, to); strikes++) {
        if (strikes == 2)
            return PACE_TOO_QUICK;
        double time = time_of_event(has_struck, &watch, from, to);
        NaturalGait gait = gait_at(pacing, pace(context, time), time);
        pacing->latest_step++;
        pacing->footprints[ring_index(pacing->latest_step)] =
            natural_gait_footprint(&gait, pacing->latest_step);
    }
    return PACE_FINE;
}

PaceProblem pacing_stance(const Pacing *pacing, Pace pace, double time, Stance *stance)
{
    NaturalGait gait = gait_at(pacing, pace, time);
    bool falling = pacing->fall_time > 0 && time <= pacing->fall_time;
    if (falling) {
        gait.phase = pacing->first_phase;
        gait.distance = 0;
    }
    PaceProblem problem = stand(pacing, &gait, stance);
    if (falling)
        *stance =
            stance_moved(*stance, (Vec2){0, -stance->hip.y - pacing->gravity * time * time / 2});
    return problem;
}

void pacing_shift(Pacing *pacing, double distance)
{
    pacing->distance_offset += distance;
    for (int k = 0; k < PACING_FOOTPRINTS; k++)
        pacing->footprints[k] += distance;
}
