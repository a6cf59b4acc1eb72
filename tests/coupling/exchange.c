/* What the exchange between bodies and fluids keeps, and what it survives. */
#include "coupling/tests.h"

#define BLOB_SIDE 0.4F
#define BLOB_SPEED 1.0F

static skirl_body add_cork(skirl_world *world) {
    return add_rigid(world, SKIRL_PRIMITIVE_SPHERE, (skirl_vec3){0.2F, 0.6F, 0.2F},
                     (skirl_vec3){0.3F, 0.3F, 0.3F}, 100);
}

static skirl_body add_block(skirl_world *world) {
    return add_rigid(world, SKIRL_PRIMITIVE_BOX, (skirl_vec3){0.25F, 0.58F, 0.2F},
                     (skirl_vec3){0.4F, 0.25F, 0.4F}, 1500);
}

static skirl_body add_jelly(skirl_world *world) {
    return add_soft_box(world, (skirl_vec3){0.2F, 0.6F, 0.2F}, (skirl_vec3){0.4F, 0.25F, 0.4F},
                        800);
}

static skirl_body add_blanket(skirl_world *world) {
    skirl_cloth_desc desc = sheet_desc((skirl_vec3){0.2F, 0.48F, 0.2F}, 0.4F, 8);
    desc.mass = 10;
    desc.wind_response = 0;
    return add_cloth(world, &desc);
}

static skirl_body add_cable(skirl_world *world) {
    return add_rope(world, (skirl_vec3){-0.3F, 0.46F, 0.2F}, 2000);
}

/* A weightless blob runs into each, and carries it along. */
void momentum_is_kept(void **state) {
    skirl_body (*const makers[])(skirl_world *) = {add_cork, add_block, add_jelly, add_blanket,
                                                   add_cable};
    const double mass = WATER_DENSITY * BLOB_SIDE * BLOB_SIDE * BLOB_SIDE;
    for (size_t i = 0; i < sizeof makers / sizeof makers[0]; i++) {
        skirl_world *world = weightless_world(test_backend(state));
        skirl_fluid_desc desc =
            open_water((skirl_vec3){BLOB_SIDE, BLOB_SIDE, BLOB_SIDE}, 729, 1.5F);
        desc.velocity.y = BLOB_SPEED;
        skirl_fluid water = add_fluid(world, &desc);
        skirl_body body = makers[i](world);
        run_for(world, 1.0 / 3);
        body_figures figures = figures_of(world, body);
        skirl_vec3 flow = mean_velocity(world, water);
        double error =
            hypot(figures.momentum[1] + mass * (flow.y - BLOB_SPEED),
                  hypot(figures.momentum[0] + mass * flow.x, figures.momentum[2] + mass * flow.z));
        print_message("%.2f of %.0f N·s passed, to within %.3f\n", figures.momentum[1],
                      mass * BLOB_SPEED, error);
        assert_true(figures.momentum[1] > 0.2 * figures.mass * BLOB_SPEED);
        assert_near(error, 0, 0.01 * mass * BLOB_SPEED);

        skirl_world_destroy(world);
    }
}

/* A sheet lands on a ball and in two pools. */
static skirl_body add_busy_scene(skirl_world *world) {
    skirl_cloth_desc desc = sheet_desc((skirl_vec3){0.5F, 0.42F, 0.3F}, 0.5F, 8);
    desc.absorbency = 10;
    desc.meets_bodies = true;
    skirl_body sheet = add_cloth(world, &desc);
    add_pool(world, (skirl_vec3){0.8F, 0.25F, 0.6F}, 1000);
    add_rigid(world, SKIRL_PRIMITIVE_SPHERE, (skirl_vec3){0.3F, 0.25F, 0.3F},
              (skirl_vec3){0.28F, 0.28F, 0.28F}, 500);
    skirl_fluid_desc drop = open_water((skirl_vec3){0.15F, 0.15F, 0.15F}, 64, 1);
    drop.position = (skirl_vec3){0.6F, 0.55F, 0.3F};
    add_fluid(world, &drop);
    return sheet;
}

static uint64_t busy_hash(const skirl_world_desc *desc, int frames) {
    skirl_world *world = test_world_from(desc);
    skirl_body sheet = add_busy_scene(world);
    for (int frame = 0; frame < frames; frame++) {
        assert_ok(world, skirl_world_step(world, 0.25 / frames));
    }
    assert_true(figures_of(world, sheet).wetness > 0.2);
    uint64_t hash = test_hash(world);
    skirl_world_destroy(world);
    return hash;
}

void runs_give_the_same_bits(void **state) {
    skirl_world_desc desc = test_world_desc(test_backend(state));
    desc.threads = 1;
    uint64_t hash = busy_hash(&desc, 15);
    desc.threads = 4;
    assert_int_equal(busy_hash(&desc, 30), hash);
    if (desc.backend == SKIRL_BACKEND_CPU) {
        desc.kernel = SKIRL_KERNEL_REFERENCE;
        assert_int_equal(busy_hash(&desc, 15), hash);
    }
}

void bodies_go_on_after_a_lost_device_as_on_the_cpu(void **state) {
    skirl_world_desc desc = test_world_desc(test_backend(state));
    skirl_device_desc device = skirl_device_defaults();
    assert_ok(NULL, skirl_device_open(&device, &desc.device, NULL));
    skirl_world *world = test_world_from(&desc);
    skirl_body sheet = add_busy_scene(world);
    run_for(world, 0.25);
    body_figures before = figures_of(world, sheet);
    skirl_device_report_lost(desc.device);
    assert_int_equal(skirl_world_step(world, TEST_TICK), SKIRL_ERROR_DEVICE_LOST);
    assert_ok(world, skirl_world_recover(world, NULL));
    run_for(world, 0.25);
    body_figures after = figures_of(world, sheet);
    assert_near(after.centre[1], before.centre[1], 0.002);
    assert_near(after.wetness, before.wetness, 0.02);
    skirl_world_destroy(world);
    skirl_device_release(desc.device);
}

void a_body_made_under_water_rises_gently(void **state) {
    test_ledger ledger = {0};
    skirl_world_desc desc = test_world_desc(test_backend(state));
    desc.allocator = test_counting_allocator(&ledger);
    skirl_world *world = test_world_from(&desc);
    skirl_fluid water = add_pool(world, (skirl_vec3){0.8F, 0.5F, 0.8F}, SMALL_COUNT);
    test_ticks(world, 2);
    skirl_body ball = add_rigid(world, SKIRL_PRIMITIVE_SPHERE, (skirl_vec3){0.4F, 0.25F, 0.4F},
                                (skirl_vec3){0.45F, 0.45F, 0.45F}, 300);
    for (int i = 0; i < 6; i++) {
        long allocations = ledger.allocations;
        run_for(world, 0.2);
        assert_int_equal(ledger.allocations, allocations);
        assert_true(figures_of(world, ball).fastest < 1.5);
        assert_true(summary_of(world, water).max[1] < 0.9);
    }
    assert_true(figures_of(world, ball).centre[1] > 0.45);
    assert_ok(world, skirl_body_destroy(world, ball));
    test_ticks(world, 2);
    assert_contained(world, water, SMALL_COUNT);
    skirl_world_destroy(world);
    assert_int_equal(ledger.blocks, 0);
}

void a_flood_wakes_what_sleeps(void **state) {
    skirl_world *world = test_world(test_backend(state));
    test_box(world, (skirl_vec3){0, -0.5F, 0}, (skirl_vec3){9, 1, 9});
    skirl_body box = add_rigid(world, SKIRL_PRIMITIVE_BOX, (skirl_vec3){0.7F, 0.1F, 0.2F},
                               (skirl_vec3){0.2F, 0.2F, 0.2F}, 200);
    skirl_transform transform = {.size = sizeof transform};
    run_for(world, 0.8);
    skirl_fluid_desc desc = open_water((skirl_vec3){0.4F, 0.4F, 0.4F}, 729, 2);
    desc.velocity.x = 1;
    add_fluid(world, &desc);
    test_ticks(world, 2);
    assert_ok(world, skirl_world_wait(world));
    assert_ok(world, skirl_rigid_get_transform(world, box, 0, &transform));
    assert_true(transform.is_asleep);
    run_for(world, 0.4);
    assert_true(figures_of(world, box).centre[0] > 0.9);
    skirl_world_destroy(world);
}
