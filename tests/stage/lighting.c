/* Lamps, neon, shadows, occlusion and beams, against their laws. */
#include "photo.h"

#include <stdio.h>
#include <string.h>

#define FLOOR_UNDER DARK "}" FROM_ABOVE MATT_FLOOR

static const skirl_vec3 origin = {0};

static float floor_under(const char *light) {
    photo picture;
    shoot(&picture, SKIRL_STAGE_DRAFT, FLOOR_UNDER "light Lamp { %s }", light);
    return green_at(&picture, origin);
}

static void intensity_1_shows_a_colour_nearly_as_it_is(void **state) {
    (void)state;
    float sunlit = floor_under("type: directional direction: [0, -1, 0]");
    assert_near(sunlit, 0.45, 0.05);
    assert_near(floor_under("type: point position: [0, 3, 0]"), sunlit, 0.01);
    assert_near(floor_under("type: directional direction: [1.732, -1, 0]"), sunlit / 2, 0.01);
}

static void physical_units_agree(void **state) {
    (void)state;
    /* 4 pi lumens are a candela, which gives a lux at 1 m. */
    float ten_lux = floor_under("type: directional direction: [0, -1, 0] lux: 10");
    assert_near(floor_under("type: point position: [0, 2, 0] lumens: 502.65"), ten_lux, 0.005);
    assert_near(floor_under("type: spot position: [0, 2, 0] direction: [0, -1, 0] angle: 120 "
                            "penumbra: 0 lumens: 125.66"),
                ten_lux, 0.005);
    assert_near(floor_under("type: directional direction: [0, -1, 0] lux: 100000"), 0.62, 0.05);
}

static void a_lamp_follows_the_inverse_square_and_cosine_laws(void **state) {
    (void)state;
    photo picture;
    shoot(&picture, SKIRL_STAGE_DRAFT,
          FLOOR_UNDER "light Lamp { type: point position: [0, 3, 0] }");
    for (int x = 1; x <= 5; x++) {
        double expected = green_at(&picture, origin) * pow(3 / hypot(x, 3), 3);
        assert_near(green_at(&picture, (skirl_vec3){(float)x, 0, 0}), expected, 0.04 * expected);
    }
}

static void light_ends_at_its_cone_and_its_range(void **state) {
    (void)state;
    static const char *const lamps[] = {"type: spot direction: [0, -1, 0] angle: 90 penumbra: 0.2",
                                        "type: point range: 4.243"};
    for (int i = 0; i < 2; i++) {
        photo picture;
        shoot(&picture, SKIRL_STAGE_DRAFT, FLOOR_UNDER "light Lamp { position: [0, 3, 0] %s }",
              lamps[i]);
        assert_true(green_at(&picture, (skirl_vec3){2.4F, 0, 0}) > 0.01F);
        assert_near(green_at(&picture, (skirl_vec3){3.2F, 0, 0}), 0, 0.0005);
    }
}

static void a_long_tube_lights_as_one_over_distance(void **state) {
    (void)state;
    for (int height = 1; height <= 2; height++) {
        photo picture;
        shoot(&picture, SKIRL_STAGE_DRAFT,
              FLOOR_UNDER "object Tube { geometry: box scale: [0.1, 0.1, 200] position: [0, %d, 0] "
                          "emissive: [0, 1, 0] }",
              height);
        /* It sends 0.1 watts a steradian from each metre, so a floor gets 0.2 cos / distance. */
        double expected = 0.5 / SKL_PI * 0.2 * height / (1 + height * height);
        assert_near(green_at(&picture, (skirl_vec3){1, 0, 0}), expected, 0.08 * expected);
    }
}

static void every_lamp_of_a_long_list_shines(void **state) {
    (void)state;
    enum { LAMPS = 70, COLUMNS = 10, LINE = 100 };
    char text[LINE * (LAMPS + 5)] = FLOOR_UNDER;
    skirl_vec3 spots[LAMPS];
    for (int i = 0; i < LAMPS; i++) {
        int row = i / COLUMNS;
        spots[i] = (skirl_vec3){(float)(i % COLUMNS) - 4.5F, 0, (float)row - 3};
        assert_true(
            snprintf(text + strlen(text), LINE,
                     "light L%d { type: point position: [%g, 0.3, %g] range: 0.6 intensity: 0.01 }",
                     i, spots[i].x, spots[i].z) < LINE);
    }
    photo picture;
    studio room = open_studio(text, SKIRL_STAGE_DRAFT, SKIRL_TIER_LOW);
    take_photo(&room, 0, &picture);
    close_studio(&room);
    for (int i = 0; i < LAMPS; i++) {
        assert_near(green_at(&picture, spots[i]), 0.27, 0.04);
    }
}

static void shadows_fall_where_the_rays_do(void **state) {
    (void)state;
    /* Each shines through the ball onto x = 2, at its own slant. */
    static const char *const lamps[] = {
        "type: directional direction: [1, -1, 0]",
        "type: spot position: [-2, 4, 0] direction: [1, -1, 0] angle: 70 intensity: 3",
        "type: point position: [-2, 4, 0] intensity: 3"};
    for (int i = 0; i < 3; i++) {
        photo picture;
        shoot(&picture, SKIRL_STAGE_QUICK,
              FLOOR_UNDER "object Ball { geometry: sphere position: [0, 2, 0] }"
                          "light Lamp { %s cast_shadows: true }",
              lamps[i]);
        assert_near(green_at(&picture, (skirl_vec3){2, 0, 0}), 0, 0.002);
        assert_true(green_at(&picture, (skirl_vec3){2, 0, 1.4F}) > 0.15F);
        assert_true(green_at(&picture, (skirl_vec3){2, 0, -1.4F}) > 0.15F);
    }
}

static void corners_get_less_ambient_light(void **state) {
    (void)state;
    photo picture;
    shoot(&picture, SKIRL_STAGE_QUICK,
          "light Off { intensity: 0 } environment { ambient_light: 1 bloom: 0 }" MATT_FLOOR
          "object Wall { geometry: box scale: [20, 4, 1] position: [0, 2, -0.5] " MATT "}"
          "camera Low { position: [0, 4, 6] look_at: [0, 0, 1] fov: 40 }");
    float open = green_at(&picture, (skirl_vec3){0, 0, 2.5F});
    assert_near(green_at(&picture, (skirl_vec3){0, 0, 1.8F}), open, 0.02 * open);
    assert_true(green_at(&picture, (skirl_vec3){0, 0, 0.15F}) < 0.8F * open);
}

/* The wall faces away from the sun, so only the sky and the floor light it. */
static void a_sunlit_floor_lends_its_colour_to_the_shade(void **state) {
    (void)state;
    photo picture;
    shoot(
        &picture, SKIRL_STAGE_DRAFT,
        "environment { ambient_light: 0.5 ambient_color: [1, 1, 1] }" FROM_FRONT
        "light Sun { type: directional position: [0, 10, -1] look_at: [0, 0, 0] }"
        "object Floor { geometry: plane position: [0, -2, 0] scale: [40, 1, 40] color: [1, 0, 0] }"
        "object Wall { geometry: box " MATT "}");
    skirl_vec3 shade = light_at(&picture, (skirl_vec3){0, 0, 0.5F});
    assert_true(shade.x > 1.4F * shade.y);
    assert_near(shade.y, shade.z, 0.005);
}

static void a_lamps_glow_in_the_air_falls_as_one_over_distance(void **state) {
    (void)state;
    photo picture;
    shoot(&picture, SKIRL_STAGE_QUICK,
          DARK "beams: 1 } camera Front { position: [0, 0, 100] look_at: [0, 0, 0] fov: 2 }"
               "light Lamp { type: point position: [0, 0, 0] intensity: 3 }");
    float near = green_at(&picture, (skirl_vec3){1, 0, 0});
    assert_true(near > 0.1F);
    assert_near(green_at(&picture, (skirl_vec3){2, 0, 0}), near / 2, 0.05 * near);
}

int test_lighting(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(intensity_1_shows_a_colour_nearly_as_it_is),
        cmocka_unit_test(physical_units_agree),
        cmocka_unit_test(a_lamp_follows_the_inverse_square_and_cosine_laws),
        cmocka_unit_test(light_ends_at_its_cone_and_its_range),
        cmocka_unit_test(a_long_tube_lights_as_one_over_distance),
        cmocka_unit_test(every_lamp_of_a_long_list_shines),
        cmocka_unit_test(shadows_fall_where_the_rays_do),
        cmocka_unit_test(corners_get_less_ambient_light),
        cmocka_unit_test(a_sunlit_floor_lends_its_colour_to_the_shade),
        cmocka_unit_test(a_lamps_glow_in_the_air_falls_as_one_over_distance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
