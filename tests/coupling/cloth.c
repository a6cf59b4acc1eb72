/* Cloth and ropes in water, and water in cloth. */
#include "coupling/tests.h"

#include <stdlib.h>

#define DEPTH 0.3F

static skirl_body add_sheet(skirl_world *world, float x, float density, float absorbency) {
    skirl_cloth_desc desc = sheet_desc((skirl_vec3){x, DEPTH + 0.1F, 0.3F}, 0.3F, 6);
    desc.density = density;
    desc.absorbency = absorbency;
    return add_cloth(world, &desc);
}

static void assert_afloat(body_figures figures) {
    assert_near(figures.centre[1], DEPTH, 0.05);
}

void sheets_and_ropes_float_or_sink_by_their_density(void **state) {
    skirl_world *world = test_world(test_backend(state));
    add_pool(world, (skirl_vec3){1.5F, DEPTH, 0.6F}, 1500);
    skirl_body light = add_sheet(world, 0.25F, 800, 4);
    skirl_body heavy = add_sheet(world, 0.75F, 1500, 4);
    skirl_body waterproof = add_sheet(world, 1.25F, 1500, 0);
    skirl_body light_rope = add_rope(world, (skirl_vec3){0.25F, DEPTH / 2, 0.07F}, 700);
    skirl_body heavy_rope = add_rope(world, (skirl_vec3){0.25F, DEPTH, 0.53F}, 1300);
    run_for(world, 0.25);
    body_figures landed = figures_of(world, heavy);
    assert_afloat(landed);
    assert_true(landed.wetness > 0.1 && landed.wetness < 0.9);

    run_for(world, runs_long(state) ? 10 : 1.75);
    assert_afloat(figures_of(world, light));
    assert_afloat(figures_of(world, waterproof));
    assert_afloat(figures_of(world, light_rope));
    assert_true(figures_of(world, heavy).centre[1] < DEPTH / 4);
    assert_true(figures_of(world, heavy_rope).centre[1] < DEPTH / 4);
    assert_near(figures_of(world, light).wetness, 1, 0.01);
    assert_near(figures_of(world, heavy_rope).wetness, 1, 0.01);
    assert_near(figures_of(world, waterproof).wetness, 0, 0);
    skirl_world_destroy(world);
}

static double energy_of(skirl_world *world, skirl_fluid water, double mass) {
    double speed = summary_of(world, water).rms_speed;
    return mass * speed * speed / 2;
}

/* It is finer than the cells, and far lighter than the water that it touches. */
void a_falling_sheet_gives_no_more_energy_than_it_has(void **state) {
    const double mass = WATER_DENSITY * DEPTH;
    const float drop = 0.3F;
    skirl_world *world = test_world(test_backend(state));
    skirl_fluid water = add_pool(world, (skirl_vec3){1, DEPTH, 1}, SMALL_COUNT);
    skirl_cloth_desc desc = sheet_desc((skirl_vec3){0.5F, DEPTH + drop, 0.5F}, 0.7F, 14);
    desc.rotation = (skirl_quat){0.06F, 0, 0.08F, 0.995F};
    desc.absorbency = 0;
    skirl_body sheet = add_cloth(world, &desc);
    for (int i = 0; i < (runs_long(state) ? 20 : 4); i++) {
        run_for(world, 0.25);
        assert_true(energy_of(world, water, mass) < desc.mass * GRAVITY * drop);
    }
    assert_true(figures_of(world, sheet).fastest < 0.1);
    assert_afloat(figures_of(world, sheet));
    skirl_world_destroy(world);
}

static uint32_t count_within(skirl_world *world, skirl_fluid water, double height, double radius) {
    test_particles all = particles_of(world, water);
    uint32_t count = 0;
    for (uint32_t i = 0; i < all.count; i++) {
        const double *at = all.at[i].position;
        count += hypot(hypot(at[0], at[2]), at[1] - height) < radius;
    }
    free(all.at);
    return count;
}

/* Soaked or not. What gets through falls out of the boundary. */
void a_bowl_holds_its_water(void **state) {
    const uint32_t count = 700;
    for (int is_waterproof = 0; is_waterproof <= runs_long(state); is_waterproof++) {
        skirl_world *world = test_world(test_backend(state));
        add_bowl(world, (skirl_vec3){0, 1, 0}, 0.5F, is_waterproof ? 0 : 4);
        skirl_fluid_desc desc = open_water((skirl_vec3){0.6F, 0.6F, 0.6F}, count, 1.5F);
        desc.shape = SKIRL_PRIMITIVE_SPHERE;
        desc.position = (skirl_vec3){0, 0.83F, 0};
        desc.boundary_min.y = 0.1F;
        skirl_fluid water = add_fluid(world, &desc);
        run_for(world, test_is_long() ? 10 : 1.25);
        uint32_t held = count_within(world, water, 1, 0.56);
        print_message("it holds %u of %u\n", held, count);
        assert_in_range(held, count * 95 / 100, count);
        skirl_world_destroy(world);
    }
}

void a_sheet_dries_once_its_pool_is_gone(void **state) {
    skirl_world *world = test_world(test_backend(state));
    test_box(world, (skirl_vec3){0, -0.5F, 0}, (skirl_vec3){9, 1, 9});
    skirl_fluid water = add_pool(world, (skirl_vec3){0.6F, DEPTH, 0.6F}, 300);
    skirl_body sheet = add_sheet(world, 0.3F, 800, 10);
    run_for(world, 0.4);
    assert_near(figures_of(world, sheet).wetness, 1, 0.01);
    assert_ok(world, skirl_fluid_destroy(world, water));
    run_for(world, 1.2);
    body_figures figures = figures_of(world, sheet);
    assert_true(figures.highest < 0.1);
    assert_near(figures.wetness, 1 - 1.2 / 120, 0.002);
    skirl_world_destroy(world);
}
