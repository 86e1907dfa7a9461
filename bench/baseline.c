/* The benchmark's pictures as a first program in cairo would make them: one thread, everything
 * drawn for each frame, and cairo's own PNG writer.
 *
 *     baseline mechanism|travelling|swarm|ticker FOLDER FRAMES */
#include <cairo.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 1920, HEIGHT = 1080, FPS = 60 };

static void use(cairo_t *cr, int red, int green, int blue)
{
    cairo_set_source_rgb(cr, red / 255.0, green / 255.0, blue / 255.0);
}

static void stroke_in_ink(cairo_t *cr, double width)
{
    use(cr, 0x1f, 0x24, 0x30);
    cairo_set_line_width(cr, width);
    cairo_stroke(cr);
}

static void label(cairo_t *cr, double x, double y, double size, const char *words)
{
    use(cr, 0x1f, 0x24, 0x30);
    cairo_set_font_size(cr, size);
    cairo_move_to(cr, x, HEIGHT - y);
    cairo_show_text(cr, words);
    cairo_new_path(cr);
}

static void arm(cairo_t *cr, double x, double y, double t, int index, double length, double width,
                double outline)
{
    const double turns[] = {50 * sin(3 * t + index) - 90, 60 * sin(4 * t + index)};
    cairo_save(cr);
    cairo_translate(cr, x, HEIGHT - y);
    for (int link = 0; link < 2; link++) {
        cairo_rotate(cr, -turns[link] * M_PI / 180);
        cairo_arc(cr, 0, 0, width / 2, M_PI_2, 3 * M_PI_2);
        cairo_arc(cr, length, 0, width / 2, -M_PI_2, M_PI_2);
        cairo_close_path(cr);
        use(cr, 0x97, 0xb7, 0xdb);
        cairo_fill_preserve(cr);
        stroke_in_ink(cr, outline);
        cairo_translate(cr, length, 0);
    }
    cairo_restore(cr);
}

static void ball(cairo_t *cr, double x, double y, double radius)
{
    cairo_pattern_t *light =
        cairo_pattern_create_radial(x - 0.35 * radius, y - 0.4 * radius, 0, x, y, radius);
    cairo_pattern_add_color_stop_rgb(light, 0, 0.877, 0.556, 0.556);
    cairo_pattern_add_color_stop_rgb(light, 0.42, 0.788, 0.235, 0.235);
    cairo_pattern_add_color_stop_rgb(light, 1, 0.536, 0.16, 0.16);
    cairo_set_source(cr, light);
    cairo_arc(cr, x, y, radius, 0, 2 * M_PI);
    cairo_fill_preserve(cr);
    stroke_in_ink(cr, 3);
    cairo_pattern_destroy(light);
}

static void mechanism(cairo_t *cr, double t)
{
    for (int k = 0; k < 44 + 26; k++) {
        cairo_move_to(cr, k < 44 ? 48 * k : -100, HEIGHT - (k < 44 ? -100 : 48 * (k - 44)));
        cairo_rel_line_to(cr, k < 44 ? 0 : 2300, k < 44 ? -1300 : 0);
    }
    use(cr, 0xdd, 0xe1, 0xe6);
    cairo_set_line_width(cr, 1);
    cairo_stroke(cr);
    for (int k = 0; k < 3; k++) {
        char words[32];
        snprintf(words, sizeof words, "Linkage number %d", k + 1);
        label(cr, 300 + 560 * k, 960, 36, words);
        arm(cr, 420 + 560 * k, 800, t, k, 150, 44, 3);
    }
    ball(cr, 300 + 500 * t, HEIGHT - 200, 90);
}

static void draw(cairo_t *cr, const char *workload, double t)
{
    use(cr, 255, 255, 255);
    cairo_paint(cr);
    cairo_select_font_face(cr, "DejaVu Sans", CAIRO_FONT_SLANT_NORMAL, CAIRO_FONT_WEIGHT_NORMAL);
    if (strcmp(workload, "swarm") == 0) {
        for (int k = 0; k < 1000; k++)
            arm(cr, 24 + 48 * (k % 40), 1070 - 43 * floor(k / 40.0), t, k, 17, 8, 1);
    } else if (strcmp(workload, "ticker") == 0) {
        for (int k = 0; k < 300; k++) {
            char words[32];
            snprintf(words, sizeof words, "v%d = %.2f", k, 50 + 50 * sin(t + k));
            label(cr, 20 + 190 * (k % 10), 1045 - 35 * floor(k / 10.0), 22, words);
        }
    } else {
        if (strcmp(workload, "travelling") == 0)
            cairo_translate(cr, -70 * t, 25 * t);
        mechanism(cr, t);
    }
}

int main(int argc, char **argv)
{
    if (argc != 4)
        return 2;
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, WIDTH, HEIGHT);
    cairo_status_t status = CAIRO_STATUS_SUCCESS;
    for (long frame = 0; frame < strtol(argv[3], NULL, 10) && !status; frame++) {
        char path[4096];
        cairo_t *cr = cairo_create(surface);
        draw(cr, argv[1], (double)frame / FPS);
        cairo_destroy(cr);
        snprintf(path, sizeof path, "%s/%s_%04ld.png", argv[2], argv[1], frame);
        status = cairo_surface_write_to_png(surface, path);
    }
    cairo_surface_destroy(surface);
    return status != CAIRO_STATUS_SUCCESS;
}
