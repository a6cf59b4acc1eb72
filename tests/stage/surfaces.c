/* Shapes, patterns, glass and haze. */
#include "photo.h"

#include "base/alloc.h"

#define PI ((float)SKL_PI)

static const skirl_vec3 origin = {0};

static void each_shape_has_its_outline_and_faces_out(void **state) {
    (void)state;
    static const struct {
        const char *keys;
        float area;
    } shapes[] = {
        {"geometry: box scale: [2, 1, 1]", 2},
        {"geometry: sphere", PI / 4},
        {"geometry: cylinder scale: [1, 1.5, 1]", 1.5F},
        {"geometry: cone", 0.5F},
        {"geometry: capsule scale: [0.5, 1.5, 0.5]", 0.5F + PI / 16},
        {"geometry: torus rotation: [90, 0, 0]", PI * 3 / 16},
        {"geometry: plane rotation: [90, 0, 0]", 1},
        {"geometry: plane rotation: [-90, 0, 0]", 1},
        {"geometry: octahedron", 0.5F},
        {"geometry: icosahedron", 0.5854F},
    };
    for (size_t i = 0; i < SKL_COUNT(shapes); i++) {
        /* It glows green, and a lamp behind the camera lights it red. */
        photo picture;
        shoot(&picture, SKIRL_STAGE_DRAFT,
              DARK "}" FROM_FRONT "light Red { direction: [0, 0, -1] color: [1, 0, 0] }"
                   "object Shape { %s " MATT "emissive: [0, 0.25, 0] cast_light: false }",
              shapes[i].keys);
        float pixels_per_metre = project(&picture, (skirl_vec3){1, 0, 0}).x - 0.5F * WIDTH;
        float area = measure_rows(&picture, 0, HEIGHT).sum / 0.25F / powf(pixels_per_metre, 2);
        assert_near(area, shapes[i].area, 0.04 * shapes[i].area);
        assert_true(light_at(&picture, (skirl_vec3){0.1F, -0.34F, 0}).x > 0.15F);
    }
}

static void a_scene_with_no_light_is_well_exposed(void **state) {
    (void)state;
    photo picture;
    shoot(&picture, SKIRL_STAGE_DRAFT, FROM_ABOVE MATT_FLOOR);
    assert_near(green_at(&picture, origin), 0.45, 0.1);
}

static void the_background_is_the_colour_given(void **state) {
    (void)state;
    photo picture;
    shoot(&picture, SKIRL_STAGE_DRAFT,
          "environment { background: \"#204080\" } camera Wide { position: [0, 0, 5] look_at: [0, "
          "0, 0] fov: 90 }");
    static const uint8_t expected[4] = {0x20, 0x40, 0x80, 0xFF};
    for (int channel = 0; channel < 4; channel++) {
        assert_near(picture.pixels[10][10][channel], expected[channel], 1);
        assert_near(picture.pixels[HEIGHT - 1][10][channel], expected[channel], 1);
    }
}

static void glass_lets_through_what_its_opacity_leaves(void **state) {
    (void)state;
    photo picture;
    shoot(&picture, SKIRL_STAGE_DRAFT,
          DARK "}" FROM_FRONT "object Near { geometry: box " UNLIT
               "position: [0.4, 0, 2] opacity: 0.25 emissive: [0.4, 0, 0] }"
               "object Far { geometry: box " UNLIT "opacity: 0.5 emissive: [0, 0.8, 0] }");
    assert_near(green_at(&picture, (skirl_vec3){-0.3F, 0, 0}), 0.4, 0.01);
    skirl_vec3 both = light_at(&picture, (skirl_vec3){0.2F, 0, 0});
    assert_near(both.x, 0.1, 0.005);
    assert_near(both.y, 0.3, 0.01);
}

static void haze_follows_beers_law(void **state) {
    (void)state;
    for (int metres = 10; metres <= 40; metres += 30) {
        photo picture;
        shoot(&picture, SKIRL_STAGE_DRAFT,
              DARK "fog_density: 0.03 fog_color: [0.4, 0, 0] }" FROM_FRONT
                   "object Wall { geometry: box " UNLIT
                   "position: [0, 0, %g] emissive: [0, 0.5, 0] }",
              49.5 - metres);
        double clearness = exp(-0.03 * metres);
        assert_near(light_at(&picture, origin).x, 0.4 * (1 - clearness), 0.01);
        assert_near(green_at(&picture, origin), 0.5 * clearness, 0.01);
    }
}

static void haze_does_not_hide_a_scene_that_has_no_camera(void **state) {
    (void)state;
    photo picture;
    shoot(&picture, SKIRL_STAGE_DRAFT,
          DARK "fog_density: 0.03 } object Hill { geometry: sphere scale: 200 " UNLIT
               "emissive: [0, 0.5, 0] }");
    assert_true(green_at(&picture, origin) > 0.4F);
}

static void stripes_finer_than_a_pixel_average_out(void **state) {
    (void)state;
    static const char scene[] =
        DARK "}" FROM_FRONT "object Wall { geometry: box scale: [4, 4, 1] " UNLIT
             "emissive: [0, 0.4, 0] pattern: stripes pattern_size: %g }";
    const double sizes[] = {0.5, 0.003};
    const double contrasts[] = {0.4, 0};
    for (int i = 0; i < 2; i++) {
        photo picture;
        shoot(&picture, SKIRL_STAGE_DRAFT, scene, sizes[i]);
        skirl_range seen = {1, 0};
        for (int x = 0; x < WIDTH; x++) {
            float green = pixel_light(&picture, x, 30).y;
            seen = (skirl_range){skl_min(seen.min, green), skl_max(seen.max, green)};
        }
        assert_near(seen.max - seen.min, contrasts[i], 0.02);
        assert_near((seen.max + seen.min) / 2, 0.2, 0.01);
    }
}

int test_surfaces(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_shape_has_its_outline_and_faces_out),
        cmocka_unit_test(a_scene_with_no_light_is_well_exposed),
        cmocka_unit_test(the_background_is_the_colour_given),
        cmocka_unit_test(glass_lets_through_what_its_opacity_leaves),
        cmocka_unit_test(haze_follows_beers_law),
        cmocka_unit_test(haze_does_not_hide_a_scene_that_has_no_camera),
        cmocka_unit_test(stripes_finer_than_a_pixel_average_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
