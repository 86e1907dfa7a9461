#include "output/raster.h"

#include "output/shortcuts.h"

#include <string.h>

enum { BAND_ROWS = 8 };

typedef ARRAY(uint64_t) Hashes;

/* The columns of a band of rows that may differ from the backdrop. */
typedef struct {
    int left, right;
} Smudge;

struct Raster {
    Arena *arena;
    Painter painter;
    Image image, backdrop, mean;
    uint16_t *sums;
    uint32_t background;
    Hashes previous, present; /* of the last two lists' items */
    Hashes kept;              /* of those in the backdrop; with none, it is the plain background */
    Smudge *smudges;
};

static int band_count(const Raster *raster)
{
    return (raster->image.height + BAND_ROWS - 1) / BAND_ROWS;
}

Raster *raster_new(Arena *arena, Vec2 size, Look look)
{
    Raster *raster = NEW(arena, Raster);
    raster->arena = arena;
    raster->image = image_new(arena, look_pixels(look, size.x), look_pixels(look, size.y));
    raster->smudges = NEW_ARRAY(arena, Smudge, (size_t)band_count(raster));
    Shortcuts *shortcuts = shortcuts_new(arena);
    raster->painter = (Painter){.arena = arena_child(arena),
                                .look = look,
                                .shortcut = shortcuts_draw,
                                .context = shortcuts};
    raster->painter.cr = paint_context(arena, paint_surface(raster->image));
    cairo_scale(raster->painter.cr, look.scale, look.scale);
    return raster;
}

static void smudge(Raster *raster, Box bounds)
{
    double scale = raster->painter.look.scale, width = raster->image.width,
           height = raster->image.height;
    int left = (int)clamp(bounds.low.x * scale - 2, 0, width),
        right = (int)clamp(bounds.high.x * scale + 3, 0, width);
    int top = (int)clamp(bounds.low.y * scale - 2, 0, height - 1),
        bottom = (int)clamp(bounds.high.y * scale + 2, 0, height - 1);
    for (Smudge *band = raster->smudges + top / BAND_ROWS;
         band <= raster->smudges + bottom / BAND_ROWS; band++)
        *band = band->left == band->right ? (Smudge){left, right}
                                          : (Smudge){left < band->left ? left : band->left,
                                                     right > band->right ? right : band->right};
}

static void wipe(Raster *raster)
{
    for (int band = 0; band < band_count(raster); band++) {
        Smudge span = raster->smudges[band];
        int top = band * BAND_ROWS;
        uint32_t *first = image_row(raster->image, top) + span.left;
        size_t count = (size_t)(span.right - span.left);
        for (size_t x = 0; !raster->kept.count && x < count; x++)
            first[x] = raster->background;
        for (int y = top + !raster->kept.count;
             count && y < top + BAND_ROWS && y < raster->image.height; y++)
            memcpy(image_row(raster->image, y) + span.left,
                   raster->kept.count ? image_row(raster->backdrop, y) + span.left : first,
                   count * sizeof *first);
        raster->smudges[band] = (Smudge){0, 0};
    }
    cairo_surface_mark_dirty(cairo_get_target(raster->painter.cr));
}

static uint32_t pixel_of(Rgba colour)
{
    return (uint32_t)lround(colour.a * 255) << 24 |
           rgba_hex((Rgba){colour.r * colour.a, colour.g * colour.a, colour.b * colour.a, 1});
}

static bool is_faded(const Item *item)
{
    const Group *group = item->group;
    while (group && group->opacity >= 1)
        group = group->parent;
    return group;
}

/* How many of the list's first items are also `other`'s. It never ends inside a faded group. */
static size_t shared_start(const Raster *raster, const DisplayList *list, const Hashes *other)
{
    size_t count = 0;
    while (count < other->count && count < list->items.count &&
           other->items[count] == raster->present.items[count])
        count++;
    while (count && count < list->items.count && is_faded(&list->items.items[count - 1]) &&
           is_faded(&list->items.items[count]))
        count--;
    return count;
}

static void keep_backdrop(Raster *raster, const DisplayList *list, size_t count)
{
    if (!raster->backdrop.pixels)
        raster->backdrop = image_new(raster->arena, raster->image.width, raster->image.height);
    RESERVE(raster->arena, raster->kept, count);
    paint_items(&raster->painter, list->items.items + raster->kept.count,
                count - raster->kept.count);
    cairo_surface_flush(cairo_get_target(raster->painter.cr));
    memcpy(raster->backdrop.pixels, raster->image.pixels,
           image_area(raster->image) * sizeof(uint32_t));
    memcpy(raster->kept.items, raster->present.items, count * sizeof(uint64_t));
    raster->kept.count = count;
}

static bool draw_one(Raster *raster, const DisplayList *list, Log *log)
{
    Hashes spare = raster->previous;
    raster->previous = raster->present;
    raster->present = spare;
    raster->present.count = 0;
    EACH (const Item, item, list->items)
        PUSH(raster->arena, raster->present, item_hash(item));
    uint32_t background = pixel_of(look_colour(raster->painter.look, list->background));
    size_t still =
        background == raster->background ? shared_start(raster, list, &raster->previous) : 0;
    bool lost =
        raster->kept.count && shared_start(raster, list, &raster->kept) < raster->kept.count;
    if (lost || background != raster->background) {
        raster->kept.count = 0;
        raster->background = background;
        smudge(raster, (Box){{0, 0}, {INFINITY, INFINITY}});
    }
    wipe(raster);
    arena_reset(raster->painter.arena);
    if (still > raster->kept.count + raster->kept.count / 4)
        keep_backdrop(raster, list, still);
    size_t kept = raster->kept.count;
    for (size_t k = kept; k < list->items.count; k++)
        smudge(raster, list->items.items[k].bounds);
    if (kept < list->items.count)
        paint_items(&raster->painter, list->items.items + kept, list->items.count - kept);
    cairo_surface_flush(cairo_get_target(raster->painter.cr));
    return paint_succeeded(cairo_status(raster->painter.cr), log);
}

Image raster_draw(Raster *raster, const DisplayList *lists, size_t count, Log *log)
{
    if (count == 1)
        return draw_one(raster, lists, log) ? raster->image : (Image){0};
    size_t samples = 4 * image_area(raster->image);
    if (!raster->sums) {
        raster->mean = image_new(raster->arena, raster->image.width, raster->image.height);
        raster->sums = NEW_ARRAY(raster->arena, uint16_t, samples);
    }
    uint16_t *restrict sums = memset(raster->sums, 0, samples * sizeof *sums);
    const unsigned char *bytes = (const unsigned char *)raster->image.pixels;
    for (size_t k = 0; k < count; k++) {
        if (!draw_one(raster, &lists[k], log))
            return (Image){0};
        for (size_t at = 0; at < samples; at++)
            sums[at] = (uint16_t)(sums[at] + bytes[at]);
    }
    unsigned char *mean = (unsigned char *)raster->mean.pixels;
    float share = 1.0F / (float)count;
    for (size_t at = 0; at < samples; at++)
        mean[at] = (unsigned char)((float)sums[at] * share +
                                   0.5F); // NOLINT(bugprone-incorrect-roundings): never negative
    return raster->mean;
}

Image raster_draw_plainly(Arena *arena, const DisplayList *list, Look look, Log *log)
{
    Image image =
        image_new(arena, look_pixels(look, list->size.x), look_pixels(look, list->size.y));
    Painter painter = {
        .cr = paint_context(arena, paint_surface(image)), .arena = arena, .look = look};
    paint_picture(&painter, list);
    cairo_surface_flush(cairo_get_target(painter.cr));
    return paint_succeeded(cairo_status(painter.cr), log) ? image : (Image){0};
}

const char *raster_library(void)
{
    return cairo_version_string();
}
