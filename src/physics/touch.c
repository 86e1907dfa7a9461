/* Where two solids, or a solid and the floor, touch or soon may. */
#include "physics/model.h"

enum { MOST_POINTS = 8 };

/* ODE finds only overlaps, so it is shown shapes that are larger by their margins. */
static void place_geom(const Body *body)
{
    Shape shape = body->spec.shape;
    Quat turn = body->now.turn;
    double margin = body->margin;
    if (shape.kind == SHAPE_BOX) {
        dGeomBoxSetLengths(body->geom, 2 * (shape.half.x + margin), 2 * (shape.half.y + margin),
                           2 * (shape.half.z + margin));
    } else if (shape.kind == SHAPE_CAPSULE) {
        dGeomCapsuleSetParams(body->geom, shape.radius + margin, 2 * shape.half.x);
        turn = quat_multiply(turn, quat_between(Z_AXIS, X_AXIS)); /* ODE's lies along z */
    } else {
        dGeomSphereSetRadius(body->geom, shape.radius + margin);
    }
    dGeomSetPosition(body->geom, body->now.position.x, body->now.position.y, body->now.position.z);
    dGeomSetQuaternion(body->geom, (dQuaternion){turn.w, turn.x, turn.y, turn.z});
}

static bool is_round(const Body *body)
{
    return body->spec.shape.kind == SHAPE_SPHERE || body->spec.shape.kind == SHAPE_DISC;
}

/* A ball of a body against a box, exactly: a box's margin would square off its corners. */
static bool touch_ball_on_box(World *world, Body *body, Vec3 centre, Body *box)
{
    Vec3 local = body_from_world(box, centre), half = box->spec.shape.half;
    Vec3 nearest =
        body_to_world(box, (Vec3){clamp(local.x, -half.x, half.x), clamp(local.y, -half.y, half.y),
                                  clamp(local.z, -half.z, half.z)});
    double distance = vec3_distance(centre, nearest), radius = body->spec.shape.radius;
    if (distance < 1e-6 * radius)
        return false; /* the centre is inside */
    Vec3 normal = vec3_scale(vec3_sub(centre, nearest), 1 / distance);
    if (distance - radius < body->margin + box->margin)
        PUSH(world->arena, world->touches,
             (Touch){body, box, vec3_step(centre, normal, -radius), normal, distance - radius});
    return true;
}

/* In the plane, the two outermost points of a flat contact do the work of all. */
static void flatten(World *world, size_t first)
{
    Touch ends[2] = {0};
    double low = INFINITY, high = -INFINITY;
    Vec3 along = ORIGIN;
    for (size_t k = first; k < world->touches.count; k++) {
        Touch touch = world->touches.items[k];
        if (fabs(touch.normal.z) > 0.9)
            continue;
        touch.point.z = touch.a->now.position.z;
        touch.normal = vec3_unit_or(vec3_from_xy(vec3_xy(touch.normal)), Y_AXIS);
        along = isinf(low) ? vec3_perpendicular(touch.normal) : along;
        double place = vec3_dot(touch.point, along);
        ends[0] = place < low ? touch : ends[0];
        ends[1] = place > high ? touch : ends[1];
        low = least(low, place);
        high = greatest(high, place);
    }
    world->touches.count = first;
    if (low <= high)
        PUSH(world->arena, world->touches, ends[0]);
    if (low + 1e-3 < high)
        PUSH(world->arena, world->touches, ends[1]);
}

void touch_solids(World *world, Body *a, Body *b)
{
    if (a->spec.shape.kind == SHAPE_BOX && b->spec.shape.kind != SHAPE_BOX) {
        touch_solids(world, b, a);
        return;
    }
    bool on_box = b->spec.shape.kind == SHAPE_BOX;
    if (on_box && is_round(a) && touch_ball_on_box(world, a, a->now.position, b))
        return;
    size_t first = world->touches.count;
    /* ODE gives a capsule that lies on a box one point, on which it would rock. */
    for (int end = -1; end <= 1 && on_box && a->spec.shape.kind == SHAPE_CAPSULE; end += 2)
        touch_ball_on_box(world, a, body_to_world(a, vec3_scale(a->spec.shape.half, end)), b);
    place_geom(a);
    place_geom(b);
    dContactGeom points[MOST_POINTS];
    int count = dCollide(a->geom, b->geom, MOST_POINTS, points, sizeof *points);
    for (int k = 0; k < count; k++) {
        Touch touch = {a, b, vec3_from_ode(points[k].pos), vec3_from_ode(points[k].normal),
                       a->margin + b->margin - points[k].depth};
        if (is_round(a))
            touch.point = vec3_step(a->now.position, touch.normal, -a->spec.shape.radius);
        else if (is_round(b))
            touch.point = vec3_step(b->now.position, touch.normal, b->spec.shape.radius);
        PUSH(world->arena, world->touches, touch);
    }
    if (world->planar)
        flatten(world, first);
}

static void add_floor_point(World *world, Body *body, Body *floor, Vec3 point)
{
    double gap = point.y - floor->now.position.y;
    if (gap < body->margin + floor->margin)
        PUSH(world->arena, world->touches, (Touch){body, floor, point, Y_AXIS, gap});
}

/* The lowest point of the rim, and two more for it to lie flat on. */
static void touch_floor_with_rim(World *world, Body *disc, Body *floor)
{
    Vec2 lowest = vec2_unit(vec3_xy(quat_apply(quat_inverse(disc->now.turn), (Vec3){0, -1, 0})));
    for (int k = 0; k < 3; k++)
        add_floor_point(
            world, disc, floor,
            body_to_world(disc, vec3_from_xy(vec2_turn(
                                    lowest, vec2_polar(disc->spec.shape.radius, k * 2 * PI / 3)))));
}

void touch_floor(World *world, Body *body, Body *floor)
{
    Shape shape = body->spec.shape;
    if (body->now.position.y - floor->now.position.y > body->reach + body->margin + floor->margin)
        return;
    if (shape.kind == SHAPE_DISC && !world->planar) {
        touch_floor_with_rim(world, body, floor);
        return;
    }
    int corners = shape.kind == SHAPE_CAPSULE ? 2
                  : shape.kind != SHAPE_BOX   ? 1
                  : world->planar             ? 4
                                              : 8;
    for (int corner = 0; corner < corners; corner++) {
        Vec3 local = {corner & 1 ? shape.half.x : -shape.half.x,
                      corner & 2 ? shape.half.y : -shape.half.y,
                      world->planar ? 0
                      : corner & 4  ? shape.half.z
                                    : -shape.half.z};
        add_floor_point(world, body, floor,
                        vec3_step(body_to_world(body, local), Y_AXIS, -shape.radius));
    }
}
