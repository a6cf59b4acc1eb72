/* The sky, the air and the film, from a scene and from C. */
#include "photo.h"

#include "skirl/stage_environment.h"

#include <string.h>

#define YARD                                                                                       \
    "camera Low { position: [0, 1, 7] look_at: [0, 2, 0] fov: 50 }" MATT_FLOOR                     \
    "light Moon { type: directional direction: [0, -0.3, 1] intensity: 0.2 }"
#define NIGHT                                                                                      \
    "environment { skybox: night clouds: 0.5 moon: 3 city_glow: [0.1, 0.05, 0] "                   \
    "ambient_light: 0.2 fog_density: 0.02 fog_color: [0, 0, 0.1] exposure: 2 bloom: 0.5 "          \
    "vignette: 0.4 }"

static void c_can_say_what_a_scene_can(void **state) {
    (void)state;
    photo from_scene;
    shoot(&from_scene, SKIRL_STAGE_DRAFT, YARD NIGHT);

    skirl_environment_desc night = skirl_environment_defaults();
    night.city_glow = (skirl_color){0.1F, 0.05F, 0};
    assert_ok(NULL, skirl_environment_set_sky(&night, "night"));
    night.clouds = 0.5F;
    night.moon = 3;
    night.ambient_light = 0.2F;
    night.haze_density = 0.02F;
    night.haze_color = (skirl_color){0, 0, 0.1F};
    night.exposure = 2;
    night.bloom = 0.5F;
    night.vignette = 0.4F;
    photo plain;
    photo from_c;
    studio room = open_studio(YARD, SKIRL_STAGE_DRAFT, SKIRL_TIER_ULTRA);
    take_photo(&room, 0.1, &plain);
    assert_ok(room.world, skirl_stage_set_environment(room.stage, &night));
    take_photo(&room, 0.1, &from_c);
    assert_memory_equal(from_c.pixels, from_scene.pixels, sizeof from_c.pixels);
    assert_memory_not_equal(from_c.pixels, plain.pixels, sizeof from_c.pixels);

    assert_ok(room.world, skirl_stage_set_environment(room.stage, NULL));
    take_photo(&room, 0.1, &from_c);
    assert_memory_equal(from_c.pixels, plain.pixels, sizeof from_c.pixels);
    close_studio(&room);
}

static void a_stage_with_no_scene_has_a_sky(void **state) {
    (void)state;
    studio room = open_studio(YARD, SKIRL_STAGE_DRAFT, SKIRL_TIER_ULTRA);
    skirl_camera upward = {sizeof upward, .look_at = {0, 1, 0.01F}, .fov = 0.2F};
    assert_ok(room.world, skirl_stage_set_camera(room.stage, &upward));
    photo picture;
    skirl_environment_desc desc = skirl_environment_defaults();
    assert_ok(room.world, skirl_stage_render(room.stage, (uint8_t *)picture.pixels));
    assert_near(pixel_light(&picture, WIDTH / 2, HEIGHT / 2).z, desc.zenith.b, 0.002);

    desc.zenith = (skirl_color){0, 0.1F, 0};
    desc.exposure = 3;
    assert_ok(room.world, skirl_stage_set_environment(room.stage, &desc));
    assert_ok(room.world, skirl_stage_render(room.stage, (uint8_t *)picture.pixels));
    assert_near(pixel_light(&picture, WIDTH / 2, HEIGHT / 2).y, 0.3, 0.01);
    close_studio(&room);
}

static void a_bad_environment_is_refused_by_name(void **state) {
    (void)state;
    studio room = open_studio(YARD, SKIRL_STAGE_DRAFT, SKIRL_TIER_ULTRA);
    photo pictures[2];
    take_photo(&room, 0, &pictures[0]);
    skirl_environment_desc desc = skirl_environment_defaults();
    desc.ambient_light = 5;
    desc.vignette = 2;
    assert_int_equal(skirl_stage_set_environment(room.stage, &desc), SKIRL_ERROR_INVALID);
    assert_non_null(strstr(skirl_world_error(room.world)->message, "vignette"));
    desc.vignette = 0;
    desc.haze_color.g = NAN;
    assert_int_equal(skirl_stage_set_environment(room.stage, &desc), SKIRL_ERROR_INVALID);
    assert_non_null(strstr(skirl_world_error(room.world)->message, "haze_color"));
    assert_int_equal(skirl_environment_set_sky(&desc, NULL), SKIRL_ERROR_INVALID);
    assert_int_equal(skirl_environment_set_sky(NULL, "night"), SKIRL_ERROR_INVALID);
    take_photo(&room, 0, &pictures[1]);
    assert_memory_equal(pictures[0].pixels, pictures[1].pixels, sizeof pictures[0].pixels);
    close_studio(&room);
}

static void the_moon_hangs_where_its_light_comes_from(void **state) {
    (void)state;
    photo picture;
    shoot(&picture, SKIRL_STAGE_DRAFT,
          YARD "environment { background: [0, 0, 0] ambient_light: 0 moon: 4 }");
    static const skirl_vec3 moon = {0, 3000, -10000};
    /* Its radius is 4°, which is 730 m there. */
    static const skirl_vec3 ways[] = {{1, 0, 0}, {-1, 0, 0}, {0, -1, 0}};
    for (int i = 0; i < 3; i++) {
        float disc = green_at(&picture, skl_add_scaled(moon, ways[i], 450));
        float halo = green_at(&picture, skl_add_scaled(moon, ways[i], 1100));
        assert_true(disc > 0.4F && disc > 3 * halo);
        assert_true(halo > 2 * green_at(&picture, skl_add_scaled(moon, ways[i], 2800)));
    }
}

int test_environment(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(c_can_say_what_a_scene_can),
        cmocka_unit_test(a_stage_with_no_scene_has_a_sky),
        cmocka_unit_test(a_bad_environment_is_refused_by_name),
        cmocka_unit_test(the_moon_hangs_where_its_light_comes_from),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
