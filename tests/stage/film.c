/* Anti-aliasing, bloom, tone mapping and dither. */
#include "photo.h"

#include "base/alloc.h"

#define WALL "object Wall { geometry: box scale: [9, 9, 1] " UNLIT

static const skirl_vec3 origin = {0};

/* How far a slanted edge strays from a straight line, in pixels, judged by each column's light. */
static double edge_error(skirl_stage_quality quality) {
    photo picture;
    shoot(&picture, quality,
          DARK "}" FROM_FRONT "group Slant { rotation: [0, 0, 2] " WALL
               "position: [0, -4.5, -0.5] emissive: [0, 0.2, 0] } }");
    double squares = 0;
    for (int x = 0; x < WIDTH; x++) {
        double expected = 0.5 * HEIGHT + (x + 0.5 - 0.5 * WIDTH) * tan(2 * SKL_PI / 180);
        int first = (int)(HEIGHT - expected) - 2;
        double height = HEIGHT - (first + 5);
        for (int y = first; y < first + 5; y++) {
            height += pixel_light(&picture, x, y).y / 0.2;
        }
        squares += pow(height - expected, 2);
    }
    return sqrt(squares / WIDTH);
}

/* For a nearly level edge, n samples are n levels, and rounding to them leaves an error of 0.29 /
 * n. */
static void edges_are_as_smooth_as_their_samples_allow(void **state) {
    (void)state;
    assert_near(edge_error(SKIRL_STAGE_DRAFT), 0.29, 0.03);
    assert_true(edge_error(SKIRL_STAGE_QUICK) < 0.29 / 4 * 1.3);
    assert_true(edge_error(SKIRL_STAGE_FULL) < 0.29 / 8 * 1.3);
}

static void neon_thinner_than_a_pixel_keeps_its_light_as_it_moves(void **state) {
    (void)state;
    for (int step = 0; step < 4; step++) {
        photo picture;
        shoot(&picture, SKIRL_STAGE_QUICK,
              DARK "}" FROM_FRONT "object Wire { geometry: box scale: [9, 0.002, 0.002] " UNLIT
                   "position: [0, %g, 0] emissive: [0, 1, 0] }",
              step * 0.0045);
        float pixels_thick = 0.5F * HEIGHT - project(&picture, (skirl_vec3){0, 0.002F, 0}).y;
        assert_near(measure_rows(&picture, 0, HEIGHT).sum / WIDTH, pixels_thick,
                    0.06 * pixels_thick);
    }
}

static void bright_light_blooms_evenly_and_dim_light_hardly(void **state) {
    (void)state;
    static const char scene[] =
        "light Off { intensity: 0 } environment { background: [0, 0, 0] ambient_light: 0 "
        "exposure: %g }" FROM_FRONT "object Bulb { geometry: sphere scale: 0.2 " UNLIT
        "emissive: [0, %g, 0] }";
    photo picture;
    shoot(&picture, SKIRL_STAGE_QUICK, scene, 1.0, 10.0);
    float near = green_at(&picture, (skirl_vec3){0.25F, 0, 0});
    float far = green_at(&picture, (skirl_vec3){0.6F, 0, 0});
    assert_true(far > 0.002F && near > 3 * far);
    blob halo = measure_rows(&picture, 0, HEIGHT);
    assert_near(halo.centre.x, 0.5 * WIDTH, 0.5);
    assert_near(halo.centre.y, 0.5 * HEIGHT, 0.5);

    /* Exposed to look as bright. */
    shoot(&picture, SKIRL_STAGE_QUICK, scene, 40.0, 0.25);
    assert_true(green_at(&picture, (skirl_vec3){0.25F, 0, 0}) < 0.15F * near);
}

static void neon_stays_saturated(void **state) {
    (void)state;
    for (int brightness = 2; brightness <= 6; brightness += 2) {
        photo picture;
        shoot(&picture, SKIRL_STAGE_DRAFT,
              DARK "}" FROM_FRONT WALL "emissive: [1, 0.01, 0.2] emissive_intensity: %d }",
              brightness);
        skirl_vec3 seen = light_at(&picture, origin);
        assert_true(seen.x > 0.85F);
        assert_true(seen.y < 0.12F * seen.x);
        assert_true(seen.z > seen.y && seen.z < 0.5F * seen.x);
    }
}

static void more_light_is_always_brighter_and_ends_white(void **state) {
    (void)state;
    static const double levels[] = {0.1, 0.5, 0.7, 1, 2, 5, 1.0e4};
    float last = 0;
    photo picture;
    for (size_t i = 0; i < SKL_COUNT(levels); i++) {
        shoot(&picture, SKIRL_STAGE_DRAFT,
              DARK "}" FROM_FRONT WALL "emissive: [0, 1, 0] emissive_intensity: %g }", levels[i]);
        assert_true(green_at(&picture, origin) > last);
        last = green_at(&picture, origin);
    }
    assert_near(light_at(&picture, origin).x, 1, 0.01);
}

static void dither_keeps_a_shade_between_two_codes(void **state) {
    (void)state;
    photo picture;
    shoot(&picture, SKIRL_STAGE_DRAFT, DARK "}" FROM_FRONT WALL "emissive: [0, %g, 0] }",
          pow((20.3 / 255 + 0.055) / 1.055, 2.4));
    double sum = 0;
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            assert_in_range(picture.pixels[y][x][1], 20, 21);
            sum += picture.pixels[y][x][1];
        }
    }
    assert_near(sum / (WIDTH * HEIGHT), 20.3, 0.05);
}

int test_film(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edges_are_as_smooth_as_their_samples_allow),
        cmocka_unit_test(neon_thinner_than_a_pixel_keeps_its_light_as_it_moves),
        cmocka_unit_test(bright_light_blooms_evenly_and_dim_light_hardly),
        cmocka_unit_test(neon_stays_saturated),
        cmocka_unit_test(more_light_is_always_brighter_and_ends_white),
        cmocka_unit_test(dither_keeps_a_shade_between_two_codes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
