/* A liquid among sprites, meshes and other fluids. */
#include "fluid_pool.h"

#define ABOVE ((skirl_vec3){0, 6, 0.01F})

static test_pool open_from_above(skirl_draw_path path) {
    skirl_fluid_desc desc = pool_desc();
    test_pool pool = pool_open(&desc);
    pool.shot.view.path = path;
    pool.shot.eye = ABOVE;
    return pool;
}

static skirl_color seen_at_height(skirl_draw_path path, const skirl_particles_desc *desc,
                                  float height) {
    test_pool pool = open_from_above(path);
    test_start(pool.world, desc, (skirl_vec3){0, height, 0});
    test_ticks(pool.world, 1);
    skirl_color seen = pool_middle(&pool);
    pool_close(&pool);
    return seen;
}

static void a_sprite_is_dimmed_by_the_water_over_it(void **state) {
    skirl_particles_desc desc = still_particle(SKIRL_BLEND_ALPHA, SKIRL_LOOK_DISC, 1, WHITE);
    const float heights[] = {1, -0.5F, -3};
    for (size_t i = 0; i < SKL_COUNT(heights); i++) {
        skirl_color seen = seen_at_height(test_path(state), &desc, heights[i]);
        double metres = skl_clamp(-heights[i], 0, POOL_DEPTH);
        assert_near(logf(seen.r / seen.b) / logf(POOL_LEFT.r / POOL_LEFT.b), metres, 0.07);
        assert_near(seen.b, pow(POOL_LEFT.b, metres), 0.03);
    }
}

static void a_glowing_mesh_is_dimmed_too(void **state) {
    (void)state;
    skirl_particles_desc desc = still_particle(SKIRL_BLEND_ADDITIVE, SKIRL_LOOK_DISC, 1, WHITE);
    desc.renderer.mode = SKIRL_RENDER_MESH;
    skirl_color dry = seen_at_height(SKIRL_PATH_RASTER, &desc, 1);
    skirl_color sunk = seen_at_height(SKIRL_PATH_RASTER, &desc, -3);
    assert_near(dry.r / dry.b, 1, 1e-3);
    assert_near(sunk.r / sunk.b, POOL_LEFT.r / POOL_LEFT.b, 0.03);
}

static void both_paths_put_sprites_in_the_same_order(void **state) {
    (void)state;
    test_pool pool = open_from_above(SKIRL_PATH_RASTER);
    pool_furnish(&pool);
    pool_aim(&pool, 25, 9);
    skirl_particles_desc desc = cloud(SKIRL_BLEND_ALPHA, SKIRL_LOOK_SOFT, 1.5F, WHITE, 60);
    test_start(pool.world, &desc, ORIGIN);
    test_ticks(pool.world, 1);
    test_picture raster = pool_take(&pool);
    pool.shot.view.path = SKIRL_PATH_TILES;
    assert_same_picture(pool_take(&pool), raster, ROUNDING_DB);
    picture_free(raster);
    pool_close(&pool);
}

/* The tiles then have nothing to take the water into. */
static void water_shows_while_every_sprite_is_out_of_view(void **state) {
    test_pool pool = open_from_above(test_path(state));
    pool_furnish(&pool);
    test_ticks(pool.world, 1);
    test_picture alone = pool_take(&pool);
    pool_close(&pool);
    pool = open_from_above(test_path(state));
    pool_furnish(&pool);
    skirl_particles_desc desc = still_particle(SKIRL_BLEND_ALPHA, SKIRL_LOOK_DISC, 1, WHITE);
    test_start(pool.world, &desc, (skirl_vec3){0, 50, 0});
    test_ticks(pool.world, 1);
    assert_same_picture(pool_take(&pool), alone, INFINITY);
    picture_free(alone);
    pool_close(&pool);
}

/* Two pools, one over the other. The first is red at depth, and the second only absorbs. */
static skirl_color through_two_pools(float second_height) {
    test_pool pool = open_from_above(SKIRL_PATH_RASTER);
    pool.shot.set_light = white_ambient;
    skirl_fluid_desc desc = pool_desc();
    desc.position.y += second_height;
    skirl_fluid second;
    assert_ok(pool.world, skirl_fluid_create(pool.world, &desc, &second));
    assert_ok(pool.world, skirl_fluid_set_look(pool.world, second, &pool.look));
    pool.look.color = (skirl_color){1, 0, 0, 1};
    pool.look.absorption_color = BLACK;
    skirl_color seen = pool_middle(&pool);
    pool_close(&pool);
    return seen;
}

static void the_nearer_fluid_is_in_front_whichever_is_older(void **state) {
    (void)state;
    double passes = 1 - reflectance(1, 1, WATER_INDEX);
    assert_near(through_two_pools(-3).r, passes, 0.01);
    assert_near(through_two_pools(3).r, passes * passes * POOL_LEFT.r, 0.03);
}

int test_order(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_PATHS(a_sprite_is_dimmed_by_the_water_over_it),
        cmocka_unit_test(a_glowing_mesh_is_dimmed_too),
        cmocka_unit_test(both_paths_put_sprites_in_the_same_order),
        TEST_ON_PATHS(water_shows_while_every_sprite_is_out_of_view),
        cmocka_unit_test(the_nearer_fluid_is_in_front_whichever_is_older),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
