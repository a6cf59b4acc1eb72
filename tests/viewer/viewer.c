/* skirl view, under Xvfb, with real keys and a real mouse. The tests share one viewer, since most
 * of its cost is its shaders. It is paused unless a test plays, so that no result depends on speed.
 */
#include "desk.h"

#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define SCENE "-my \"сцена\".holo"
#define SHOT(number) "shots/-my \"сцена\"-000" #number ".png"
#define TEXT_BYTES 2048
#define HASH_BYTES 17
#define TICK (1.0 / 60)

/* A wall fills the middle of the window. One metre in its plane is 36 pixels. */
#define SET                                                                                        \
    "environment { background: \"#101010\", ambient_light: 1, vignette: 0 }\n"                     \
    "camera C { position: [0, 0, 10], look_at: [0, 0, 0], fov: 28 }\n"                             \
    "light L { type: \"directional\", position: [0, 0, 9], intensity: 0.2 }\n"
#define WALL(color) "object Wall { geometry: \"box\", scale: [2, 2, 0.1], color: \"" color "\" }\n"
#define FOUNTAIN                                                                                   \
    "particles Fountain { position: [3, 1, 0], lifetime: 0.5, start_size: 0.05\n"                  \
    "  emission { rate: 200 } velocity { speed: [1, 2] } }\n"
#define FLARE                                                                                      \
    "particles flare { autoplay: false, lod: false, lifetime: 9, start_size: 1.5\n"                \
    "  start_color: \"#0f0\", emission { burst_count: 8 } velocity { speed: 0 } }\n"
#define POOL "object Pool { @fluid(particle_count: 300, whitewater: 0) scale: [3, 1, 1] }\n"
#define SHEET                                                                                      \
    "object Sheet { @cloth(resolution: 6, pin_edges: \"top\") geometry: \"plane\"\n"               \
    "  position: [0, 1, 0], scale: [1, 2.5, 1], color: \"#ff0\" }\n"

static const SDL_Rect middle = {150, 80, 20, 20};
static const SDL_Rect top_strip = {20, 10, 280, 30};
static desk_program viewer;

static double number(const char *key) {
    assert_true(json_is_number(json_object_get(viewer.line, key)));
    return json_number_value(json_object_get(viewer.line, key));
}

static const char *text(const char *key) {
    assert_true(json_is_string(json_object_get(viewer.line, key)));
    return json_string_value(json_object_get(viewer.line, key));
}

static double part_of(json_t *vector, size_t axis) {
    assert_int_equal(json_array_size(vector), 3);
    return json_number_value(json_array_get(vector, axis));
}

static double camera(const char *key, size_t axis) {
    return part_of(json_object_get(json_object_get(viewer.line, "camera"), key), axis);
}

static double place(size_t axis) {
    return part_of(json_object_get(viewer.line, "position"), axis);
}

static void act(const char *words, const char *event) {
    desk_do(words);
    program_await(&viewer, event);
}

/* Waits until it stands at that time, and gives the state's hash there. */
static void reach(const char *words, double time, char *hash) {
    desk_do(words);
    do {
        program_await(&viewer, "time");
    } while (fabs(number("time") - time) > 1e-9);
    if (hash) {
        SDL_strlcpy(hash, text("state_hash"), HASH_BYTES);
    }
}

static void save(const char *scene) {
    desk_write("next.holo", scene);
    assert_int_equal(rename("next.holo", SCENE), 0);
}

/* Paused at time 0, with the scene's camera and no overlay. */
static void show(const char *scene) {
    save(scene);
    if (viewer.pid) {
        program_await(&viewer, "reload");
    } else {
        viewer = program_start(WORDS("view", "--json", "--paused", "--size", "320x180", "--fps",
                                     "20", "--screenshots", "shots", "--", SCENE),
                               NULL);
        program_take_window(&viewer);
        act("key o", "overlay");
    }
    act("key r c 1", "tool");
    reach("key Home", 0, NULL);
}

static void assert_matches_sim(const char *seconds, const char *tier) {
    desk_program sim = program_start(WORDS("sim", "--json", "--backend", text("backend"), "--tier",
                                           tier, "--time", seconds, "--", SCENE),
                                     NULL);
    json_t *hash = json_object_get(program_await(&sim, NULL), "state_hash");
    assert_string_equal(text("state_hash"), json_string_value(hash));
    assert_int_equal(program_end(&sim), 0);
}

static void it_steps_and_scrubs_to_the_states_of_a_plain_run(void **state) {
    (void)state;
    show(SET WALL("#f00") FOUNTAIN);
    desk_await_least(middle, RED, 100);
    reach("key period period", 2 * TICK, NULL);
    reach("key Right Right comma comma", 2, NULL);
    assert_matches_sim("2", text("tier"));
    reach("key Left", 1, NULL);
    assert_matches_sim("1", text("tier"));

    /* The timeline's ten seconds run from x = 86 to 270. */
    act("key o", "overlay");
    reach("mousemove 100 140 mousedown 1 mousemove 178 100 mouseup 1", 5, NULL);
    assert_matches_sim("5", text("tier"));
    reach("mousemove 132 140 click 1", 2.5, NULL);
    assert_matches_sim("2.5", text("tier"));
    act("key o", "overlay");
}

/* A frame counts for a quarter of a second at most, so the clock cannot run ahead of the wall's. */
static void it_plays_pauses_and_slows_down(void **state) {
    (void)state;
    show(SET WALL("#f00") FOUNTAIN);
    act("key Down Down Down o", "overlay");
    assert_near(number("speed"), 0.125, 0);
    Uint64 start = SDL_GetTicks();
    act("mousemove 30 160 click 1", "play");
    do {
        act("key 1", "tool");
    } while (number("time") < 3 * TICK);
    act("key space", "pause");
    assert_true(json_is_true(json_object_get(viewer.line, "paused")));
    double paused_at = number("time");
    assert_true(paused_at <= 0.125 * (double)(SDL_GetTicks() - start) / 1000 + 2 * TICK);
    act("key Up Up Up o", "overlay");
    assert_near(number("speed"), 1, 0);
    assert_near(number("time"), paused_at, TICK);
}

static void a_tier_changes_the_paused_moment(void **state) {
    (void)state;
    show(SET FOUNTAIN);
    reach("key Right", 1, NULL);
    static const struct {
        const char *name;
        double particles;
    } tiers[] = {{"low", 20}, {"medium", 40}, {"high", 65}, {"ultra", 100}};
    for (size_t i = 0; i < SDL_arraysize(tiers); i++) {
        reach("key t", 1, NULL);
        assert_string_equal(text("tier"), tiers[i].name);
        assert_near(number("particles"), tiers[i].particles, 3);
    }
    reach("key t", 1, NULL);
}

static void the_camera_orbits_pans_zooms_flies_and_comes_back(void **state) {
    (void)state;
    show(SET WALL("#f00"));
    act("mousemove 100 90 mousedown 1 mousemove 130 90 mouseup 1", "camera");
    assert_near(camera("position", 0), -10 * sin(0.5), 0.01);
    assert_near(camera("position", 2), 10 * cos(0.5), 0.01);
    act("key c", "camera");
    assert_near(camera("position", 0), 0, 1e-6);

    act("mousemove 160 90 mousedown 2 mousemove 260 90 mouseup 2", "camera");
    desk_await_least((SDL_Rect){250, 80, 20, 20}, RED, 100);
    desk_await_most(middle, RED, 0);
    act("key f", "camera");
    assert_near(camera("look_at", 0), 0, 0.1);
    desk_await_least(middle, RED, 100);
    act("key c", "camera");

    act("click 4", "camera");
    assert_near(camera("position", 2), 8.7, 0.01);
    act("mousemove 160 90 mousedown 3 mousemove 160 60 mouseup 3", "camera");
    assert_near(camera("position", 2), 8.7, 0.01);
    assert_true(camera("look_at", 1) > 1);
    act("key c", "camera");
    act("key w", "camera");
    assert_true(camera("position", 2) < 10);
    assert_near(camera("position", 2) - camera("look_at", 2), 10, 0.01);
}

static void rewrite(int flags, const char *first, const char *rest, const struct timespec *times) {
    int file = open(SCENE, O_WRONLY | flags, S_IRUSR | S_IWUSR);
    assert_int_equal(write(file, first, strlen(first)), strlen(first));
    SDL_Delay(*rest ? 40 : 0); /* A slow editor, which the viewer catches half way. */
    assert_int_equal(write(file, rest, strlen(rest)), strlen(rest));
    assert_true(!times || futimens(file, times) == 0);
    close(file);
}

static void it_reloads_however_the_file_is_saved(void **state) {
    (void)state;
    show(SET WALL("#f00") FOUNTAIN);
    reach("key Right", 1, NULL);
    act("click 5", "camera");
    double distance = camera("position", 2);

    rewrite(0, SET WALL("#0f0") FOUNTAIN, "", NULL);
    desk_await_least(middle, GREEN, 100);
    struct stat before;
    assert_int_equal(stat(SCENE, &before), 0);
    rewrite(0, SET WALL("#00f") FOUNTAIN, "", (struct timespec[]){before.st_atim, before.st_mtim});
    desk_await_least(middle, BLUE, 100);
    rewrite(O_TRUNC, "", SET WALL("#f00") FOUNTAIN, NULL);
    desk_await_least(middle, RED, 100);
    rewrite(O_TRUNC, SET "object Wall { geo", "metry: \"box\", color: \"#0f0\" }" FOUNTAIN, NULL);
    desk_await_least(middle, GREEN, 100);
    assert_int_equal(unlink(SCENE), 0);
    rewrite(O_CREAT, "", SET WALL("#00f") FOUNTAIN, NULL);
    desk_await_least(middle, BLUE, 100);
    save(SET WALL("#f00") FOUNTAIN);
    save(SET WALL("#ff0") FOUNTAIN);
    desk_await_least(middle, YELLOW, 100);

    act("key 1", "tool");
    reach("key period comma", 1, NULL);
    assert_near(camera("position", 2), distance, 0);
    assert_matches_sim("1", text("tier"));
}

static void it_reloads_when_a_model_appears_or_its_material_changes(void **state) {
    (void)state;
    show(SET "object Wall { geometry: \"wall.obj\" }");
    desk_write("wall.mtl", "newmtl paint\nKd 0 1 0\n");
    desk_write("wall.obj", "mtllib wall.mtl\nusemtl paint\n"
                           "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 3 4\n");
    desk_await_least(middle, GREEN, 100);
    desk_write("wall.mtl", "newmtl paint\nKd 0 0 1.0\n");
    desk_await_least(middle, BLUE, 100);
    act("key 1", "tool");
}

static void a_bad_edit_shows_its_line_and_the_last_good_scene_goes_on(void **state) {
    (void)state;
    show(SET WALL("#0f0") FOUNTAIN);
    save(SET WALL("#f00") "particles Fountain { lifetime: -2 }\n");
    program_await(&viewer, "error");
    assert_int_equal(number("line"), 5);
    assert_contains(text("message"), "lifetime");
    assert_contains(program_errors(&viewer), SCENE ":5:");
    assert_contains(program_errors(&viewer), "particles Fountain { lifetime: -2 }");
    desk_await_least(top_strip, MAROON, 50);
    reach("key Right", 1, NULL);
    assert_true(number("particles") > 10);
    desk_await_least((SDL_Rect){150, 110, 20, 10}, GREEN, 100);

    save("");
    program_await(&viewer, "error");
    assert_contains(text("message"), "is empty");
    assert_int_equal(unlink(SCENE), 0);
    program_await(&viewer, "error");
    assert_contains(text("message"), "is gone");
    assert_true(number("particles") > 10);
    save(SET WALL("#00f"));
    desk_await_least(middle, BLUE, 100);
    desk_await_most(top_strip, MAROON, 0);
    program_await(&viewer, "reload");
}

static void a_save_while_playing_plays_from_the_start(void **state) {
    (void)state;
    show(SET WALL("#f00"));
    reach("key Right Right", 2, NULL);
    act("key space", "play");
    save(SET WALL("#0f0"));
    program_await(&viewer, "reload");
    assert_near(number("time"), 0, 0);
    assert_true(number("seconds") > 0);
    act("key space", "pause");
}

static void a_fired_effect_is_where_the_mouse_was_and_stays_on_the_timeline(void **state) {
    (void)state;
    const SDL_Rect spot = {197, 69, 6, 6};
    show(SET WALL("#f00") FLARE);
    do {
        act("key z", "tool");
    } while (strcmp(text("effect"), "flare") != 0);
    reach("key Right", 1, NULL);
    act("mousemove 192 72 click 1", "release");
    assert_near(place(0), 32.0 / 36, 0.05);
    assert_near(place(1), 0.5, 0.05);
    reach("key Right", 2, NULL);
    assert_int_equal(number("particles"), 8);
    desk_await_least(spot, GREEN, 30);

    reach("key Left comma", 1 - TICK, NULL);
    assert_int_equal(number("particles"), 0);
    reach("key Right", 2 - TICK, NULL);
    assert_int_equal(number("particles"), 8);
    save(SET WALL("#00f") FLARE);
    desk_await_least((SDL_Rect){130, 110, 10, 10}, BLUE, 100);
    desk_await_least(spot, GREEN, 30);
    reach("key r Right Right", 2, NULL);
    assert_int_equal(number("particles"), 0);
}

static void the_mouse_pulls_cloth_and_a_replay_is_the_same(void **state) {
    (void)state;
    const SDL_Rect aside = {195, 40, 15, 40};
    char pulled[HASH_BYTES];
    char again[HASH_BYTES];
    show(SET SHEET);
    desk_await_least((SDL_Rect){155, 70, 10, 20}, YELLOW, 100);
    desk_await_most(aside, YELLOW, 0);
    act("key 3 mousemove 170 90 mousedown 1", "pull");
    reach("key period", TICK, NULL);
    reach("mousemove 240 60 key Right", 1 + TICK, pulled);
    desk_await_least(aside, YELLOW, 15);
    act("mouseup 1", "release");
    reach("key Home", 0, NULL);
    desk_await_most(aside, YELLOW, 0);
    reach("key Right period", 1 + TICK, again);
    assert_string_equal(pulled, again);
    reach("key comma", 1, NULL); /* From a keyframe in which the cloth is held. */
    reach("key period", 1 + TICK, again);
    assert_string_equal(pulled, again);
}

static void the_mouse_stirs_fluid_and_a_replay_is_the_same(void **state) {
    (void)state;
    char calm[HASH_BYTES];
    char stirred[HASH_BYTES];
    char again[HASH_BYTES];
    show(SET POOL);
    reach("key period period", 2 * TICK, calm);
    reach("key Home 2", 0, NULL);
    act("mousemove 140 90 mousedown 1", "stir");
    assert_near(place(0), -20.0 / 36, 0.1);
    assert_near(place(2), 0.25, 0.35);
    act("mousemove 170 90 mouseup 1", "release");
    reach("key period period", 2 * TICK, stirred);
    assert_string_not_equal(stirred, calm);
    reach("key Home", 0, NULL);
    reach("key period period", 2 * TICK, again);
    assert_string_equal(again, stirred);
    reach("key r", 0, NULL);
    reach("key period period", 2 * TICK, again);
    assert_string_equal(again, calm);
}

static void the_overlay_has_stats_pass_times_and_help(void **state) {
    (void)state;
    const SDL_Rect values = {150, 26, 60, 80};
    show(SET);
    desk_await_most(values, WHITE, 0);
    act("key o", "overlay");
    desk_await_least(values, WHITE, 5);
    assert_true(json_number_value(
                    json_object_get(json_object_get(viewer.line, "passes"), "stage develop")) > 0);
    act("key Tab", "overlay");
    desk_await_most(values, WHITE, 0);
    act("key h", "overlay");
    desk_await_least(values, WHITE, 5);
    act("key Escape", "overlay");
    desk_await_most(values, WHITE, 0);
    act("key Tab o", "overlay");
}

static void keys_go_through_the_debug_views(void **state) {
    (void)state;
    show(SET "object Wall { geometry: \"box\", scale: [2, 2, 0.1], color: \"#f00\", "
             "emissive: \"#0f0\" }\n");
    act("key m", "debug_view");
    assert_string_equal(text("debug_view"), "albedo");
    desk_await_least(middle, RED, 100);
    act("key b", "debug_view");
    assert_string_equal(text("debug_view"), "none");
    act("key b", "debug_view");
    assert_string_not_equal(text("debug_view"), "none");
    act("key n", "debug_view");
    assert_string_equal(text("debug_view"), "none");
    desk_await_most(middle, RED, 0);
}

static void a_screenshot_never_overwrites_and_is_whole_or_absent(void **state) {
    (void)state;
    show(SET WALL("#00f"));
    act("key p", "screenshot");
    assert_string_equal(text("path"), SHOT(1));
    SDL_Surface *shot = SDL_LoadPNG(SHOT(1));
    assert_true(shot && shot->w == WINDOW_WIDTH && shot->h == WINDOW_HEIGHT);
    uint8_t rgb[3];
    assert_true(SDL_ReadSurfacePixel(shot, 160, 90, &rgb[0], &rgb[1], &rgb[2], NULL));
    assert_true(desk_is_color(rgb, BLUE));
    SDL_DestroySurface(shot);

    desk_write(SHOT(2), "mine");
    program_limit_files(&viewer, 100);
    act("key p", "error");
    program_limit_files(&viewer, 0);
    assert_contains(text("message"), "cannot write " SHOT(3));
    assert_contains(text("message"), "File too large");
    assert_int_not_equal(access(SHOT(3), F_OK), 0);
    assert_int_not_equal(access(SHOT(3) ".part", F_OK), 0);
    act("key F12", "screenshot");
    assert_string_equal(text("path"), SHOT(3));
    SDL_PathInfo mine;
    assert_true(SDL_GetPathInfo(SHOT(2), &mine) && mine.size == 4);
}

static void it_carries_on_when_hidden_or_resized_and_ends_on_ctrl_c(void **state) {
    (void)state;
    show(SET WALL("#f00"));
    act("search --name Skirl windowunmap", "hide");
    save(SET WALL("#0f0"));
    act("search --name Skirl windowmap", "show");
    desk_await_least(middle, GREEN, 100);
    act("search --name Skirl windowsize 480 200", "resize");
    desk_await_least((SDL_Rect){230, 90, 20, 20}, GREEN, 100);
    desk_await_most(middle, GREEN, 0);
    kill(viewer.pid, SIGINT);
    program_await(&viewer, "quit");
    assert_contains(program_errors(&viewer), "interrupted");
    assert_int_equal(program_end(&viewer), 0);
}

static void assert_cannot_start(const char *scene, const char *const *settings, const char *why) {
    desk_program program = program_start(WORDS("view", scene), settings);
    assert_int_equal(program_end(&program), 1);
    assert_contains(program_errors(&program), why);
}

static void it_says_why_it_cannot_start(void **state) {
    (void)state;
    desk_write("good.holo", SET);
    desk_write("bad.holo", SET "object {");
    assert_cannot_start("bad.holo", NULL, "bad.holo:4:8: error");
    assert_cannot_start("aerna", NULL, "did you mean 'arena'?");
    assert_cannot_start("good.holo", WORDS("DISPLAY"), "there is no display");
    assert_cannot_start("good.holo", WORDS("VK_ICD_FILENAMES=none", "VK_DRIVER_FILES=none"),
                        "found no adapter");
}

static void it_goes_on_from_a_snapshot_on_the_gpu_and_ends_with_its_window(void **state) {
    (void)state;
    save(SET WALL("#f00") FOUNTAIN);
    desk_program sim = program_start(
        WORDS("sim", "--backend", "gpu", "--time", "1", "--save", "at1", "--", SCENE), NULL);
    assert_int_equal(program_end(&sim), 0);
    viewer = program_start(WORDS("view", "--json", "--paused", "--size", "320x180", "--backend",
                                 "gpu", "--from", "at1", "--", SCENE),
                           NULL);
    program_take_window(&viewer);
    assert_near(number("time"), 1, 1e-9);
    reach("key Right", 2, NULL);
    reach("key Left", 1, NULL);
    assert_string_equal(text("backend"), "gpu");
    assert_matches_sim("1", "ultra");
    act("key o v", "quality");
    assert_string_equal(text("quality"), "quick");
    desk_await_least(middle, RED, 100);
    act("key v", "quality");
    act("key v", "settled");
    assert_string_equal(text("quality"), "live");
    desk_await_least(middle, RED, 100);
    act("key space", "play");
    desk_do("search --name Skirl windowclose");
    assert_int_equal(program_end(&viewer), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_says_why_it_cannot_start),
        cmocka_unit_test(it_steps_and_scrubs_to_the_states_of_a_plain_run),
        cmocka_unit_test(it_plays_pauses_and_slows_down),
        cmocka_unit_test(a_tier_changes_the_paused_moment),
        cmocka_unit_test(the_camera_orbits_pans_zooms_flies_and_comes_back),
        cmocka_unit_test(it_reloads_however_the_file_is_saved),
        cmocka_unit_test(it_reloads_when_a_model_appears_or_its_material_changes),
        cmocka_unit_test(a_bad_edit_shows_its_line_and_the_last_good_scene_goes_on),
        cmocka_unit_test(a_save_while_playing_plays_from_the_start),
        cmocka_unit_test(a_fired_effect_is_where_the_mouse_was_and_stays_on_the_timeline),
        cmocka_unit_test(the_mouse_pulls_cloth_and_a_replay_is_the_same),
        cmocka_unit_test(the_mouse_stirs_fluid_and_a_replay_is_the_same),
        cmocka_unit_test(the_overlay_has_stats_pass_times_and_help),
        cmocka_unit_test(keys_go_through_the_debug_views),
        cmocka_unit_test(a_screenshot_never_overwrites_and_is_whole_or_absent),
        cmocka_unit_test(it_carries_on_when_hidden_or_resized_and_ends_on_ctrl_c),
        TEST_ON_LONG_GPU(it_goes_on_from_a_snapshot_on_the_gpu_and_ends_with_its_window),
    };
    desk_open();
    int status = TEST_RUN(tests);
    desk_close();
    return status;
}
