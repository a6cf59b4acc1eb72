/* Motion vectors, against what geometry says of them. */
#include "reel.h"

#include <stdio.h>

#define FRAME_RATE_HZ 24.0 /* Frames then fall between ticks, and span several. */

static exposure picture;

static studio open_view(const char *text, skirl_debug_view view) {
    skirl_stage_desc desc = reel_desc(SKIRL_STAGE_LIVE);
    desc.debug_view = view;
    return open_reel(text, desc);
}

static void film_motion(const char *text, int last_frame) {
    studio room = open_view(text, SKIRL_DEBUG_MOTION);
    roll(&room, FRAME_RATE_HZ, last_frame - 1, last_frame, &picture);
    close_studio(&room);
}

static void assert_motion(int x, int y, double right, double down, double tolerance) {
    assert_near(motion_at(&picture, x, y).x, right, tolerance);
    assert_near(motion_at(&picture, x, y).y, down, tolerance);
}

static void a_tracking_camera_moves_the_near_and_not_the_sky(void **state) {
    (void)state;
    film_motion(EVEN_LIGHT "} camera Dolly { position: [0, 0, 50] rotation: [0, 0, 0] fov: 2 "
                           "velocity: [1.2, 0, 0] }"
                           "object Far { geometry: box position: [0, 0.5, -0.25] scale: 0.5 }"
                           "object Near { geometry: box position: [0, -0.25, 24.9] scale: 0.2 }",
                1);
    assert_motion(78, 19, -0.05 * PIXELS_A_METRE, 0, 0.03);
    assert_motion(75, 71, -0.1 * PIXELS_A_METRE, 0, 0.03);
    assert_motion(10, 10, 0, 0, 0.001);
}

static void a_turning_camera_moves_the_sky(void **state) {
    (void)state;
    film_motion(EVEN_LIGHT "} camera Pan { position: [0, 0, 0] fov: 90 @keyframes(keys: ["
                           "{ time: 0, rotation: [0, 0, 0] }, "
                           "{ time: 1, rotation: [0, 96, 0], ease: linear }]) }",
                1);
    double focus = HEIGHT / 2.0;
    for (int x = 20; x < WIDTH; x += 40) {
        double aside = x + 0.5 - WIDTH / 2.0;
        double before = focus * tan(atan(aside / focus) - 4 * SKL_PI / 180);
        assert_near(motion_at(&picture, x, HEIGHT / 2).x, aside - before, 0.06);
    }
}

/* It turns by 0.1 rad in a frame. */
static void assert_turns_and_slides(const char *keys) {
    char text[512];
    (void)snprintf(text, sizeof text,
                   EVEN_LIGHT "gravity: 0 }" FROM_FRONT "object Thing { geometry: box scale: 1.2 "
                              "position: [-0.1, 0, -0.6] velocity: [1.2, 0, 0] %s }",
                   keys);
    film_motion(text, 2);
    for (int i = 0; i < 4; i++) {
        int x = WIDTH / 2 + (i % 2 ? 20 : -20);
        int y = HEIGHT / 2 + (i / 2 ? 15 : -15);
        double right = x + 0.5 - WIDTH / 2.0;
        double down = y + 0.5 - HEIGHT / 2.0;
        assert_motion(x, y, 0.05 * PIXELS_A_METRE + right * (1 - cos(0.1)) + down * sin(0.1),
                      down * (1 - cos(0.1)) - right * sin(0.1), 0.04);
    }
}

static void a_prop_s_motion_is_its_slide_and_its_turn(void **state) {
    (void)state;
    assert_turns_and_slides("@keyframes(keys: [{ time: 0, rotation: [0, 0, 0] }, "
                            "{ time: 1, rotation: [0, 0, 137.51], ease: linear }])");
}

static void a_rigid_body_s_motion_is_its_slide_and_its_turn(void **state) {
    (void)state;
    assert_turns_and_slides("@physics(spin: [0, 0, 137.51])");
}

/* From 1/6 s to 1/4 s it falls by 0.170 m. Its last tick's speed would make that 0.198. */
static void assert_falls_freely(const char *keys) {
    char text[512];
    (void)snprintf(text, sizeof text, EVEN_LIGHT "}" FROM_FRONT "object Thing { %s }", keys);
    studio room = open_view(text, SKIRL_DEBUG_MOTION);
    roll(&room, 12, 2, 3, &picture);
    close_studio(&room);
    int covered = 0;
    for (int x = 0; x < WIDTH; x++) {
        if (motion_at(&picture, x, HEIGHT / 2).y != 0) {
            assert_motion(x, HEIGHT / 2, 0, 0.170 * PIXELS_A_METRE, 0.3);
            covered++;
        }
    }
    assert_true(covered >= 4);
}

#define ALOFT "position: [0, 0.3, 0] "

static void every_form_of_body_has_the_motion_of_its_fall(void **state) {
    (void)state;
    assert_falls_freely(ALOFT "geometry: plane scale: [0.8, 0.8, 1] "
                              "@cloth(resolution: 4, damping: 0, wind_response: 0)");
    if (!test_is_long()) {
        return; /* Each form has a pipeline of its own. */
    }
    assert_falls_freely(ALOFT "geometry: sphere scale: 0.5 @soft_body(damping: 0)");
    assert_falls_freely(ALOFT "geometry: sphere scale: 0.5 opacity: 0.5 @soft_body(damping: 0)");
    assert_falls_freely(ALOFT "geometry: box scale: 0.5 @physics @destructible");
    assert_falls_freely(ALOFT "geometry: box scale: 0.5 @grains(count: 200)");
    assert_falls_freely("position: [0, 0.8, 0] @rope(length: 1, radius: 0.06, damping: 0, "
                        "wind_response: 0)");
    assert_falls_freely("position: [0, 0.8, 0] @chain(length: 1, links: 3, radius: 0.15, "
                        "damping: 0, wind_response: 0)");
}

static bool is_covered(const exposure *depths, float x, float y) {
    return x >= 0 && y >= 0 && x < WIDTH && y < HEIGHT && depths->pixels[(int)y][(int)x].g > 0;
}

/* Each pixel of an agent must lead back to the agent, which its mean motion would not do. */
static void assert_limbs_are_followed(const char *text) {
    static exposure before;
    static exposure now;
    studio room = open_view(text, SKIRL_DEBUG_DEPTH);
    expose(&room, 1, &before);
    expose(&room, 1.1, &now);
    close_studio(&room);
    room = open_view(text, SKIRL_DEBUG_MOTION);
    roll(&room, 10, 10, 11, &picture);
    close_studio(&room);
    float pixels = 0;
    float followed = 0;
    float carried = 0;
    skl_vec2 sum = {0};
    for (int i = 0; i < 2 * WIDTH * HEIGHT; i++) {
        int x = i % WIDTH;
        int y = i / WIDTH % HEIGHT;
        skl_vec2 at = {(float)x + 0.5F, (float)y + 0.5F};
        if (is_covered(&now, at.x, at.y) && i < WIDTH * HEIGHT) {
            skl_vec2 motion = motion_at(&picture, x, y);
            sum = (skl_vec2){sum.x + motion.x, sum.y + motion.y};
            followed += (float)is_covered(&before, at.x - motion.x, at.y - motion.y);
            pixels++;
        } else if (is_covered(&now, at.x, at.y)) {
            carried += (float)is_covered(&before, at.x - sum.x / pixels, at.y - sum.y / pixels);
        }
    }
    assert_true(pixels > 100);
    assert_near(followed / pixels, 1, 0.08);
    assert_true(pixels - carried > 2 * (pixels - followed));
}

static void an_agent_s_limbs_have_their_own_motion(void **state) {
    (void)state;
    if (!test_is_long()) {
        skip();
    }
    assert_limbs_are_followed(
        EVEN_LIGHT "} camera Side { position: [1, 0.9, 50] look_at: [1, 0.9, 0] fov: 2.4 }"
                   "object Floor @collidable { geometry: plane scale: [40, 1, 40] visible: false }"
                   "object Walker { position: [0, 0.3, 0] scale: 0.01 "
                   "@crowd_sim(count: 1, goal: [100, 0, 0]) }");
    assert_limbs_are_followed(
        EVEN_LIGHT "} camera Above { position: [45, 20, 0] look_at: [1.2, 0, 0] fov: 1.5 }"
                   "object Bird { scale: 0.01 "
                   "@crowd_sim(mode: flock, count: 1, goal: [100, 0, 0]) }");
}

int test_motion(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tracking_camera_moves_the_near_and_not_the_sky),
        cmocka_unit_test(a_turning_camera_moves_the_sky),
        cmocka_unit_test(a_prop_s_motion_is_its_slide_and_its_turn),
        cmocka_unit_test(a_rigid_body_s_motion_is_its_slide_and_its_turn),
        cmocka_unit_test(every_form_of_body_has_the_motion_of_its_fall),
        cmocka_unit_test(an_agent_s_limbs_have_their_own_motion),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
