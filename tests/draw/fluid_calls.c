/* The calls on a fluid's look, and what a frame with fluids costs. */
#include "fluid_pool.h"

static void assert_look_refused(test_pool *pool, const char *field) {
    assert_refused(pool->world, skirl_fluid_set_look(pool->world, pool->fluid, &pool->look),
                   SKIRL_ERROR_INVALID, field);
    pool->look = skirl_fluid_look_defaults();
}

static void a_bad_look_is_refused_by_name_and_changes_nothing(void **state) {
    (void)state;
    skirl_fluid_desc desc = pool_desc();
    test_pool pool = pool_open(&desc);
    pool_furnish(&pool);
    test_picture before = pool_take(&pool);
    pool.look.display = (skirl_fluid_display)(SKIRL_DISPLAY_HIDDEN + 1);
    assert_look_refused(&pool, "display");
    pool.look.color.r = NAN;
    assert_look_refused(&pool, "color");
    pool.look.absorption_color.g = -1;
    assert_look_refused(&pool, "absorption_color");
    pool.look.absorption_distance = -1;
    assert_look_refused(&pool, "absorption_distance");
    pool.look.resolution_scale = 0.1F;
    assert_look_refused(&pool, "resolution_scale");
    pool.look.filter_iterations = 9;
    assert_look_refused(&pool, "filter_iterations");
    assert_same_picture(host_take(pool.world, &pool.shot), before, INFINITY);

    assert_ok(pool.world, skirl_fluid_destroy(pool.world, pool.fluid));
    assert_int_equal(skirl_fluid_set_look(pool.world, pool.fluid, &pool.look),
                     SKIRL_ERROR_STALE_HANDLE);
    picture_free(before);
    pool_close(&pool);
}

static void blinding_light(skirl_frame_desc *frame) {
    const skirl_color brightest = {65504, 65504, 65504, 1};
    frame->sun_color = brightest;
    frame->ambient_color = brightest;
}

/* pool_take looks at every pixel. */
static void extreme_looks_and_cameras_give_finite_pictures(void **state) {
    (void)state;
    const skirl_vec3 eyes[] = {{0, 0.01F, 1},  {0, 0, POOL_SIDE / 2}, {0, -POOL_DEPTH, 1},
                               {0, -9, 0.01F}, {0, 0.02F, POOL_SIDE}, {0, 300, 300}};
    skirl_fluid_desc desc = pool_desc();
    test_pool pool = pool_open(&desc);
    pool_furnish(&pool);
    pool.shot.set_light = blinding_light;
    pool.look.filter_iterations = 8;
    for (size_t i = 0; i < SKL_COUNT(eyes); i++) {
        pool.shot.eye = eyes[i];
        pool.look.color = i % 2 ? BLACK : (skirl_color){65504, 0, 1, 1};
        pool.look.absorption_color = i % 3 ? BLACK : WHITE;
        pool.look.absorption_distance = i < 3 ? 1.0e-6F : 1.0e9F;
        pool.look.resolution_scale = i % 2 ? 0.125F : 1;
        picture_free(pool_take(&pool));
    }
    pool_close(&pool);
}

static uint64_t commands_in_a_frame(const test_pool *pool) {
    picture_free(host_take(pool->world, &pool->shot));
    skirl_stats stats = {.size = sizeof stats};
    skirl_world_get_stats(pool->world, &stats);
    return (uint64_t)stats.dispatches + stats.draw_calls;
}

static void a_frame_allocates_nothing_and_records_nothing_for_what_is_not_seen(void **state) {
    (void)state;
    test_ledger counts = {0};
    skirl_world_desc world = host_world_desc(SKIRL_BACKEND_CPU);
    world.allocator = test_counting_allocator(&counts);
    skirl_fluid_desc desc = pool_desc();
    test_pool pool = pool_open_in(&world, &desc);
    assert_ok(pool.world, skirl_view_create(pool.world, &pool.shot.view, &pool.shot.existing));
    counts.allocations = 0;
    assert_in_range(commands_in_a_frame(&pool), 1, 16);
    assert_int_equal(counts.allocations, 0);

    pool.shot.target = skl_scale(pool.shot.eye, 2);
    assert_int_equal(commands_in_a_frame(&pool), 0);
    pool.shot.target = ORIGIN;
    assert_ok(pool.world, skirl_fluid_destroy(pool.world, pool.fluid));
    assert_int_equal(commands_in_a_frame(&pool), 0);
    pool_close(&pool);
    assert_int_equal(counts.blocks, 0);
}

static void fluids_come_and_go_past_the_most_that_a_world_holds(void **state) {
    (void)state;
    skirl_fluid_desc desc = pool_desc();
    desc.particle_count = 128;
    test_pool pool = pool_open(&desc);
    pool_furnish(&pool);
    test_picture first = pool_take(&pool);
    for (uint32_t i = 0; i <= SKIRL_MAX_FLUIDS; i++) {
        assert_ok(pool.world, skirl_fluid_destroy(pool.world, pool.fluid));
        assert_ok(pool.world, skirl_fluid_create(pool.world, &desc, &pool.fluid));
    }
    assert_same_picture(pool_take(&pool), first, ROUNDING_DB); /* Each has its own jitter. */
    picture_free(first);
    pool_close(&pool);
}

int test_calls(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_look_is_refused_by_name_and_changes_nothing),
        cmocka_unit_test(extreme_looks_and_cameras_give_finite_pictures),
        cmocka_unit_test(a_frame_allocates_nothing_and_records_nothing_for_what_is_not_seen),
        cmocka_unit_test(fluids_come_and_go_past_the_most_that_a_world_holds),
    };
    return TEST_RUN(tests);
}
