/* A pool's picture against the laws of Fresnel, Snell, and Beer and Lambert. */
#include "base/random.h"
#include "fluid_pool.h"
#include "lamps.h"

/* The surface is drawn up to a third of a spacing above the particles' own level. */
#define LEVEL_ERROR (POOL_SPACING / 3)
#define STRAIGHT_DOWN 89.9

static test_block bed_at(float depth) {
    return (test_block){{0, -depth - 0.5F, 0}, {100, 1, 100}, WHITE};
}

static bool sees_the_top(const test_shot *shot, skirl_vec3 sight, float margin) {
    skirl_vec3 place = skl_add_scaled(shot->eye, sight, -shot->eye.y / sight.y);
    return sight.y < 0 && skl_max(fabsf(place.x), fabsf(place.z)) < POOL_SIDE / 2 - margin;
}

/* Over black, all its light is the sky's. Reflectance changes so fast toward grazing that 2% of it
 * is a tilt of a fifth of a degree. */
static double worst_mirror_error(test_pool *pool, double degrees) {
    pool->shot.set_light = white_sky;
    pool->shot.gives_color = false;
    pool_aim(pool, degrees, 4);
    test_picture picture = pool_take(pool);
    float margin = LEVEL_ERROR / (float)tan(degrees * SKL_PI / 180);
    double worst = 0;
    uint32_t seen = 0;
    for (uint32_t i = 0; i < picture.width * picture.height; i++) {
        skirl_vec3 sight = shot_sight(&pool->shot, i % picture.width, i / picture.width);
        if (sees_the_top(&pool->shot, sight, margin + 0.1F)) {
            double expected = reflectance(-sight.y, 1, WATER_INDEX);
            worst = fmax(worst, fabs(picture.pixels[i].g / expected - 1));
            seen++;
        }
    }
    assert_true(seen > 200);
    picture_free(picture);
    return worst;
}

static void a_calm_pool_mirrors_by_fresnels_law(void **state) {
    skirl_world_desc world = host_world_desc(test_backend(state));
    skirl_fluid_desc desc = pool_desc();
    test_pool pool = pool_open_in(&world, &desc);
    test_ticks(pool.world, 90); /* It rings for a moment as it takes its weight. */
    const double degrees[] = {6, 15, 35, 80};
    for (size_t i = 0; i < SKL_COUNT(degrees); i++) {
        assert_near(worst_mirror_error(&pool, degrees[i]), 0, 0.02);
    }
    pool_close(&pool);
}

/* As particles lie once a pool has been stirred: each anywhere in its own cube. */
static test_pool open_jumbled_pool(void) {
    enum { ACROSS = 20 };
    static skirl_vec3 positions[POOL_PARTICLES];
    for (uint32_t i = 0; i < POOL_PARTICLES; i++) {
        uint32_t row = i / ACROSS % ACROSS;
        uint32_t layer = i / (ACROSS * ACROSS);
        skirl_vec3 cube = {(float)(i % ACROSS), (float)layer, (float)row};
        skirl_vec3 within = {skl_random(i, 0), skl_random(i, 1), skl_random(i, 2)};
        skirl_vec3 corner = {-POOL_SIDE / 2, -POOL_DEPTH, -POOL_SIDE / 2};
        positions[i] = skl_add_scaled(corner, skl_add(cube, within), POOL_SPACING);
    }
    skirl_fluid_desc desc = pool_desc();
    desc.position = ORIGIN;
    desc.positions = positions;
    desc.spacing = POOL_SPACING;
    desc.boundary_min = (skirl_vec3){-POOL_SIDE / 2, -POOL_DEPTH, -POOL_SIDE / 2};
    desc.boundary_max = (skirl_vec3){POOL_SIDE / 2, POOL_DEPTH, POOL_SIDE / 2};
    return pool_open(&desc);
}

static void the_filter_leaves_no_trace_of_jumbled_particles(void **state) {
    (void)state;
    test_pool pool = open_jumbled_pool();
    assert_near(worst_mirror_error(&pool, 15), 0, 0.02);
    pool.look.filter_iterations = 0;
    assert_true(worst_mirror_error(&pool, 15) > 0.3);
    pool_close(&pool);
}

static void assert_absorbed(skirl_color seen, double surface, double metres, double error) {
    assert_near(log(seen.r / surface) / logf(POOL_LEFT.r), metres, error);
    assert_near(log(seen.g / surface) / logf(POOL_LEFT.g), metres, error);
    assert_near(log(seen.b / surface) / logf(POOL_LEFT.b), metres, error);
}

static void light_is_absorbed_along_the_refracted_ray(void **state) {
    (void)state;
    skirl_fluid_desc desc = pool_desc();
    test_pool pool = pool_open(&desc);
    const struct {
        float depth;
        double degrees;
    } cases[] = {{0.3F, STRAIGHT_DOWN}, {0.6F, STRAIGHT_DOWN}, {1, STRAIGHT_DOWN}, {0.8F, 25}};
    for (size_t i = 0; i < SKL_COUNT(cases); i++) {
        test_block bed = bed_at(cases[i].depth);
        pool.shot.blocks = &bed;
        pool.shot.block_count = 1;
        pool_aim(&pool, cases[i].degrees, 6);
        double cosine = sin(cases[i].degrees * SKL_PI / 180);
        double bent = bent_cosine(cosine, 1, WATER_INDEX);
        assert_absorbed(pool_middle(&pool), 1 - reflectance(cosine, 1, WATER_INDEX),
                        cases[i].depth / bent, LEVEL_ERROR / bent);
    }
    pool_close(&pool);
}

static void a_tanks_wall_is_flat_and_clear(void **state) {
    (void)state;
    skirl_fluid_desc desc = pool_desc();
    test_pool pool = pool_open(&desc);
    pool.shot.background = WHITE;
    pool.shot.view.depth_format = WGPUTextureFormat_Undefined;
    pool.shot.eye = (skirl_vec3){0, -POOL_DEPTH / 2, 8};
    pool.shot.target = (skirl_vec3){0, -POOL_DEPTH / 2, 0};
    assert_absorbed(pool_middle(&pool), 1 - reflectance(1, 1, WATER_INDEX), POOL_SIDE, 0.04);
    pool_close(&pool);
}

static void the_bed_is_seen_where_snells_law_puts_it(void **state) {
    (void)state;
    const double degrees = 30;
    double bent = bent_cosine(sin(degrees * SKL_PI / 180), 1, WATER_INDEX);
    float reach = POOL_DEPTH * (float)(sqrt(1 - bent * bent) / bent);
    test_block blocks[] = {bed_at(POOL_DEPTH),
                           {{0, -POOL_DEPTH, -reach}, {0.4F, 0.01F, 0.4F}, WHITE}};
    blocks[0].color = BLACK;
    skirl_fluid_desc desc = pool_desc();
    test_pool pool = pool_open(&desc);
    pool.shot.blocks = blocks;
    pool.shot.block_count = SKL_COUNT(blocks);
    pool_aim(&pool, degrees, 5);
    test_picture picture = pool_take(&pool);
    assert_near(picture_light(picture).y, SHOT_HEIGHT / 2.0, 1);
    picture_free(picture);

    pool.look.display = SKIRL_DISPLAY_HIDDEN;
    picture = pool_take(&pool);
    assert_true(picture_light(picture).y > SHOT_HEIGHT / 2.0 + 5);
    picture_free(picture);
    pool_close(&pool);
}

static void what_stands_behind_a_pool_is_mirrored_in_it(void **state) {
    (void)state;
    const double degrees = 15;
    float height = 3 * (float)tan(degrees * SKL_PI / 180);
    const test_block sign = {{0, height, -3}, {1, 1, 0.01F}, {0, 1, 0, 1}};
    skirl_fluid_desc desc = pool_desc();
    test_pool pool = pool_open(&desc);
    pool.shot.blocks = &sign;
    pool.shot.block_count = 1;
    pool_aim(&pool, degrees, 5);
    skirl_color seen = pool_middle(&pool);
    assert_near(seen.g, reflectance(sin(degrees * SKL_PI / 180), 1, WATER_INDEX), 0.005);
    assert_near(seen.r, 0, 0);
    pool_close(&pool);
}

static void low_sun_ahead(skirl_frame_desc *frame) {
    no_light(frame);
    frame->sun_color = WHITE;
    frame->to_sun = (skirl_vec3){0, 1, -1};
}

static void the_sun_glints_where_it_is_mirrored(void **state) {
    (void)state;
    skirl_fluid_desc desc = pool_desc();
    test_pool pool = pool_open(&desc);
    pool.shot.set_light = low_sun_ahead;
    pool.shot.gives_color = false;
    pool.look.absorption_color = BLACK;
    pool_aim(&pool, 45, 3);
    test_picture picture = pool_take(&pool);
    test_light glint = picture_light(picture);
    assert_true(glint.peak > 10);
    assert_near(glint.x, SHOT_WIDTH / 2.0, 0.5);
    assert_near(glint.y, SHOT_HEIGHT / 2.0, 1);
    picture_free(picture);
    pool_close(&pool);
}

static void from_below_the_sky_shows_only_in_snells_window(void **state) {
    (void)state;
    const float depth = 0.7F;
    skirl_fluid_desc desc = pool_desc();
    test_pool pool = pool_open(&desc);
    pool.shot.set_light = white_sky;
    pool.shot.gives_color = false;
    pool.shot.eye = (skirl_vec3){0, -depth, 1};
    const double from_upright[] = {10, 40, 46, 52, 65}; /* The window ends at 48.6 degrees. */
    for (size_t i = 0; i < SKL_COUNT(from_upright); i++) {
        double radians = from_upright[i] * SKL_PI / 180;
        pool.shot.target = (skirl_vec3){0, 0, 1 - depth * (float)tan(radians)};
        double passed = 1 - reflectance(cos(radians), WATER_INDEX, 1);
        skirl_color seen = pool_middle(&pool);
        if (passed > 0) {
            assert_absorbed(seen, passed, depth / cos(radians) - SHOT_NEAR_METRES,
                            LEVEL_ERROR / cos(radians));
        } else {
            assert_near(seen.b, 0, 1e-4);
        }
    }
    pool_close(&pool);
}

static void under_water_things_fade_with_their_distance(void **state) {
    (void)state;
    const test_block wall = {{0, 0, -1}, {100, 100, 1}, WHITE};
    skirl_fluid_desc desc = pool_desc();
    test_pool pool = pool_open(&desc);
    pool.shot.blocks = &wall;
    pool.shot.block_count = 1;
    pool.shot.eye = (skirl_vec3){0, -0.5F, 1.5F};
    pool.shot.target = (skirl_vec3){0, -0.5F, 0};
    assert_absorbed(pool_middle(&pool), 1, 2 - SHOT_NEAR_METRES, 0.02);
    pool_close(&pool);
}

static void a_coloured_liquid_shows_its_colour_over_any_bed(void **state) {
    (void)state;
    const skirl_color amber = {0.8F, 0.3F, 0.02F, 1};
    skirl_fluid_desc desc = pool_desc();
    test_pool pool = pool_open(&desc);
    pool.look = skirl_fluid_look_defaults();
    pool.look.color = amber;
    pool.shot.set_light = white_ambient;
    test_block bed = bed_at(POOL_DEPTH);
    bed.color = (skirl_color){0, 0.1F, 1, 1};
    pool.shot.blocks = &bed;
    pool.shot.block_count = 1;
    skirl_color seen = pool_middle(&pool);
    assert_near(seen.r, amber.r, 0.15);
    assert_near(seen.g / seen.r, amber.g / amber.r, 0.02);
    assert_near(seen.b / seen.r, amber.b / amber.r, 0.02);
    pool_close(&pool);
}

static void a_glowing_liquid_needs_no_light(void **state) {
    (void)state;
    skirl_fluid_desc desc = pool_desc();
    test_pool pool = pool_open(&desc);
    pool.look.absorption_color = BLACK;
    pool.look.absorption_distance = 0.01F;
    pool.look.emissive = (skirl_color){4, 1, 0, 1};
    pool_aim(&pool, STRAIGHT_DOWN, 4);
    skirl_color seen = pool_middle(&pool);
    double passed = 1 - reflectance(1, 1, WATER_INDEX);
    assert_near(seen.r, 4 * passed, 0.02);
    assert_near(seen.g, passed, 0.005);
    assert_near(seen.b, 0, 0);
    pool_close(&pool);
}

static void a_lamp_glints_where_it_is_mirrored_and_lights_the_depths(void **state) {
    (void)state;
    skirl_fluid_desc desc = pool_desc();
    test_pool pool = pool_open(&desc);
    pool.shot.view.plain_liquids = true;
    pool.shot.set_light = only_lamps;
    skirl_light_desc lamp = lamp_at((skirl_vec3){0, pool.shot.eye.y, -pool.shot.eye.z}, 1);
    lamp.radius = 0.5F;
    skirl_lights group = add_lights(pool.world, &lamp, 1);
    test_picture picture = pool_take(&pool);
    test_light glint = picture_light(picture);
    picture_free(picture);
    assert_true(glint.peak > 0.05);
    assert_near(glint.x, 0.5 * SHOT_WIDTH, 2);
    assert_near(glint.y, 0.5 * SHOT_HEIGHT, 4);

    /* A lux from overhead shows what an ambient light of 1 does. */
    pool.look.color = (skirl_color){0.5F, 0.5F, 0.5F, 1};
    pool.look.absorption_distance = 0.1F;
    lamp = lamp_at((skirl_vec3){0, 10, 0}, 100);
    assert_ok(pool.world, skirl_lights_set(pool.world, group, &lamp, 1));
    float lit = pool_middle(&pool).r;
    assert_ok(pool.world, skirl_lights_set(pool.world, group, NULL, 0));
    assert_near(pool_middle(&pool).r, 0, 1.0e-6);
    pool.shot.set_light = white_ambient;
    assert_true(lit > 0.2F);
    assert_near(lit, pool_middle(&pool).r, 0.02);
    pool_close(&pool);
}

int test_optics(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lamp_glints_where_it_is_mirrored_and_lights_the_depths),
        TEST_ON_BOTH(a_calm_pool_mirrors_by_fresnels_law),
        cmocka_unit_test(the_filter_leaves_no_trace_of_jumbled_particles),
        cmocka_unit_test(light_is_absorbed_along_the_refracted_ray),
        cmocka_unit_test(a_tanks_wall_is_flat_and_clear),
        cmocka_unit_test(the_bed_is_seen_where_snells_law_puts_it),
        cmocka_unit_test(what_stands_behind_a_pool_is_mirrored_in_it),
        cmocka_unit_test(the_sun_glints_where_it_is_mirrored),
        cmocka_unit_test(from_below_the_sky_shows_only_in_snells_window),
        cmocka_unit_test(under_water_things_fade_with_their_distance),
        cmocka_unit_test(a_coloured_liquid_shows_its_colour_over_any_bed),
        cmocka_unit_test(a_glowing_liquid_needs_no_light),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
