#include "base/hash.h"
#include "image/png_file.h"
#include "nodes/kinds.h"

enum { FILE_NAME, ANCHOR, SMOOTH };

static const Property PROPERTIES[] = {
    [FILE_NAME] = {"file", PROP_WORD, NULL, "a PNG file", REQUIRED},
    [ANCHOR] = {"anchor", PROP_PAIR, NULL,
                "the point of it that is at its position, in pixels from its bottom-left corner; "
                "by default its centre"},
    [SMOOTH] = {"smooth", PROP_FLAG, "true", "false keeps its pixels square, for pixel art"},
};

/* Decoded once, however many nodes show it. */
static const Art *load(Compiler *compiler, const Doc *name)
{
    const char *path;
    const Text *file = compiler_file(compiler, name, &path);
    Art *art = file ? map_get(&compiler->tables, (uintptr_t)file, "") : NULL;
    if (art || !file || !compiler_has_room(compiler, name->place))
        return art;
    Arena *scratch = arena_child(compiler->arena);
    DeepImage deep;
    if (png_decode(scratch, file, path, &deep, compiler->log, name->place)) {
        art = NEW(compiler->arena, Art);
        *art = (Art){.image = image_from_deep(compiler->arena, deep),
                     .png = {.arena = compiler->arena},
                     .hash = hash_bytes(0, file->items, file->count)};
        /* Encoded again for SVG, so that no gamma chunk makes a browser show it otherwise. */
        Text encoded = {.arena = scratch};
        png_encode(art->image, true, image_area(art->image) <= 1 << 16, NULL, &encoded);
        text_bytes(&art->png, encoded.items, encoded.count);
        map_put(compiler->arena, &compiler->tables, (uintptr_t)file, "", art);
    }
    arena_free(scratch);
    return art;
}

static void compile(Compiler *compiler, Node *node)
{
    const Art *loaded =
        log_failed(compiler->log) ? NULL : load(compiler, node->own[FILE_NAME]->doc);
    if (!loaded)
        return;
    Art *art = arena_copy(compiler->arena, loaded, sizeof *loaded);
    art->smooth = node->own[SMOOTH]->choice;
    art->hash += art->smooth;
    node->data = art;
}

static void draw(const Drawing *drawing)
{
    const Art *art = drawing->node->data;
    const Field *anchor = drawing->node->own[ANCHOR];
    canvas_art(drawing->canvas, art,
               anchor ? pair_of(drawing->pose, anchor)
                      : (Vec2){art->image.width / 2.0, art->image.height / 2.0});
}

const Kind IMAGE_KIND = {
    .name = "image",
    .help = "A PNG picture, one unit to a pixel.",
    .properties = TABLE(PROPERTIES),
    .compile = compile,
    .draw = draw,
};
