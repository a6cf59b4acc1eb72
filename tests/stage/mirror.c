/* The floor's reflection. */
#include "photo.h"

/* The floor is at y = 1. What stands over it is in the picture's upper half, and its image in the
 * lower. */
#define ON_SILVER                                                                                  \
    DARK "} camera Low { position: [0, 2, 7] look_at: [0, 1, 0] fov: 35 }"                         \
         "object Floor { geometry: box position: [0, 0.5, 0] scale: [30, 1, 30] "                  \
         "color: [1, 1, 1] metallic: 1 roughness: %g } %s"
#define GLOWING "geometry: sphere scale: 0.6 " UNLIT "emissive: [0, 0.5, 0] "
#define BALL "object Ball { position: [1, 2, 0] " GLOWING "}"

static blob assert_mirrored(skirl_stage_quality quality, double roughness, const char *thing) {
    photo picture;
    shoot(&picture, quality, ON_SILVER, roughness, thing);
    blob image = measure_rows(&picture, HEIGHT / 2, HEIGHT);
    skl_vec2 expected = project(&picture, (skirl_vec3){1, 0, 0});
    assert_near(image.centre.x, expected.x, 0.6);
    assert_near(image.centre.y, expected.y, 0.6 + 3 * roughness);
    /* Silver loses nothing, and the image is a little farther away. */
    assert_near(image.sum / measure_rows(&picture, 0, HEIGHT / 2).sum, 0.92, 0.12);
    return image;
}

static void an_image_is_where_the_mirror_law_puts_it(void **state) {
    (void)state;
    assert_mirrored(SKIRL_STAGE_QUICK, 0, BALL);
    assert_mirrored(SKIRL_STAGE_FULL, 0, BALL);
}

static void roughness_draws_an_image_out_toward_the_eye(void **state) {
    (void)state;
    blob sharp = assert_mirrored(SKIRL_STAGE_FULL, 0, BALL);
    blob rough = assert_mirrored(SKIRL_STAGE_FULL, 0.25, BALL);
    assert_true(rough.spread.y > 1.5F * sharp.spread.y);
    assert_true(rough.spread.y > 1.3F * rough.spread.x);
}

static void particles_are_reflected(void **state) {
    (void)state;
    assert_mirrored(
        SKIRL_STAGE_QUICK, 0,
        "particles Glow { position: [1, 2, 0] emission { burst_count: 1 } lifetime: 5 "
        "start_speed: 0 start_size: 1 start_color: [0, 0.4, 0] renderer { blend: additive } }");
}

static void nothing_under_the_floor_is_reflected(void **state) {
    (void)state;
    photo picture;
    shoot(&picture, SKIRL_STAGE_QUICK, ON_SILVER, 0.0,
          "object Sunk { position: [1, 0.5, 2] " GLOWING "}"
          "object Pile { geometry: box position: [0, 0, 0] scale: [1, 3, 0.1] " UNLIT
          "emissive: [0, 0.5, 0] }"
          "object Root { geometry: box position: [0, 0, 3] scale: [0.5, 2.1, 0.1] " UNLIT "}");
    assert_near(green_at(&picture, (skirl_vec3){1, 0.5F, 2}), 0, 0.002);
    assert_near(green_at(&picture, (skirl_vec3){0, 0.8F, 0}), 0.5, 0.03);
    assert_near(green_at(&picture, (skirl_vec3){0, 0.25F, 0}), 0, 0.002);
}

int test_mirror(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_image_is_where_the_mirror_law_puts_it),
        cmocka_unit_test(roughness_draws_an_image_out_toward_the_eye),
        cmocka_unit_test(particles_are_reflected),
        cmocka_unit_test(nothing_under_the_floor_is_reflected),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
