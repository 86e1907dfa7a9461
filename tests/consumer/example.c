#include <kinereel/kinereel.h>

#include <stdio.h>
#include <string.h>

int main(void)
{
    const char *text = "{params: {pace: 10}, duration: 1,"
                       " nodes: [{type: sphere, id: ball, position: [pace * t, 40], roll: true}]}";
    kinereel_load_options options = KINEREEL_LOAD_OPTIONS;
    options.params = (const char *[]){"pace=200"};
    options.param_count = 1;

    kinereel_log *log = kinereel_log_new();
    kinereel_scene *scene = NULL;
    kinereel_player *player = NULL;
    double x = 0;
    bool failed = kinereel_scene_parse(text, strlen(text), "ball", &options, &scene, log) ||
                  kinereel_player_new(scene, &player, log) ||
                  kinereel_player_seek(player, 0.25, log) ||
                  kinereel_player_read(player, "ball.x", &x, log) ||
                  kinereel_render(scene, "ball.svg", NULL, log);
    if (failed)
        fputs(kinereel_log_text(log), stderr);
    else
        printf("%g\n", x);
    kinereel_player_free(player);
    kinereel_scene_free(scene);
    kinereel_log_free(log);
    return failed;
}
