#include "motion/sine_gait.h"

#include "base/memory.h"

Stance sine_gait_stance(const SineGait *gait)
{
    Stance stance = {0};
    for (int side = 0; side < 2; side++) {
        LegPose *leg = &stance.legs[side];
        double phase = gait->phase + 180 * side;
        double thigh = gait->thigh_lean - gait->thigh_range * sin_degrees(phase);
        leg->bend = gait->calf_range * (1 + sin_degrees(phase + gait->calf_offset));
        leg->knee = hanging(gait->thigh, thigh);
        leg->ankle = vec2_add(leg->knee, hanging(gait->calf, thigh - leg->bend));
        leg->heel = leg->toe = (Vec2){leg->ankle.x, leg->ankle.y - gait->foot_radius};
    }
    return stance;
}

static Stance carried(const Planting *planting, Plant plant, Footing footing, double time)
{
    if (plant.leg < 0)
        return stance_moved(footing.stance, (Vec2){0, -planting->gravity * time * time / 2});
    Vec2 foot = {plant.x, terrain_height(footing.terrain, plant.x)};
    return stance_moved(footing.stance, vec2_sub(foot, footing.stance.legs[plant.leg].heel));
}

/* The foot that is not planted, or the lower if neither is, and its height over the ground. */
static double free_foot(Stance stance, Terrain terrain, int planted, int *leg)
{
    double heights[2];
    for (int side = 0; side < 2; side++)
        heights[side] =
            stance.legs[side].heel.y - terrain_height(terrain, stance.legs[side].heel.x);
    *leg = planted < 0 ? heights[1] < heights[0] : !planted;
    return heights[*leg];
}

void planting_start(Planting *planting, Footing footing, double gravity)
{
    int leg;
    bool falls = free_foot(footing.stance, footing.terrain, -1, &leg) > 0 && gravity > 0;
    *planting = (Planting){{{0, falls ? -1 : leg, footing.stance.legs[leg].heel.x}}, 1, gravity};
}

typedef struct {
    const Planting *planting;
    FootingFunction *footing;
    void *context;
    Plant landing;
    double depth; /* of the free foot, in lengths of its leg */
} Watch;

static bool has_landed(void *context, double time)
{
    Watch *watch = context;
    Plant plant = watch->planting->plants[watch->planting->count - 1];
    Footing footing = watch->footing(watch->context, time);
    Stance stance = carried(watch->planting, plant, footing, time);
    int leg;
    double height = free_foot(stance, footing.terrain, plant.leg, &leg);
    watch->landing = (Plant){time, leg, stance.legs[leg].heel.x};
    watch->depth = -height / (vec2_length(footing.stance.legs[leg].knee) +
                              vec2_distance(stance.legs[leg].knee, stance.legs[leg].heel));
    return watch->depth > 1e-11;
}

bool planting_advance(Planting *planting, FootingFunction *footing, void *context, double from,
                      double to)
{
    planting->plants[0] = planting->plants[planting->count - 1];
    planting->count = 1;
    Watch watch = {.planting = planting, .footing = footing, .context = context};
    while (planting->count < (int)COUNT(planting->plants)) {
        double halfway = (from + to) / 2, by = has_landed(&watch, halfway) ? halfway : to;
        if (!has_landed(&watch, by))
            break;
        from = time_of_event(has_landed, &watch, from, by);
        has_landed(&watch, from);
        /* A foot that is suddenly deep in the ground met a wall, unless the legs themselves jumped.
         */
        Plant landing = watch.landing;
        Terrain terrain = footing(context, from).terrain;
        double nudge = 1e-6 * (1 + fabs(landing.x));
        if (watch.depth > 0.01 && fabs(terrain_height(terrain, landing.x + nudge) -
                                       terrain_height(terrain, landing.x - nudge)) > 100 * nudge)
            return false;
        planting->plants[planting->count++] = landing;
    }
    return true;
}

Stance planting_stance(const Planting *planting, Footing footing, double time)
{
    int latest = planting->count - 1;
    while (latest > 0 && time < planting->plants[latest].since)
        latest--;
    return carried(planting, planting->plants[latest], footing, time);
}

void planting_shift(Planting *planting, double distance)
{
    for (int k = 0; k < planting->count; k++)
        planting->plants[k].x += distance;
}
