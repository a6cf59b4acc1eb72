/* One bounce of light, against form factors. */
#include "photo.h"

#define WHITE "color: [1, 1, 1] roughness: 1 metallic: 0 "
#define WALL_HEIGHT 2.0
#define WALL_HALF_WIDTH 3.0

/* The sun is level, so the floor has no light but the wall's. */
#define CORNER                                                                                     \
    DARK "} camera Front { position: [0, 4, 7] look_at: [0, 0.5, 0.5] fov: 38 }"                   \
         "object Floor { geometry: plane scale: [40, 1, 40] " WHITE "}"                            \
         "object Wall { geometry: box position: [0, 1, -0.25] scale: [6, 2, 0.5] roughness: 1 "
#define SUNLIT_CORNER                                                                              \
    CORNER "color: [0.6, 0.1, 0] } light Sun { type: directional direction: [0, 0, -1] "           \
           "cast_shadows: false }"

static const skirl_vec3 on_wall = {0, 1, 0};

/* From a spot on the floor to a rectangle that stands on it, opposite the middle of its foot. */
static double wall_form_factor(double gap) {
    double slant = hypot(gap, WALL_HEIGHT);
    return (atan(WALL_HALF_WIDTH / gap) - gap / slant * atan(WALL_HALF_WIDTH / slant)) / SKL_PI;
}

/* In a picture this small, the filter spans all of the first metre from the wall. */
static void assert_form_factors(skirl_stage_quality quality, double tolerance) {
    photo picture;
    shoot(&picture, quality, SUNLIT_CORNER);
    /* The wall has no blue, so that is its highlight, which does not bounce. */
    skirl_vec3 wall = light_at(&picture, on_wall);
    wall = skl_sub(wall, (skirl_vec3){wall.z, wall.z, wall.z});
    for (int step = 2; step <= 4; step++) {
        float gap = 0.6F * (float)step;
        skirl_vec3 floor = light_at(&picture, (skirl_vec3){0, 0, gap});
        double expected = wall_form_factor(gap);
        assert_near(floor.x / wall.x, expected, tolerance * expected);
        assert_near(floor.y / floor.x, wall.y / wall.x, 0.03);
    }
}

static void a_red_wall_tints_a_white_floor_by_its_form_factor(void **state) {
    (void)state;
    assert_form_factors(SKIRL_STAGE_QUICK, 0.15);
    assert_form_factors(SKIRL_STAGE_FULL, 0.06);
}

static void one_sample_of_the_bounce_is_smooth(void **state) {
    (void)state;
    photo picture;
    shoot(&picture, SKIRL_STAGE_QUICK, SUNLIT_CORNER);
    int y = (int)project(&picture, (skirl_vec3){0, 0, 1}).y;
    for (int x = WIDTH / 2 - 16; x < WIDTH / 2 + 16; x++) {
        float light = pixel_light(&picture, x, y).x;
        assert_near(pixel_light(&picture, x + 2, y).x, light, 0.05 * light);
    }
}

static void a_lamps_pool_lights_the_underside_of_a_bridge(void **state) {
    (void)state;
    static const char scene[] =
        DARK "} camera Low { position: [0, 1.25, 3] look_at: [0, 1.25, 0] fov: 90 }" MATT_FLOOR
             "object Deck { geometry: box position: [0, 2.6, 0] scale: [9, 0.2, 5] " WHITE "}"
             "light Lamp { type: spot position: [0, 2, 0] direction: [0, -1, 0] angle: 80 "
             "penumbra: 0.1 intensity: 0.4 }";
    static const skirl_vec3 underside = {0, 2.5F, 0};
    photo picture;
    shoot(&picture, SKIRL_STAGE_QUICK, scene);
    /* Rings of the pool, each with its own light and its form factor. */
    double expected = 0;
    for (int ring = 0; ring < 10; ring++) {
        double inner = pow(0.2 * ring, 2);
        double outer = pow(0.2 * (ring + 1), 2);
        expected += green_at(&picture, (skirl_vec3){0.2F * (float)ring + 0.1F, 0, 0}) *
                    (outer / (outer + 2.5 * 2.5) - inner / (inner + 2.5 * 2.5));
    }
    assert_near(green_at(&picture, underside), expected, 0.35 * expected);
    shoot_without(&picture, SKIRL_STAGE_QUICK, SKIRL_FEATURE_BOUNCE, scene);
    assert_near(green_at(&picture, underside), 0, 0.001);
}

/* Neon lights as a tube, so only a patterned glow is left for the bounce. */
static void a_glow_lights_the_floor_once(void **state) {
    (void)state;
    static const char scene[] = CORNER "color: [0, 0, 0] emissive: [0, 0.5, 0] %s }";
    static const skirl_vec3 spot = {0, 0, 1};
    photo picture;
    shoot_without(&picture, SKIRL_STAGE_QUICK, SKIRL_FEATURE_BOUNCE, scene, "");
    float as_tube = green_at(&picture, spot);
    shoot(&picture, SKIRL_STAGE_QUICK, scene, "");
    assert_near(green_at(&picture, spot), as_tube, 0.03 * as_tube);

    shoot(&picture, SKIRL_STAGE_QUICK, scene, "pattern: stripes pattern_size: 0.2");
    double expected = green_at(&picture, on_wall) * wall_form_factor(spot.z);
    assert_near(green_at(&picture, spot), expected, 0.3 * expected);
    shoot(&picture, SKIRL_STAGE_QUICK, scene,
          "pattern: stripes pattern_size: 0.2 cast_light: false");
    assert_near(green_at(&picture, spot), 0, 0.001);
}

static void the_debug_view_shows_the_light_that_arrives(void **state) {
    (void)state;
    photo picture;
    studio room = open_studio(SUNLIT_CORNER, SKIRL_STAGE_QUICK, SKIRL_TIER_ULTRA);
    take_photo(&room, 0, &picture);
    float shown = light_at(&picture, (skirl_vec3){0, 0, 1}).x;
    assert_ok(room.world, skirl_stage_set_debug_view(room.stage, SKIRL_DEBUG_BOUNCE));
    take_photo(&room, 0, &picture);
    close_studio(&room);
    assert_near(light_at(&picture, (skirl_vec3){0, 0, 1}).x, shown, 0.06 * shown);
    assert_near(light_at(&picture, on_wall).x, 0, 0.002);
}

int test_bounce(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_red_wall_tints_a_white_floor_by_its_form_factor),
        cmocka_unit_test(one_sample_of_the_bounce_is_smooth),
        cmocka_unit_test(a_lamps_pool_lights_the_underside_of_a_bridge),
        cmocka_unit_test(a_glow_lights_the_floor_once),
        cmocka_unit_test(the_debug_view_shows_the_light_that_arrives),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
