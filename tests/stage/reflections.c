/* Reflections of the screen, against the mirror law and Fresnel's. */
#include "photo.h"

#include "base/alloc.h"

/* With no mirror, so that the screen's own rays make every image. */
#define SHOOT(picture, quality, ...)                                                               \
    shoot_without(picture, quality, SKIRL_FEATURE_MIRROR, DARK "}" __VA_ARGS__)

#define SILVER "color: [1, 1, 1] metallic: 1 "
#define LOW_VIEW "camera Low { position: [0, 1, 7] look_at: [0, 0, 0] fov: 35 }"
#define FLOOR "object Floor { geometry: plane scale: [30, 1, 30] "
#define GREEN UNLIT "emissive: [0, 0.5, 0] "
#define BALL "object Ball { geometry: sphere scale: 0.6 position: [1, 1, 0] " GREEN "}"

static const skirl_vec3 ball = {1, 1, 0};

static void an_image_on_a_tilted_mirror_is_where_the_mirror_law_puts_it(void **state) {
    (void)state;
    static const double tilts[] = {0, 12, -12};
    for (size_t i = 0; i < SKL_COUNT(tilts); i++) {
        photo picture;
        SHOOT(&picture, SKIRL_STAGE_QUICK,
              LOW_VIEW BALL FLOOR SILVER "roughness: 0 rotation: [0, 0, %g] }", tilts[i]);
        float tilt = (float)(tilts[i] * SKL_PI / 180);
        skirl_vec3 normal = {-sinf(tilt), cosf(tilt), 0};
        skirl_vec3 behind = skl_add_scaled(ball, normal, -2 * skl_dot(ball, normal));
        blob image = measure_rows(&picture, HEIGHT / 2 - 4, HEIGHT);
        assert_near(image.centre.x, project(&picture, behind).x, 1);
        assert_near(image.centre.y, project(&picture, behind).y, 1.5);
        assert_near(green_at(&picture, behind), 0.5, 0.02);
    }
}

static void an_upright_mirror_shows_what_stands_beside_it(void **state) {
    (void)state;
    photo picture;
    SHOOT(&picture, SKIRL_STAGE_QUICK,
          LOW_VIEW BALL
          "object Wall { geometry: box position: [2.5, 0, 0] scale: [1, 9, 12] " SILVER
          "roughness: 0 }");
    assert_near(green_at(&picture, (skirl_vec3){3, 1, 0}), 0.5, 0.02);
    assert_near(green_at(&picture, (skirl_vec3){3, 0.3F, 0}), 0, 0.002);
}

static void water_reflects_by_fresnels_law(void **state) {
    (void)state;
    photo picture;
    SHOOT(&picture, SKIRL_STAGE_QUICK,
          "camera Low { position: [0, 1, 7] look_at: [0, 1, 0] fov: 70 }" FLOOR
          "color: [0, 0, 0] metallic: 0 roughness: 0 }"
          "object Wall { geometry: box position: [0, 5, -0.5] scale: [9, 10, 1] " GREEN "}");
    for (int step = 0; step < 3; step++) {
        skirl_vec3 spot = {0, 0, 2 + 1.25F * (float)step};
        double cosine = 1 / hypot(1, 7 - spot.z);
        double schlick = 0.04 + 0.96 * pow(1 - cosine, 5);
        assert_near(green_at(&picture, spot), 0.5 * schlick, 0.06 * schlick);
    }
}

static void a_rougher_floor_draws_out_a_longer_streak_of_the_same_light(void **state) {
    (void)state;
    blob images[3];
    for (int i = 0; i < 3; i++) {
        photo picture;
        SHOOT(&picture, SKIRL_STAGE_QUICK, LOW_VIEW BALL FLOOR SILVER "roughness: %g }", 0.125 * i);
        images[i] = measure_rows(&picture, HEIGHT / 2 - 4, HEIGHT);
        assert_near(images[i].sum, images[0].sum, 0.2 * images[0].sum);
    }
    assert_true(images[1].spread.y > images[0].spread.y);
    assert_true(images[2].spread.y > 1.5F * images[0].spread.y);
    assert_true(images[2].spread.y > 1.4F * images[2].spread.x);
}

/* The share of a post's image that has strayed from its middle, so far below its foot. */
static float strayed(const photo *picture, float metres) {
    return 1 - green_at(picture, (skirl_vec3){0, -metres, 0}) / 0.5F;
}

static void an_image_is_sharpest_where_its_thing_touches(void **state) {
    (void)state;
    photo picture;
    SHOOT(&picture, SKIRL_STAGE_FULL,
          "camera High { position: [0, 3, 5] look_at: [0, 0, 0] fov: 50 }" FLOOR SILVER
          "roughness: 0.3 }"
          "object Post { geometry: box position: [0, 1.5, -0.1] scale: [0.4, 3, 0.2] " GREEN "}");
    assert_true(strayed(&picture, 0.25F) < 0.15F);
    assert_true(strayed(&picture, 1.8F) > 0.3F);
}

static void a_ray_passes_behind_a_thin_thing(void **state) {
    (void)state;
    photo picture;
    SHOOT(&picture, SKIRL_STAGE_QUICK,
          LOW_VIEW FLOOR SILVER
          "roughness: 0 }"
          "object Ball { geometry: sphere scale: 0.6 position: [1, 1, -3] " GREEN "}"
          "object Rail { geometry: box position: [0, 0.7, 3.5] scale: [9, 0.06, 0.06] " UNLIT "}");
    assert_near(green_at(&picture, (skirl_vec3){1, -1, -3}), 0.5, 0.03);
}

static void the_sky_stands_in_for_what_is_off_the_screen(void **state) {
    (void)state;
    photo picture;
    shoot_without(&picture, SKIRL_STAGE_QUICK,
                  SKIRL_FEATURE_MIRROR | SKIRL_FEATURE_TRACED_OCCLUSION,
                  "light Off { intensity: 0 } environment { background: [0, 0.3, 0] "
                  "ambient_light: 0 bloom: 0 } camera Low { position: [0, 1, 7] "
                  "look_at: [0, 0, 0] fov: 35 }" FLOOR SILVER "roughness: 0 }");
    /* The first rows' rays end on the screen, and the last rows' leave it. */
    for (int y = HEIGHT / 2; y < HEIGHT; y += 4) {
        assert_near(pixel_light(&picture, WIDTH / 2, y).y, 0.3, 0.01);
    }
}

/* It lights the floor as a tube, which would add a highlight to its image. */
static void neon_is_reflected_once(void **state) {
    (void)state;
    static const uint32_t without[] = {SKIRL_FEATURE_MIRROR, SKIRL_FEATURE_REFLECTIONS};
    for (size_t i = 0; i < SKL_COUNT(without); i++) {
        photo picture;
        float sums[2];
        for (int lights = 0; lights < 2; lights++) {
            shoot_without(&picture, SKIRL_STAGE_QUICK, without[i],
                          DARK
                          "exposure: 0.1 }" LOW_VIEW FLOOR SILVER "roughness: 0.2 }"
                          "object Tube { geometry: box scale: [0.3, 0.3, 0.3] color: [0, 0, 0] "
                          "position: [1, 0.8, 0] emissive: [0, 4, 0] cast_light: %s }",
                          lights ? "true" : "false");
            sums[lights] = measure_rows(&picture, HEIGHT / 2, HEIGHT).sum;
        }
        assert_true(sums[0] > 5);
        assert_near(sums[1], sums[0], 0.05 * sums[0]);
    }
}

static void the_debug_view_shows_images_alone(void **state) {
    (void)state;
    photo picture;
    studio room = open_studio(DARK "}" LOW_VIEW BALL FLOOR "color: [0, 0, 0] roughness: 0 }",
                              SKIRL_STAGE_QUICK, SKIRL_TIER_ULTRA);
    assert_ok(room.world, skirl_stage_set_debug_view(room.stage, SKIRL_DEBUG_REFLECTIONS));
    take_photo(&room, 0, &picture);
    assert_near(green_at(&picture, (skirl_vec3){1, -1, 0}), 0.5, 0.02);
    assert_near(green_at(&picture, ball), 0, 0.002);

    assert_ok(room.world, skirl_stage_set_without(room.stage, SKIRL_FEATURE_MIRROR |
                                                                  SKIRL_FEATURE_REFLECTIONS));
    take_photo(&room, 0, &picture);
    assert_near(green_at(&picture, (skirl_vec3){1, -1, 0}), 0, 0.002);
    close_studio(&room);
}

int test_reflections(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_image_on_a_tilted_mirror_is_where_the_mirror_law_puts_it),
        cmocka_unit_test(an_upright_mirror_shows_what_stands_beside_it),
        cmocka_unit_test(water_reflects_by_fresnels_law),
        cmocka_unit_test(a_rougher_floor_draws_out_a_longer_streak_of_the_same_light),
        cmocka_unit_test(an_image_is_sharpest_where_its_thing_touches),
        cmocka_unit_test(a_ray_passes_behind_a_thin_thing),
        cmocka_unit_test(the_sky_stands_in_for_what_is_off_the_screen),
        cmocka_unit_test(neon_is_reflected_once),
        cmocka_unit_test(the_debug_view_shows_images_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
