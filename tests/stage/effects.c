/* The built-in effects, as a first scene shows them. */
#include "photo.h"

#define FIRE "object Fire @effect(name: \"fire\") {}"
#define CLOSE_UP "camera Near { position: [0, 0.6, 1.6] look_at: [0, 0.2, 0] fov: 30 }"

static void fire_fades_into_the_floor(void **state) {
    (void)state;
    photo picture;
    shoot(&picture, SKIRL_STAGE_DRAFT, DARK "exposure: 0.2 }" MATT_FLOOR CLOSE_UP FIRE);
    float peak = 0;
    float steepest = 0;
    for (int y = HEIGHT / 2; y + 1 < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            float red = pixel_light(&picture, x, y).x;
            peak = skl_max(peak, red);
            steepest = skl_max(steepest, red - pixel_light(&picture, x, y + 1).x);
        }
    }
    assert_true(peak > 0.2F);
    assert_near(steepest / peak, 0, 0.1); /* A pixel is 1 cm. */
}

static void fire_keeps_its_colour_against_a_white_wall(void **state) {
    (void)state;
    photo picture;
    shoot(&picture, SKIRL_STAGE_DRAFT,
          CLOSE_UP FIRE "object Wall { geometry: box position: [0, 0, -2] scale: [9, 9, 1] "
                        "color: white }");
    skirl_vec3 flame = light_at(&picture, (skirl_vec3){0, 0.35F, 0});
    assert_near(flame.z / flame.x, 0, 0.2);
}

static float smoke_cover(skirl_tier tier) {
    studio room = open_studio("environment { background: [0, 0.5, 0] bloom: 0 vignette: 0 }"
                              "camera Side { position: [0, 3, 9] look_at: [0, 3, 0] }"
                              "object Plume @effect(name: \"smoke\", color: black) {}",
                              SKIRL_STAGE_DRAFT, tier);
    photo picture;
    take_photo(&room, 0.1, &picture);
    close_studio(&room);
    return WIDTH * HEIGHT - measure_rows(&picture, 0, HEIGHT).sum / 0.5F;
}

static void smoke_hides_about_as_much_at_any_tier(void **state) {
    (void)state;
    float full = smoke_cover(SKIRL_TIER_ULTRA);
    assert_true(full > 200);
    for (skirl_tier tier = SKIRL_TIER_LOW; tier < SKIRL_TIER_ULTRA; tier++) {
        assert_near(smoke_cover(tier) / full, 1, 0.3);
    }
}

int test_effects(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fire_fades_into_the_floor),
        cmocka_unit_test(fire_keeps_its_colour_against_a_white_wall),
        cmocka_unit_test(smoke_hides_about_as_much_at_any_tier),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
