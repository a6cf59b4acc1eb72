/* What moves through a live picture leaves nothing behind. */
#include "reel.h"

#include "draw/view.h"
#include "stage/stage.h"

#include <stdio.h>

#define FRAMES 8
#define FRAME_RATE_HZ 60.0
#define BACKGROUND EVEN_LIGHT "gravity: 0 }" FROM_FRONT STRIPED_WALL

/* It comes from the left at 7.7 pixels a frame, and ends in the middle. */
#define SPARK(keys)                                                                                \
    BACKGROUND "particles Spark { position: [-1.2, 0, 0] burst_count: 1 lifetime: 9 lod: false "   \
               "direction: [1, 0, 0] speed: 9 start_color: [0.4, 0.4, 0.4] " keys " }"

static exposure picture, empty, truth, bare;

static bool takes_tiles;

/* A software adapter, or so few particles, would never take that path. */
static void choose_tiles(const studio *room) {
    const skl_drawing *drawing = room->world->drawing.state;
    skl_view *view = skl_handles_find(&drawing->views, room->stage->main.particles.id);
    skl_view_release_device(view);
    view->desc.path = SKIRL_PATH_TILES;
    assert_ok(room->world, skl_view_adopt_device(room->world, view));
}

static void run_live(const char *text, uint32_t without, exposure *result) {
    skirl_stage_desc desc = reel_desc(SKIRL_STAGE_LIVE);
    desc.without |= without;
    studio room = open_reel(text, desc);
    if (takes_tiles) {
        choose_tiles(&room);
    }
    roll(&room, FRAME_RATE_HZ, 0, FRAMES, result);
    close_studio(&room);
}

static void take_still(const char *text, skirl_stage_quality quality, exposure *result) {
    studio room = open_reel(text, reel_desc(quality));
    expose(&room, FRAMES / FRAME_RATE_HZ, result);
    close_studio(&room);
}

static void shoot_background(void) {
    static bool is_shot;
    if (!is_shot) {
        run_live(BACKGROUND, 0, &empty);
        take_still(BACKGROUND, SKIRL_STAGE_FULL, &bare);
        is_shot = true;
    }
}

/* Both are shares of the light that a full picture has of it. */
typedef struct flight {
    float kept, trail;
} flight;

static flight measure_flight(const char *text, uint32_t radius, uint32_t without) {
    const skl_uvec4 head = {WIDTH / 2 - radius, HEIGHT / 2 - radius, WIDTH / 2 + radius,
                            HEIGHT / 2 + radius};
    const skl_uvec4 wake = {0, head.y, head.x, head.w};
    shoot_background();
    take_still(text, SKIRL_STAGE_FULL, &truth);
    float light = compare(&truth, &bare, head).sum;
    assert_true(light > 1);
    assert_near(compare(&truth, &bare, wake).most, 0, 0.002);
    run_live(text, without, &picture);
    return (flight){compare(&picture, &empty, head).sum / light,
                    compare(&picture, &empty, wake).sum / light};
}

static void a_moving_spark_leaves_no_trail(void **state) {
    (void)state;
    const char *text = SPARK("start_size: 0.1 blend: additive look: spark intensity: 8");
    flight masked = measure_flight(text, 4, 0);
    assert_near(masked.trail, 0, 0.01);
    assert_near(masked.kept, 1, 0.05);
    flight plain = measure_flight(text, 4, SKIRL_FEATURE_REACTIVE);
    assert_true(plain.trail > 0.1);
    assert_true(plain.kept < 0.5);
}

/* It is too wide to be a ridge, so this is the mask's work alone. */
static void a_moving_glow_leaves_no_trail(void **state) {
    (void)state;
    const char *text = SPARK("start_size: 0.4 blend: additive look: disc");
    flight masked = measure_flight(text, 12, 0);
    assert_near(masked.trail, 0, 0.02);
    assert_near(masked.kept, 1, 0.05);
    flight plain = measure_flight(text, 12, SKIRL_FEATURE_REACTIVE);
    assert_true(plain.trail > 0.05);
}

static void a_mesh_particle_leaves_no_trail(void **state) {
    (void)state;
    if (!test_is_long()) {
        skip();
    }
    flight masked = measure_flight(SPARK("start_size: 0.1 mode: mesh intensity: 9"), 4, 0);
    assert_near(masked.trail, 0, 0.03);
    assert_near(masked.kept, 1, 0.25); /* It is five pixels wide, and has one sample for each. */
}

/* The picture is the dry one with this frame's rain, so the wall behind it stays smooth. */
static void rain_leaves_no_ghosts_and_keeps_its_brightness(void **state) {
    (void)state;
    if (!test_is_long()) {
        skip();
    }
    const char *text = BACKGROUND
        "particles Rain { position: [0, 1.2, 0] shape { type: box size: [3, 0.3, 1] } rate: 500 "
        "prewarm: 0.5 lifetime: 0.4 direction: [0.1, -1, 0] speed: 9 start_size: 0.03 mode: streak "
        "renderer { length_scale: 6 } blend: additive start_color: [0.2, 0.2, 0.2] }";
    shoot_background();
    take_still(text, SKIRL_STAGE_FULL, &truth);
    difference rain = compare(&truth, &bare, ALL_PIXELS);
    assert_true(rain.sum > 20);
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            truth.pixels[y][x].g += empty.pixels[y][x].g - bare.pixels[y][x].g;
        }
    }
    run_live(text, 0, &picture);
    assert_near(compare(&picture, &empty, ALL_PIXELS).sum / rain.sum, 1, 0.05);
    assert_near(compare(&picture, &truth, ALL_PIXELS).mean_size / rain.mean_size, 0, 0.2);
    run_live(text, SKIRL_FEATURE_REACTIVE, &picture);
    assert_true(compare(&picture, &truth, ALL_PIXELS).mean_size / rain.mean_size > 0.8);
}

static void tiles_leave_no_trail_either(void **state) {
    if (!test_is_long()) {
        skip();
    }
    shoot_background();
    takes_tiles = true;
    a_moving_spark_leaves_no_trail(state);
    a_moving_glow_leaves_no_trail(state);
    rain_leaves_no_ghosts_and_keeps_its_brightness(state);
    takes_tiles = false;
}

/* It is 41 pixels wide, comes at 3.9 a frame, and ends in the middle. Its own stripes show whether
 * its history has followed it. What it has just uncovered has few samples, but must have no bias.
 */
static void assert_leaves_no_trail(const char *keys) {
    char text[1024];
    (void)snprintf(text, sizeof text,
                   BACKGROUND "object Thing { position: [-0.6, 0, 0] velocity: [4.5, 0, 0] " STRIPED
                              "pattern_size: 0.2 emissive: [0, 0, 0] %s }",
                   keys);
    shoot_background();
    take_still(text, SKIRL_STAGE_FULL, &truth);
    run_live(text, 0, &picture);
    const skl_uvec4 face = {64, 29, 96, 61};
    const skl_uvec4 wake = {30, 29, 57, 61};
    assert_true(compare(&truth, &bare, face).mean_size > 0.1);
    assert_near(compare(&picture, &truth, face).mean_size, 0, 0.015);
    assert_near(compare(&picture, &truth, wake).mean_size, 0, 0.035);
    assert_near(compare(&picture, &truth, wake).sum / (27 * 32), 0, 0.006);
}

static void a_moving_prop_leaves_no_trail(void **state) {
    (void)state;
    if (!test_is_long()) {
        skip();
    }
    assert_leaves_no_trail("geometry: box scale: 0.8");
}

static void a_rigid_body_leaves_no_trail(void **state) {
    (void)state;
    assert_leaves_no_trail("geometry: box scale: 0.8 @physics");
}

static void cloth_leaves_no_trail(void **state) {
    (void)state;
    if (!test_is_long()) {
        skip();
    }
    assert_leaves_no_trail("geometry: plane scale: [0.8, 0.8, 1] "
                           "@cloth(resolution: 4, damping: 0, wind_response: 0)");
}

int test_ghosts(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_moving_spark_leaves_no_trail),
        cmocka_unit_test(a_moving_glow_leaves_no_trail),
        cmocka_unit_test(a_mesh_particle_leaves_no_trail),
        cmocka_unit_test(rain_leaves_no_ghosts_and_keeps_its_brightness),
        cmocka_unit_test(tiles_leave_no_trail_either),
        cmocka_unit_test(a_moving_prop_leaves_no_trail),
        cmocka_unit_test(a_rigid_body_leaves_no_trail),
        cmocka_unit_test(cloth_leaves_no_trail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
