/* Bodies, and objects with meshes of their own. */
#include "photo.h"

#define WEIGHTLESS DARK "gravity: 0 }"
#define SUN_AT(place) "light Sun { type: directional position: [" place "] look_at: [0, 0, 0] }"
#define BALL "object Ball { geometry: sphere position: [-2, 2, 0] scale: 2 "
#define SLANTING_SUN WEIGHTLESS SUN_AT("-10, 10, 0") MATT_FLOOR FROM_ABOVE

static const skirl_vec3 in_shadow = {0, 0, 0};
static const skirl_vec3 in_sun = {3.5F, 0, 0};
static const skirl_vec3 on_top = {-2, 3, 0};

static void a_body_looks_and_casts_shadows_as_a_prop_does(void **state) {
    (void)state;
    photo prop;
    photo body;
    shoot(&prop, SKIRL_STAGE_QUICK, SLANTING_SUN BALL MATT "}");
    shoot(&body, SKIRL_STAGE_QUICK, SLANTING_SUN BALL MATT "@physics }");
    assert_true(green_at(&body, on_top) > 0.1 && green_at(&body, in_sun) > 0.1);
    assert_near(green_at(&body, on_top), green_at(&prop, on_top), 0.01);
    assert_near(green_at(&body, in_shadow), 0, 0.002);
    shoot(&body, SKIRL_STAGE_QUICK, SLANTING_SUN BALL MATT "cast_shadows: false @physics }");
    assert_near(green_at(&body, in_shadow), green_at(&body, in_sun), 0.01);
}

static void a_body_leaves_no_prop_where_it_started(void **state) {
    (void)state;
    photo picture;
    shoot(&picture, SKIRL_STAGE_DRAFT,
          WEIGHTLESS FROM_FRONT "object Ball { geometry: sphere scale: 0.5 " UNLIT
                                "emissive: [0, 0.5, 0] @physics(velocity: [10, 0, 0]) }");
    assert_near(green_at(&picture, (skirl_vec3){0, 0, 0}), 0, 0.002);
    assert_near(green_at(&picture, (skirl_vec3){1, 0, 0}), 0.5, 0.02);
}

static void light_comes_through_cloth_from_behind(void **state) {
    (void)state;
    const char *text = WEIGHTLESS SUN_AT("0, -10, 0.1") FROM_ABOVE
        "object Sheet { geometry: plane position: [-2, 0, 0] scale: [3, 1, 3] " MATT
        "@cloth(resolution: 4) }"
        "object Board { geometry: plane position: [2, 0, 0] scale: [3, 1, 3] " MATT "}";
    photo picture;
    shoot(&picture, SKIRL_STAGE_QUICK, "%s", text);
    assert_near(green_at(&picture, (skirl_vec3){2, 0, 0}), 0, 0.002);
    assert_near(green_at(&picture, (skirl_vec3){-2, 0, 0}), 0.17, 0.04);
}

static void jelly_dyes_its_shadow(void **state) {
    (void)state;
    photo picture;
    shoot(&picture, SKIRL_STAGE_QUICK,
          SLANTING_SUN BALL "color: [0.9, 0.1, 0.1] opacity: 0.4 @physics }");
    skirl_vec3 shadow = light_at(&picture, in_shadow);
    assert_true(shadow.x > 0.5F * light_at(&picture, in_sun).x);
    assert_true(shadow.y < 0.3F * shadow.x);
}

/* Beer and Lambert: each further thickness lets the same share through. */
static void jelly_dims_what_is_behind_it_by_its_depth(void **state) {
    (void)state;
    double greens[3];
    for (int i = 0; i < 3; i++) {
        photo picture;
        shoot(&picture, SKIRL_STAGE_DRAFT,
              WEIGHTLESS FROM_FRONT
              "object Wall { geometry: box position: [0, 0, -5] scale: [9, 9, 1] " UNLIT
              "emissive: [0.5, 0.5, 0.5] }"
              "object Jelly { geometry: box scale: [1, 1, %f] color: [1, 0.3, 0.3] opacity: 0.1 "
              "@physics }",
              1 + 0.5 * i);
        skirl_vec3 seen = light_at(&picture, (skirl_vec3){0, 0, 0});
        assert_near(seen.x, 0.47, 0.02);
        greens[i] = seen.y;
    }
    assert_true(greens[1] < 0.8 * greens[0]);
    assert_near(greens[2] / greens[1], greens[1] / greens[0], 0.03);
}

static void water_tints_a_body_by_its_depth(void **state) {
    (void)state;
    photo picture;
    shoot(&picture, SKIRL_STAGE_DRAFT,
          WEIGHTLESS FROM_ABOVE "object Pool { position: [0, -1, 0] scale: [6, 2, 3] "
                                "@fluid(particle_count: 2000 color: [0, 0, 0] "
                                "absorption_color: [1, 0.5, 0.5] absorption_distance: 1) }"
                                "template Sheet { geometry: plane " UNLIT
                                "emissive: [0.5, 0.5, 0.5] @cloth(resolution: 3) }"
                                "object High using Sheet { position: [-1, -0.5, 0] }"
                                "object Low using Sheet { position: [1, -1.5, 0] }");
    skirl_vec3 high = light_at(&picture, (skirl_vec3){-1, -0.5F, 0});
    skirl_vec3 low = light_at(&picture, (skirl_vec3){1, -1.5F, 0});
    assert_near(low.x, 0.49, 0.02);
    assert_near(low.y / high.y, 0.5, 0.05);
}

/* By Lambert's law, a slope of 45° shows √2 times the light of the level from a sun that it faces.
 * The ridge is 2 m high, so that sun's shadow ends 2 m past it. */
static void height_fields_and_meshes_are_lit_by_their_slopes_and_cast_shadows(void **state) {
    (void)state;
    static const char *const ramps[] = {
        "geometry { heights: [[0, 2], [0, 2]] } position: [-1, 0, 0] scale: [2, 1, 4]",
        "geometry { vertices: [[-2, 0, -2], [-2, 0, 2], [0, 2, 2], [0, 2, -2]] faces: [[0, 1, 2], "
        "[0, 2, 3]] }"};
    for (int i = 0; i < 2; i++) {
        photo picture;
        shoot(&picture, SKIRL_STAGE_QUICK, SLANTING_SUN "object Ramp @collidable { %s " MATT "}",
              ramps[i]);
        float level = green_at(&picture, in_sun);
        assert_near(green_at(&picture, (skirl_vec3){-1, 1, 0}) / level, sqrt(2), 0.05);
        assert_near(green_at(&picture, (skirl_vec3){1.6F, 0, 0}), 0, 0.002);
        assert_near(green_at(&picture, (skirl_vec3){2.4F, 0, 0}), level, 0.01);
    }
}

/* A low sun lights a level surface evenly. Beads would each have a bright side and a dark one. */
static void a_clear_liquids_drops_make_one_surface(void **state) {
    (void)state;
    photo picture;
    shoot(&picture, SKIRL_STAGE_DRAFT,
          DARK "gravity: 0 } " SUN_AT("10, 3, 0") FROM_ABOVE
          "object Pool { scale: [6, 1.2, 6] color: [0.5, 0.5, 0.5] opacity: 0.9 @grains(type: "
          "liquid count: 1000) }");
    for (int x = WIDTH / 2 - 20; x < WIDTH / 2 + 20; x++) {
        float here = pixel_light(&picture, x, HEIGHT / 2).y;
        assert_true(here > 0.05F);
        assert_near(pixel_light(&picture, x + 1, HEIGHT / 2).y / here, 1, 0.06);
    }
}

int test_bodies(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_looks_and_casts_shadows_as_a_prop_does),
        cmocka_unit_test(a_body_leaves_no_prop_where_it_started),
        cmocka_unit_test(light_comes_through_cloth_from_behind),
        cmocka_unit_test(jelly_dyes_its_shadow),
        cmocka_unit_test(jelly_dims_what_is_behind_it_by_its_depth),
        cmocka_unit_test(a_clear_liquids_drops_make_one_surface),
        cmocka_unit_test(water_tints_a_body_by_its_depth),
        cmocka_unit_test(height_fields_and_meshes_are_lit_by_their_slopes_and_cast_shadows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
