/* The cascades of the sun and the moon. */
#include "photo.h"

#include "base/alloc.h"

#define SUN "light Sun { type: directional direction: [1, -1, 0] intensity: 0.8 }"
#define GROUND DARK "} object Floor { geometry: plane scale: [2000, 1, 2000] " MATT "}"

/* Each slab is as much larger as it is farther, and its shadow lies straight ahead of the camera.
 */
#define SLABS                                                                                      \
    "object A { geometry: box position: [-1.5, 1.5, -4] scale: [1, 0.1, 2] }"                      \
    "object B { geometry: box position: [-4, 4, -12] scale: [3, 0.1, 6] }"                         \
    "object C { geometry: box position: [-12, 12, -40] scale: [8, 0.1, 30] }"                      \
    "camera C { position: [0, 6, 2] look_at: [0, 0, -10] fov: 60 }"

static void shadows_lie_near_and_far_at_every_tier(void **state) {
    (void)state;
    static const skirl_vec3 shadows[] = {{0, 0, -4}, {0, 0, -12}, {0, 0, -33}};
    for (skirl_tier tier = SKIRL_TIER_LOW; tier <= SKIRL_TIER_ULTRA; tier++) {
        studio room = open_studio(GROUND SUN SLABS, SKIRL_STAGE_LIVE, tier);
        assert_ok(room.world, skirl_stage_set_without(room.stage, SKIRL_FEATURE_BOUNCE));
        photo picture;
        take_photo(&room, 0, &picture);
        close_studio(&room);
        float lit = green_at(&picture, (skirl_vec3){3, 0, -4});
        assert_true(lit > 0.15F);
        for (size_t i = 0; i < SKL_COUNT(shadows); i++) {
            assert_near(green_at(&picture, shadows[i]), 0, 0.002);
        }
        /* Nor does the ground shade itself, in a cascade or where two meet. */
        for (int metres = 4; metres < 40; metres++) {
            skirl_vec3 beside = {0.4F * (float)metres + 1, 0, -(float)metres};
            assert_near(green_at(&picture, beside), lit, 0.1 * lit);
        }
    }
}

/* The camera slides by whole pixels, which are not whole texels. */
static void a_shadow_holds_still_while_the_camera_moves(void **state) {
    (void)state;
    enum { PIXELS = 7 };
    const double pixel_metres = 2 * 20 * tan(SKL_PI / 18) / HEIGHT;
    photo pictures[2];
    for (int i = 0; i < 2; i++) {
        double x = i * PIXELS * pixel_metres;
        shoot(&pictures[i], SKIRL_STAGE_QUICK,
              GROUND SUN "object Slab { geometry: box position: [-9, 9, 0] rotation: [0, 20, 0] "
                         "scale: [4, 0.1, 3] } camera C { position: [%.7f, 20, 0.001] look_at: "
                         "[%.7f, 0, 0] fov: 20 }",
              x, x);
    }
    int edge_pixels = 0;
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH - PIXELS; x++) {
            float light = pixel_light(&pictures[1], x, y).y;
            assert_near(pixel_light(&pictures[0], x + PIXELS, y).y, light, 0.01);
            edge_pixels += light > 0.04F && light < 0.16F;
        }
    }
    assert_true(edge_pixels > 20);
}

static void the_sun_and_the_moon_each_cast_a_shadow(void **state) {
    (void)state;
    photo picture;
    shoot(&picture, SKIRL_STAGE_QUICK,
          GROUND FROM_ABOVE
          "light Sun { type: directional direction: [1, -1, 0] color: [1, 0, 0] intensity: 0.7 }"
          "light Moon { type: directional direction: [-1, -1, 0] color: [0, 1, 0] intensity: 0.7 }"
          "object Slab { geometry: box position: [0, 3, 0] scale: [2, 0.1, 2] }");
    skirl_vec3 sunless = light_at(&picture, (skirl_vec3){3, 0, 0});
    skirl_vec3 moonless = light_at(&picture, (skirl_vec3){-3, 0, 0});
    assert_true(sunless.x < 0.002F && sunless.y > 0.15F);
    assert_true(moonless.y < 0.002F && moonless.x > 0.15F);
}

/* In three seconds the camera leaves each of its finer cascades behind. */
static void kept_cascades_follow_the_camera_and_what_moves(void **state) {
    (void)state;
    studio room = open_studio(
        GROUND SUN "object Roof { geometry: box position: [31, 4, 0] scale: [2, 0.1, 2] }"
                   "object Kite { geometry: box position: [-7, 4, 0] scale: [2, 0.1, 2] "
                   "velocity: [10, 0, 0] }"
                   "camera C { fov: 40 @keyframes(keys: ["
                   "{time: 0, position: [0, 12, 6], look_at: [0, 0, 0]},"
                   "{time: 3, position: [30, 12, 6], look_at: [30, 0, 0]}]) }",
        SKIRL_STAGE_LIVE, SKIRL_TIER_LOW);
    photo picture;
    for (int frame = 0; frame <= 30; frame++) {
        take_photo(&room, frame / 10.0, &picture);
    }
    close_studio(&room);
    assert_near(green_at(&picture, (skirl_vec3){35, 0, 0}), 0, 0.01);
    assert_near(green_at(&picture, (skirl_vec3){27, 0, 0}), 0, 0.01);
    assert_true(green_at(&picture, (skirl_vec3){25, 0, 2}) > 0.15F);
    assert_true(green_at(&picture, (skirl_vec3){29.5F, 0, 2}) > 0.15F);
}

int test_shadows(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shadows_lie_near_and_far_at_every_tier),
        cmocka_unit_test(a_shadow_holds_still_while_the_camera_moves),
        cmocka_unit_test(the_sun_and_the_moon_each_cast_a_shadow),
        cmocka_unit_test(kept_cascades_follow_the_camera_and_what_moves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
