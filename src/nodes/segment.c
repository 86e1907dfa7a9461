#include "nodes/bone.h"

enum { LENGTH, WIDTH, LIMITS, PINS };

static const Property PROPERTIES[] = {
    [LENGTH] = {"length", PROP_NUMBER, "100", "from its origin to its tip",
                NOT_NEGATIVE | SIZES_BODY},
    [WIDTH] = {"width", PROP_NUMBER, NULL, "by default 0.18 of its length",
               NOT_NEGATIVE | SIZES_BODY},
    [LIMITS] = {"limits", PROP_PAIR, NULL,
                "the least and greatest `rotation`, which is clamped between them"},
    [PINS] = {"pins", PROP_FLAG, "true", "draws a pin at each end"},
};

static const Output OUTPUTS[] = {{"tip", 0, true, "the far end, from which its children hang"}};

static double width_of(const Node *node, const Pose *pose)
{
    return number_or(pose, node->own[WIDTH], 0.18 * number_of(pose, node->own[LENGTH]));
}

static void declare(Compiler *compiler, Node *node)
{
    (void)compiler;
    node->mount = node->slots;
    node->limits = node->own[LIMITS];
}

static void run_tip(const Step *step, Pose *pose)
{
    const Node *node = step->node;
    put_vec3(pose, node->slots,
             vec3_step(node_origin(node, pose), vec3_at(pose, node->orientation),
                       number_of(pose, node->own[LENGTH])));
}

static void compile(Compiler *compiler, Node *node)
{
    static const StepType type = {.run = run_tip};
    Step *step = compiler_step(compiler, &type, node, "tip");
    slots_add_frame(compiler, &step->inputs, node);
    slots_add_field(compiler, &step->inputs, node->own[LENGTH]);
    step_writes(compiler, step, node->slots, 3);
}

static void verify(Compiler *compiler, const Node *node)
{
    fields_check_order(compiler, node->limits);
    if (node->body)
        field_forbid(compiler, node->limits,
                     "a free body is held by the limits of its hinge_joint");
}

static void draw(const Drawing *drawing)
{
    const Node *node = drawing->node;
    bone_draw(drawing->canvas, ORIGIN, (Vec3){number_of(drawing->pose, node->own[LENGTH]), 0, 0},
              width_of(node, drawing->pose), node->own[PINS]->choice, drawing_paint(drawing));
}

static Shape shape(const Node *node, const Pose *pose, Vec3 *centre)
{
    *centre = (Vec3){number_of(pose, node->own[LENGTH]) / 2, 0, 0};
    return (Shape){.kind = SHAPE_CAPSULE, .radius = width_of(node, pose) / 2, .half = *centre};
}

const Kind SEGMENT_KIND = {
    .name = "segment",
    .help = "A bone: a rounded bar along its +x. Its children hang from its tip.",
    .properties = TABLE(PROPERTIES),
    .outputs = TABLE(OUTPUTS),
    .slot_count = 3,
    .fill = SOLID_FILL,
    .declare = declare,
    .compile = compile,
    .verify = verify,
    .draw = draw,
    .shape = shape,
};
