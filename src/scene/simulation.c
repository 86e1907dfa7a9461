#include "scene/simulation.h"

#include "base/limits.h"

static Simulation *simulation_of(Compiler *compiler)
{
    if (!compiler->simulation)
        compiler->simulation = arena_copy(compiler->arena, &(Simulation){.scene = compiler->scene},
                                          sizeof(Simulation));
    return compiler->simulation;
}

void simulation_declare(Compiler *compiler, Node *node)
{
    const Field *body = node->common[NODE_BODY];
    if (!body)
        return;
    bool free = body->fields[BODY_TYPE]->choice == 0;
    if (!node->kind->shape && (free || !node->has_curve)) {
        log_error(compiler->log, body->doc->place,
                  "a node of the kind %s cannot be %s\nbodies are spheres, circles, rects and "
                  "segments; a path with 'body: kinematic' is terrain",
                  node->kind->name, free ? "a free body" : "a body");
        return;
    }
    for (int key = BODY_MASS; !free && key <= BODY_SPIN; key++)
        field_forbid(compiler, body->fields[key], "a kinematic body moves as it is animated");
    if (!free)
        return;
    if (node->follower || node->orientation != node->placed_orientation)
        log_error(compiler->log, body->doc->place,
                  "a free body moves by itself, so it cannot follow a path or be told to "
                  "roll\nremove that, or write 'body: kinematic'");
    simulation_of(compiler);
    node_take_origin(compiler, node);
    node_take_orientation(compiler, node);
    node->body = compiler_slots(compiler, BODY_SLOTS);
}

void simulation_add_joint(Compiler *compiler, JointLink link)
{
    PUSH(compiler->arena, simulation_of(compiler)->joints, (BoundJoint){.link = link});
}

static Step *add_reader(Compiler *compiler, const StepType *type, const Node *node, size_t index)
{
    Step *step = compiler_step(compiler, type, node, "simulation");
    step->data = arena_copy(compiler->arena, &(SimulationPart){compiler->simulation, index},
                            sizeof(SimulationPart));
    step->timed = step->simulated = true;
    return step;
}

static void add_body(Compiler *compiler, Step *world, const Node *node)
{
    Simulation *simulation = compiler->simulation;
    slots_add_frame(compiler, node->body ? &world->awaited : &world->sampled, node);
    for (size_t k = 0; k < node->kind->properties.count; k++)
        slots_add_field(compiler, &world->awaited, node->own[k]);
    if (node->has_curve)
        slots_add(compiler, &world->awaited, node->slots);
    if (node->common[NODE_BODY] && node->body) {
        Fields keys = node->common[NODE_BODY]->fields;
        Step *step = add_reader(compiler, &BODY_STEP, node, simulation->bodies.count);
        step_writes(compiler, step, node->origin, 3);
        step_writes(compiler, step, node->orientation, ORIENTATION_SLOTS);
        step_writes(compiler, step, node->body, BODY_SLOTS);
        slots_add(compiler, &step->awaited, node->placed_origin);
        slots_add(compiler, &step->awaited, node->placed_orientation);
        slots_add_field(compiler, &step->awaited, keys[BODY_VELOCITY]);
        slots_add_field(compiler, &step->awaited, keys[BODY_SPIN]);
    }
    PUSH(compiler->arena, simulation->bodies, (BodyLink){node, NULL, node->orientation});
}

/* The body that an end is on, which is a new anchor unless it is a body's or a free body's child's.
 */
static size_t bind_end(Compiler *compiler, Step *world, const size_t *body_of, const Node *joint,
                       const Field *end)
{
    slots_add_field(compiler, &world->awaited, end);
    for (const Node *node = end->node; node; node = node->parent)
        if (node->body || (node == end->node && node->common[NODE_BODY]))
            return body_of[node->index];
    BodyLink anchor = {joint, end,
                       end->node ? end->node->orientation : node_parent_frame(joint).basis};
    slots_add_field(compiler, &world->sampled, end);
    slots_add(compiler, &world->sampled, anchor.orientation);
    PUSH(compiler->arena, compiler->simulation->bodies, anchor);
    return compiler->simulation->bodies.count - 1;
}

static void bind_joint(Compiler *compiler, Step *world, const size_t *body_of, size_t index)
{
    Simulation *simulation = compiler->simulation;
    BoundJoint *joint = &simulation->joints.items[index];
    Node *node = joint->link.node;
    bool moves_something = false;
    for (int end = 0; end < 2; end++) {
        joint->bodies[end] = bind_end(compiler, world, body_of, node, joint->link.ends[end]);
        moves_something |= simulation->bodies.items[joint->bodies[end]].node->body != 0;
    }
    if (!moves_something)
        log_error(
            compiler->log, node->doc->place,
            "neither end of this joint is on a free body\ngive one of them 'body: {mass: 1}'");
    else if (joint->bodies[0] == joint->bodies[1])
        log_error(compiler->log, node->doc->place, "both ends of this joint are on one body");
    slots_add_field(compiler, &world->awaited, joint->link.pivot);
    slots_add_field(compiler, &world->awaited, joint->link.axis);
    slots_add(compiler, &world->awaited, node_parent_frame(node).basis);
    EACH (const Slot, slot, joint->link.controlling)
        slots_add(compiler, &world->sampled, *slot);
    Step *step = add_reader(compiler, &JOINT_STEP, node, index);
    step_writes(compiler, step, node->slots, JOINT_SLOTS);
    node->step = step;
}

void simulation_compile(Compiler *compiler)
{
    Simulation *simulation = compiler->simulation;
    Scene *scene = compiler->scene;
    if (!simulation)
        return;
    Step *world = compiler_step(compiler, &WORLD_STEP, NULL, "the simulation");
    world->data = simulation;
    world->simulates = scene->has_physics = true;
    simulation->step = world;
    size_t *body_of = NEW_ARRAY(compiler->arena, size_t, scene->nodes.count);
    EACH (Node *, node, scene->nodes) {
        body_of[(*node)->index] = simulation->bodies.count;
        if ((*node)->common[NODE_BODY] || (*node)->is_terrain)
            add_body(compiler, world, *node);
    }
    if (simulation->bodies.count > LIMIT_BODIES)
        log_error(compiler->log, simulation->bodies.items[LIMIT_BODIES].node->doc->place,
                  "too many bodies: the limit is %d", LIMIT_BODIES);
    else if (simulation->joints.count > LIMIT_JOINTS)
        log_error(compiler->log, simulation->joints.items[LIMIT_JOINTS].link.node->doc->place,
                  "too many joints: the limit is %d", LIMIT_JOINTS);
    else if (greatest(scene->duration,
                      timeline_time(scene->timeline, (double)scene->timeline.frames - 1)) >
             LIMIT_SIMULATED_SECONDS)
        log_error(compiler->log, compiler->top->place,
                  "this is too long to simulate: with bodies, the limit is %d s",
                  LIMIT_SIMULATED_SECONDS);
    for (size_t k = 0; k < simulation->joints.count && !log_failed(compiler->log); k++)
        bind_joint(compiler, world, body_of, k);
}

static void forbid_feedback(Compiler *compiler, Slot slot, Place place, const char *what)
{
    const Step *producer = compiler->scene->producers.items[slot];
    if (producer && producer->simulated)
        log_error(compiler->log, place,
                  "%s cannot depend on a free body\nto join on to a body, name the body, one of "
                  "its points, or one of its children",
                  what);
}

static void verify_body(Compiler *compiler, const BodyLink *link)
{
    const Node *node = link->node;
    Place place = node_place(node, link->anchor);
    const char *what = link->anchor ? "an anchor" : "a kinematic body or a ground";
    if (!node->body) {
        forbid_feedback(compiler, link->anchor ? link->anchor->slot : node->origin, place, what);
        forbid_feedback(compiler, link->orientation, place, what);
    }
    for (size_t k = 0; !link->anchor && k <= node->kind->properties.count; k++) {
        const Field *field = k ? node->own[k - 1] : node->common[NODE_SCALE];
        bool sizes = !k || node->kind->properties.items[k - 1].flags & SIZES_BODY;
        if (sizes && field_given(field) && scene_varies(compiler->scene, field->slot))
            log_error(compiler->log, field->doc->place,
                      "the size and shape of a body, or of terrain, cannot vary");
    }
}

void simulation_verify(Compiler *compiler)
{
    if (!compiler->simulation)
        return;
    EACH (const BodyLink, link, compiler->simulation->bodies)
        verify_body(compiler, link);
    EACH (const BoundJoint, joint, compiler->simulation->joints)
        EACH (const Slot, slot, joint->link.controlling)
            forbid_feedback(compiler, *slot, joint->link.node->doc->place,
                            "a joint's limits, spring and motor");
}
