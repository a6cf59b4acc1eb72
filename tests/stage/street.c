/* The built-in street, and the patterns that it is dressed in. */
#include "photo.h"

#include "base/maths.h"

#define PANELS 10
#define PANEL_PIXELS (WIDTH / PANELS)

/* Side by side, filling the picture, in an even light. */
static void shoot_panels(photo *picture, double pattern_size) {
    shoot(picture, SKIRL_STAGE_DRAFT,
          DARK "ambient_light: 1 ambient_color: [1, 1, 1] }"
               "camera { position: [0, 0, 500] look_at: [0, 0, 0] fov: 0.5157 }"
               "object Panel { instances { count: 10 spacing: [0.8, 0, 0] origin: [-3.6, 0, 0] }"
               "  scale: [0.8, 40, 0.1] " MATT "pattern_size: %g pattern: nth($index, 'brickwork',"
               "  'stonework', 'slates', 'paving', 'cobbles', 'stucco', 'tarmac', 'marking',"
               "  'foliage', 'water') }",
          pattern_size);
}

/* The mean step from a pixel of a panel to the next below, over their mean light. */
static double unevenness(const photo *picture, int panel) {
    double steps = 0;
    double sum = 0;
    for (int y = 1; y < HEIGHT; y++) {
        for (int x = panel * PANEL_PIXELS + 2; x < (panel + 1) * PANEL_PIXELS - 2; x++) {
            sum += pixel_light(picture, x, y).y;
            steps += fabs(pixel_light(picture, x, y).y - (double)pixel_light(picture, x, y - 1).y);
        }
    }
    assert_true(sum > 0);
    return steps / sum;
}

static void patterns_fade_where_pixels_cannot_show_them(void **state) {
    (void)state;
    photo near;
    photo far;
    shoot_panels(&near, 4);
    shoot_panels(&far, 0.002);
    for (int panel = 0; panel < PANELS; panel++) {
        assert_true(unevenness(&far, panel) < 0.02);
        /* Water changes only the normals, which this light hardly shows. */
        assert_true(panel == PANELS - 1 || unevenness(&near, panel) > unevenness(&far, panel));
    }
}

#define GLOBE_SPACING 1.3 /* Metres, as rooms.wgsl has them. */
#define GLOBE_DEPTH 1.21

/* Where the row of globes seems to be on the glass, in spacings. */
static double globes_seen_at(double slant) {
    photo picture;
    shoot(&picture, SKIRL_STAGE_DRAFT,
          DARK "} camera { position: [%g, 0, 200] look_at: [0, 0, 0] fov: 0.8 }"
               "object Window { scale: [3.9, 2.4, 0.02] color: [0, 0, 0] pattern: shop"
               "  emissive: [0.1, 0.1, 0.1] }",
          -200 * slant);
    double metres = 1 / (double)(project(&picture, (skirl_vec3){1, 0, 0}).x - WIDTH / 2.0F);
    double cosines = 0;
    double sines = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        double angle = 2 * SKL_PI * (i % WIDTH + 0.5 - WIDTH / 2.0) * metres / GLOBE_SPACING;
        bool is_globe = pixel_light(&picture, i % WIDTH, i / WIDTH).y > 0.35F;
        cosines += is_globe * cos(angle);
        sines += is_globe * sin(angle);
    }
    assert_true(hypot(cosines, sines) > 20);
    return atan2(sines, cosines) / (2 * SKL_PI);
}

static void a_room_shifts_behind_its_window_as_its_depth_says(void **state) {
    (void)state;
    double spacings = remainder(globes_seen_at(-0.15) - globes_seen_at(0.15), 1);
    assert_near(spacings * GLOBE_SPACING, 0.3 * GLOBE_DEPTH, 0.05);
}

static void the_street_is_a_night_scene_with_neon_and_lamps(void **state) {
    (void)state;
    if (!test_is_long()) {
        skip();
    }
    studio room =
        open_studio(skirl_builtin_scene_text("street"), SKIRL_STAGE_QUICK, SKIRL_TIER_LOW);
    photo picture;
    take_photo(&room, 2, &picture);
    skirl_stage_stats stats = {.size = sizeof stats};
    assert_ok(room.world, skirl_stage_get_stats(room.stage, &stats));
    assert_in_range(stats.lights, 1000, 1100);
    assert_true(stats.terrain_triangles > 0 && stats.drawn_instances < stats.instances);
    skirl_vec3 sky = pixel_light(&picture, WIDTH * 9 / 20, 4);
    skirl_vec3 hotel_sign = light_at(&picture, (skirl_vec3){-6.55F, 7.6F, -21.1F});
    skirl_vec3 lantern = light_at(&picture, (skirl_vec3){7.4F, 4.5F, -12});
    assert_true(sky.z > sky.x && sky.z < 0.15F);
    assert_true(hotel_sign.x > 0.25F && hotel_sign.x > 2 * hotel_sign.z);
    assert_true(lantern.x > 0.5F && lantern.x > lantern.z);
    assert_near(measure_rows(&picture, 0, HEIGHT).sum / (WIDTH * HEIGHT), 0.06, 0.045);
    close_studio(&room);
}

int test_street(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(patterns_fade_where_pixels_cannot_show_them),
        cmocka_unit_test(a_room_shifts_behind_its_window_as_its_depth_says),
        cmocka_unit_test(the_street_is_a_night_scene_with_neon_and_lamps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
