/* Finding which bodies touch, and turning that into rows for the solver. */
#include "physics/model.h"

typedef struct Tie {
    const Joint *joint;
    const struct Tie *next;
} Tie;

static uint64_t pair_key(const World *world, const Body *a, const Body *b)
{
    uint64_t first = (uint64_t)((a < b ? a : b) - world->bodies.items),
             second = (uint64_t)((a < b ? b : a) - world->bodies.items);
    return first << 32 | second;
}

void contacts_keep_apart(World *world, const Joint *joint)
{
    const Body *a = joint->a, *b = joint->b;
    Tie tie = {joint, map_get(&world->ties, pair_key(world, a, b), "")};
    map_put(world->arena, &world->ties, pair_key(world, a, b), "",
            arena_copy(world->arena, &tie, sizeof tie));
}

/* Bodies that overlap when their joint breaks would be shot apart, so they first have to part. */
static bool is_tied(World *world, Body *a, Body *b)
{
    const Tie *ties = map_get(&world->ties, pair_key(world, a, b), "");
    for (const Tie *tie = ties; tie; tie = tie->next)
        if (!tie->joint->now.broken)
            return true;
    if (!ties || !a->geom || !b->geom)
        return false;
    size_t before = world->touches.count;
    touch_solids(world, a, b);
    bool overlap = false;
    for (size_t k = before; k < world->touches.count; k++)
        overlap |= world->touches.items[k].gap < -1e-3;
    world->touches.count = before;
    if (!overlap)
        map_put(world->arena, &world->ties, pair_key(world, a, b), "", NULL);
    return overlap;
}

static double left_edge(const Body *body)
{
    return body->now.position.x - body->reach - body->margin;
}

/* Insertion sort: the order hardly changes from step to step. */
static void sort_by_left_edge(World *world)
{
    Body **order = world->by_left_edge.items;
    for (size_t k = 1; k < world->by_left_edge.count; k++) {
        Body *body = order[k];
        size_t at = k;
        for (; at > 0 && left_edge(order[at - 1]) > left_edge(body); at--)
            order[at] = order[at - 1];
        order[at] = body;
    }
}

static void find_touches(World *world)
{
    world->touches.count = 0;
    sort_by_left_edge(world);
    Body **order = world->by_left_edge.items;
    for (size_t k = 0; k < world->by_left_edge.count; k++) {
        Body *a = order[k];
        double reach = a->reach + a->margin;
        for (size_t other = k + 1; other < world->by_left_edge.count &&
                                   left_edge(order[other]) <= a->now.position.x + reach;
             other++) {
            Body *b = order[other];
            bool near =
                vec3_distance(a->now.position, b->now.position) <= reach + b->reach + b->margin;
            if (near && (a->spec.free || b->spec.free) && !is_tied(world, a, b))
                touch_solids(world, a, b);
        }
    }
    EACH (Body, ground, world->bodies) {
        ShapeKind kind = ground->spec.shape.kind;
        for (size_t k = 0;
             ground->spec.collides && (kind == SHAPE_FLOOR || kind == SHAPE_TERRAIN) &&
             k < world->by_left_edge.count;
             k++)
            if (order[k]->spec.free)
                (kind == SHAPE_FLOOR ? touch_floor : touch_terrain)(world, order[k], ground);
    }
}

static double restitution_of(const Touch *touch)
{
    return greatest(touch->a->spec.restitution, touch->b->spec.restitution);
}

/* The speed at which it leaves, if it bounces in this step; a resting body's does not count. */
static double rebound(const World *world, const Touch *touch)
{
    double closing = -vec3_dot(touch_velocity(touch), touch->normal);
    double fall = -vec3_dot(world->gravity, touch->normal) * STEP *
                  (touch->a->spec.free - touch->b->spec.free);
    bool strikes = (closing + greatest(fall, 0)) * STEP > touch->gap &&
                   closing > 4 * vec3_length(world->gravity) * STEP + 1e-6;
    return strikes ? restitution_of(touch) * closing : 0;
}

/* The first direction lies along the slip, or the slip to come, so that friction is the same in
 * every direction although ODE bounds it by a square. */
static Vec3 friction_direction(const World *world, const Touch *touch)
{
    Vec3 slip = vec3_step(touch_velocity(touch), world->gravity, STEP),
         across = vec3_perpendicular(touch->normal);
    slip = vec3_step(slip, touch->normal, -vec3_dot(slip, touch->normal));
    return world->planar || vec3_length(slip) < 1e-9 ? across : vec3_unit_or(slip, across);
}

static void add_touch(World *world, const Touch *touch)
{
    double leaving = rebound(world, touch);
    /* A blow passes down a row of springy bodies one pair at a time, as in Newton's cradle. */
    bool waits = leaving == 0 && restitution_of(touch) > 0 && touch->a->spec.free &&
                 touch->b->spec.free && (touch->a->struck || touch->b->struck);
    if (waits)
        return;
    /* A body keeps the speed at which an overlap is mended, so that must be slow. */
    double gentle = 0.5 + 0.02 * vec3_length(touch_velocity(touch));
    double friction = least(touch->a->spec.friction, touch->b->spec.friction);
    dContact contact = {
        .surface = {.mode = dContactApprox1 | dContactFDir1 | dContactMu2,
                    .mu = friction,
                    .mu2 = world->planar ? 0 : friction,
                    .motionN = leaving > 0 ? leaving : least(gap_rate(touch->gap), gentle)}};
    vec3_to_ode(friction_direction(world, touch), contact.fdir1);
    solver_add_row(world, touch, contact);
}

void contacts_add(World *world)
{
    find_touches(world);
    EACH (Body, body, world->bodies)
        body->struck = false;
    EACH (const Touch, touch, world->touches)
        if (rebound(world, touch) > 0)
            touch->a->struck = touch->b->struck = true;
    EACH (const Touch, touch, world->touches)
        add_touch(world, touch);
}
