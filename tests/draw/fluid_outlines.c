/* Where a liquid is drawn, and what reducing its resolution does to that. */
#include "fluid_pool.h"

#define BALL_METRES 2.0F
#define SPLASH_TICKS 24U

/* Black liquid, which nothing lights, against white. */
static void show_as_ink(test_pool *pool) {
    pool->look.absorption_color = BLACK;
    pool->look.absorption_distance = 1.0e-3F;
    pool->shot.background = WHITE;
    pool->shot.gives_color = false;
    pool_aim(pool, 0, SHOT_METRES);
}

/* Of what an inked picture hides. */
static test_light take_shadow(const test_pool *pool) {
    test_picture picture = pool_take(pool);
    for (uint32_t i = 0; i < picture.width * picture.height; i++) {
        picture.pixels[i].g = 1 - picture.pixels[i].g;
    }
    test_light shadow = picture_light(picture);
    picture_free(picture);
    return shadow;
}

static skirl_fluid_desc ball_desc(void) {
    skirl_fluid_desc desc = pool_desc();
    desc.shape = SKIRL_PRIMITIVE_SPHERE;
    desc.position = ORIGIN;
    desc.scale = (skirl_vec3){BALL_METRES, BALL_METRES, BALL_METRES};
    desc.boundary = SKIRL_BOUNDARY_OPEN;
    desc.boundary_min = (skirl_vec3){-2, -2, -2};
    desc.boundary_max = (skirl_vec3){2, 2, 2};
    return desc;
}

static void a_ball_has_its_size_and_no_halo_at_any_resolution(void **state) {
    (void)state;
    skirl_fluid_desc desc = ball_desc();
    test_pool pool = pool_open(&desc);
    show_as_ink(&pool);
    pool.look.resolution_scale = 1;
    double radius = sqrt(take_shadow(&pool).total / SKL_PI) / shot_pixels_per_metre(&pool.shot);
    assert_near(radius, BALL_METRES / 2, 0.07); /* Half of a spacing. */
    test_picture full = pool_take(&pool);
    const float scales[] = {0.5F, 0.3F};
    for (size_t i = 0; i < SKL_COUNT(scales); i++) {
        pool.look.resolution_scale = scales[i];
        assert_same_picture(pool_take(&pool), full, FAST_PATH_DB);
    }
    picture_free(full);
    pool_close(&pool);
}

/* It is as still as a pool, whose top would be smoothed flat. */
static void a_ball_that_has_not_fallen_is_round(void **state) {
    (void)state;
    skirl_fluid_desc desc = ball_desc();
    desc.particle_count = 8000;
    test_pool pool = pool_open(&desc);
    show_as_ink(&pool);
    pool.shot.lens = LENS_ORTHOGRAPHIC;
    test_picture picture = pool_take(&pool);
    for (uint32_t y = 0; y < picture.height; y++) {
        for (uint32_t x = 0; x < picture.width; x++) {
            double metres = hypot(x + 0.5 - picture.width / 2.0, y + 0.5 - picture.height / 2.0) /
                            shot_pixels_per_metre(&pool.shot);
            if (fabs(metres - BALL_METRES / 2) > 0.08) { /* A spacing. */
                assert_near(picture.pixels[y * picture.width + x].g, metres > BALL_METRES / 2, 0.5);
            }
        }
    }
    picture_free(picture);
    pool_close(&pool);
}

/* The wall stands at several places between the voxels, and the camera is on its dry side. */
static void it_does_not_show_through_a_thin_collider(void **state) {
    (void)state;
    for (int place = 0; place < 4; place++) {
        float face = POOL_SIDE / 2 + POOL_SPACING * (float)place / 4;
        const test_block wall = {{0, 0, face + 0.005F}, {POOL_SIDE + 2, 4, 0.01F}, WHITE};
        skirl_fluid_desc desc = pool_desc();
        desc.position.z = face - POOL_SIDE / 2;
        desc.boundary_min = (skirl_vec3){-POOL_SIDE / 2, -POOL_DEPTH, -POOL_SIDE / 2};
        desc.boundary_max = (skirl_vec3){POOL_SIDE / 2, 1, POOL_SIDE / 2 + 1};
        test_pool pool = pool_open(&desc);
        show_as_ink(&pool);
        pool.shot.blocks = &wall;
        pool.shot.block_count = 1;
        assert_true(take_shadow(&pool).total > 100); /* It is no collider yet. */

        skirl_collider_desc collider = skirl_collider_defaults();
        collider.position.z = wall.centre.z;
        collider.scale = (skirl_vec3){wall.size.x, wall.size.y, wall.size.z};
        assert_ok(pool.world, skirl_collider_create(pool.world, &collider, NULL));
        test_ticks(pool.world, 1);
        assert_near(take_shadow(&pool).total, 0, 1);
        pool_close(&pool);
    }
}

static test_pool open_splash(skirl_backend backend) {
    skirl_world_desc world = host_world_desc(backend);
    skirl_fluid_desc desc = pool_desc();
    test_pool pool = pool_open_in(&world, &desc);
    pool_furnish(&pool);
    skirl_push_desc push = skirl_push_defaults();
    push.position = (skirl_vec3){-0.5F, -0.3F, 0};
    push.velocity = (skirl_vec3){1, 4, 0};
    assert_ok(pool.world, skirl_fluid_push(pool.world, pool.fluid, &push));
    test_ticks(pool.world, SPLASH_TICKS);
    return pool;
}

static void a_splash_at_half_resolution_is_close_to_full(void **state) {
    (void)state;
    test_pool pool = open_splash(SKIRL_BACKEND_CPU);
    test_picture half = pool_take(&pool);
    pool.look.resolution_scale = 1;
    assert_same_picture(pool_take(&pool), half, 35);
    pool.look.display = SKIRL_DISPLAY_HIDDEN;
    test_picture dry = pool_take(&pool);
    assert_true(picture_psnr(dry, half) < 22);
    picture_free(dry);
    picture_free(half);
    pool_close(&pool);
}

static void both_back_ends_give_one_picture_every_time(void **state) {
    (void)state;
    test_pool on_cpu = open_splash(SKIRL_BACKEND_CPU);
    test_pool on_gpu = open_splash(SKIRL_BACKEND_GPU);
    test_picture first = pool_take(&on_gpu);
    assert_same_picture(pool_take(&on_gpu), first, INFINITY);
    assert_same_picture(pool_take(&on_cpu), first, FAST_PATH_DB);
    picture_free(first);
    pool_close(&on_cpu);
    pool_close(&on_gpu);
}

static void it_moves_evenly_between_ticks_and_leaves_nothing_behind(void **state) {
    const float speed = 24;
    skirl_world_desc world = host_world_desc(test_backend(state));
    world.gravity = ORIGIN;
    skirl_fluid_desc desc = ball_desc();
    desc.particle_count = 500;
    desc.velocity.x = speed;
    desc.boundary_max.x = 7;
    test_pool pool = pool_open_in(&world, &desc);
    show_as_ink(&pool);
    pool.shot.lens = LENS_ORTHOGRAPHIC;
    test_light start = take_shadow(&pool);
    test_ticks(pool.world, 10);
    const float fractions[] = {0, 0.5F, 1};
    for (size_t i = 0; i < SKL_COUNT(fractions); i++) {
        assert_ok(pool.world, skirl_world_step_ticks(pool.world, 0, fractions[i]));
        double metres = (take_shadow(&pool).x - start.x) / shot_pixels_per_metre(&pool.shot);
        assert_near(metres, speed * (9 + fractions[i]) / 60, 0.04);
    }
    pool_close(&pool);
}

static void a_lone_drop_is_small_at_any_distance(void **state) {
    (void)state;
    const skirl_vec3 position = {0};
    skirl_world_desc world = host_world_desc(SKIRL_BACKEND_CPU);
    world.gravity = ORIGIN;
    skirl_fluid_desc desc = ball_desc();
    desc.particle_count = 1;
    desc.positions = &position;
    desc.spacing = POOL_SPACING;
    test_pool pool = pool_open_in(&world, &desc);
    test_ticks(pool.world, 1);
    show_as_ink(&pool);
    const float distances[] = {0.15F, 1};
    for (size_t i = 0; i < SKL_COUNT(distances); i++) {
        pool_aim(&pool, 0, distances[i]);
        test_light shadow = take_shadow(&pool);
        assert_true(shadow.peak > 0.8);
        assert_near(shadow.x, SHOT_WIDTH / 2.0, 0.1);
        assert_true(sqrt(shadow.total / SKL_PI) < SHOT_HEIGHT / 20.0);
    }
    pool_close(&pool);
}

/* A pole thinner than a trace keeps every one of its pixels, and lends none to the water. */
static void geometry_in_front_has_no_halo(void **state) {
    (void)state;
    const test_block blocks[] = {{{0, -1.5F, 0}, {100, 1, 100}, {0, 1, 0, 1}},
                                 {{0.3F, 1, 3}, {0.05F, 9, 0.05F}, {1, 0, 0, 1}},
                                 {{0, 1.8F, 3}, {9, 0.05F, 0.05F}, {1, 0, 0, 1}}};
    skirl_fluid_desc desc = pool_desc();
    test_pool pool = pool_open(&desc);
    pool.look.resolution_scale = 0.25F;
    pool.shot.blocks = blocks;
    pool.shot.block_count = SKL_COUNT(blocks);
    test_picture wet = pool_take(&pool);
    pool.look.display = SKIRL_DISPLAY_HIDDEN;
    test_picture dry = pool_take(&pool);
    for (uint32_t i = 0; i < wet.width * wet.height; i++) {
        assert_near(wet.pixels[i].r, dry.pixels[i].r, 0.05); /* Water mirrors a little of it. */
    }
    assert_true(picture_psnr(wet, dry) < 25);
    picture_free(wet);
    picture_free(dry);
    pool_close(&pool);
}

static double count_white(const test_pool *pool) {
    test_picture picture = pool_take(pool);
    double count = 0;
    for (uint32_t i = 0; i < picture.width * picture.height; i++) {
        count += picture.pixels[i].r > 0.2F;
    }
    picture_free(picture);
    return count;
}

/* Black liquid shows nothing else. */
static double foam_against_a_wall(float whitewater) {
    skirl_fluid_desc desc = pool_desc();
    desc.whitewater = whitewater;
    desc.velocity.z = -8;
    test_pool pool = pool_open(&desc);
    pool.shot.set_light = white_ambient;
    assert_near(count_white(&pool), 0, 0);
    const char *const sprites[] = {"spray", "foam", "bubbles"};
    for (size_t i = 0; i < SKL_COUNT(sprites); i++) {
        skirl_effect effect;
        assert_ok(pool.world, skirl_effect_find(pool.world, sprites[i], &effect));
        assert_ok(pool.world, skirl_effect_show(pool.world, effect, 0));
    }
    test_ticks(pool.world, 80);
    double count = count_white(&pool);
    pool_close(&pool);
    return count;
}

static void only_breaking_liquid_with_whitewater_foams(void **state) {
    (void)state;
    assert_true(foam_against_a_wall(1) > 100);
    assert_near(foam_against_a_wall(0), 0, 0);
}

int test_outlines(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ball_has_its_size_and_no_halo_at_any_resolution),
        cmocka_unit_test(a_ball_that_has_not_fallen_is_round),
        cmocka_unit_test(it_does_not_show_through_a_thin_collider),
        cmocka_unit_test(a_splash_at_half_resolution_is_close_to_full),
        cmocka_unit_test(both_back_ends_give_one_picture_every_time),
        TEST_ON_BOTH(it_moves_evenly_between_ticks_and_leaves_nothing_behind),
        cmocka_unit_test(a_lone_drop_is_small_at_any_distance),
        cmocka_unit_test(geometry_in_front_has_no_halo),
        cmocka_unit_test(only_breaking_liquid_with_whitewater_foams),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
