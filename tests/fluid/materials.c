/* Viscosity against theory, and what makes a gas a gas. */
#include "fluid/fixture.h"

#include <stdlib.h>

/* The amplitude of a shear across a slab, away from its ends. */
static double shear_amplitude(skirl_world *world, skirl_fluid fluid, double length, double height) {
    test_particles all = particles_of(world, fluid);
    double product = 0;
    double square = 0;
    for (const skirl_particle *at = all.at; at < all.at + all.count; at++) {
        double mode = cos(PI * at->position[1] / height);
        if (fabs(at->position[0] - length / 2) < length / 8) {
            product += at->velocity.x * mode;
            square += mode * mode;
        }
    }
    free(all.at);
    return product / square;
}

static void a_shear_dies_at_the_rate_of_its_viscosity(void **state) {
    enum { ACROSS = 56, UP = 12, DEEP = 3, COUNT = ACROSS * UP * DEEP };
    const float spacing = 0.005F;
    const double height = UP * spacing;
    skirl_vec3 *positions = lattice_of(ACROSS, UP, DEEP, spacing);
    skirl_vec3 velocities[COUNT];
    for (uint32_t i = 0; i < COUNT; i++) {
        velocities[i] = (skirl_vec3){0.02F * (float)cos(PI * positions[i].y / height), 0, 0};
    }
    skirl_world *world = weightless_world(test_backend(state));
    skirl_fluid_desc desc = open_water((skirl_vec3){1, 1, 1}, COUNT, 0.4F);
    desc.positions = positions;
    desc.velocities = velocities;
    desc.spacing = spacing;
    desc.viscosity = 10; /* Honey. */
    desc.rest_density = 1400;
    skirl_fluid honey = add_fluid(world, &desc);
    free(positions);
    test_ticks(world, 1);
    double before = shear_amplitude(world, honey, ACROSS * spacing, height);
    test_ticks(world, 2);
    double rate =
        log(before / shear_amplitude(world, honey, ACROSS * spacing, height)) / (2 * TEST_TICK);
    double theory = desc.viscosity / desc.rest_density * (PI / height) * (PI / height);
    print_message("rate %.2f/s against %.2f\n", rate, theory);
    assert_near(rate / theory, 1, 0.1);
    skirl_world_destroy(world);
}

/* Huppert (1982): a volume V on a floor that it sticks to has the radius 0.894 (g V³ t / 3ν)^⅛, and
 * a depth that goes as the cube root of 1 - r²/R². So the mean of r² is 3/7 of R². */
static void honey_spreads_as_a_viscous_gravity_current(void **state) {
    const double seconds = 1.5;
    skirl_world *world = test_world(test_backend(state));
    skirl_fluid_desc desc = water_box((skirl_vec3){0.3F, 0.1F, 0.3F}, SMALL_COUNT);
    desc.shape = SKIRL_PRIMITIVE_CYLINDER;
    desc.position = (skirl_vec3){0, 0.05F, 0};
    desc.boundary_min = (skirl_vec3){-1, 0, -1};
    desc.boundary_max = (skirl_vec3){1, 0.2F, 1};
    desc.viscosity = 20;
    desc.rest_density = 1400;
    skirl_fluid honey = add_fluid(world, &desc);
    run_for(world, seconds);
    test_particles all = particles_of(world, honey);
    double square = 0;
    for (const skirl_particle *at = all.at; at < all.at + all.count; at++) {
        square +=
            (at->position[0] * at->position[0] + at->position[2] * at->position[2]) / all.count;
    }
    free(all.at);
    double volume = PI * 0.15 * 0.15 * 0.1;
    double theory = 0.894 * pow(GRAVITY * pow(volume, 3) * seconds / (3 * 20.0 / 1400), 0.125);
    print_message("radius %.3f m against %.3f\n", sqrt(square * 7 / 3), theory);
    assert_near(sqrt(square * 7 / 3) / theory, 1, 0.1);
    skirl_world_destroy(world);
}

static skirl_fluid_desc puff(void) {
    skirl_fluid_desc desc = open_water((skirl_vec3){1, 1, 1}, SMALL_COUNT, 8);
    desc.type = SKIRL_FLUID_GAS;
    desc.shape = SKIRL_PRIMITIVE_SPHERE;
    desc.position = (skirl_vec3){0, 0, 0};
    return desc;
}

/* A ball in air of density 1.2 starts at g (1.2 - density) / (density + 0.6). */
static void a_gas_rises_or_sinks_by_its_density(void **state) {
    const float densities[] = {0.6F, 0.9F, 1.2F, 2};
    for (size_t i = 0; i < sizeof densities / sizeof densities[0]; i++) {
        skirl_world *world = test_world(test_backend(state));
        skirl_fluid_desc desc = puff();
        desc.rest_density = densities[i];
        skirl_fluid gas = add_fluid(world, &desc);
        run_for(world, 0.1);
        double theory = 0.1 * GRAVITY * (1.2 - densities[i]) / (densities[i] + 0.6);
        assert_near(mean_velocity(world, gas).y, theory, 0.02 * fabs(theory) + 1.0e-4);
        skirl_world_destroy(world);
    }
}

static double spin_of(skirl_world *world, skirl_fluid fluid) {
    test_particles all = particles_of(world, fluid);
    double sum = 0;
    for (const skirl_particle *at = all.at; at < all.at + all.count; at++) {
        sum += at->position[0] * at->velocity.y - at->position[1] * at->velocity.x;
    }
    free(all.at);
    return sum;
}

static void a_gas_keeps_its_swirl(void **state) {
    skirl_world *world = weightless_world(test_backend(state));
    skirl_fluid_desc desc = puff();
    skirl_fluid gas = add_fluid(world, &desc);
    skirl_push_desc stir = skirl_push_defaults();
    stir.radius = 0.4F;
    stir.spin.z = 3;
    assert_ok(world, skirl_fluid_push(world, gas, &stir));
    test_ticks(world, 2);
    double before = spin_of(world, gas);
    run_for(world, 4);
    print_message("it keeps %.0f%% of its angular momentum\n", 100 * spin_of(world, gas) / before);
    assert_true(before > 0);
    assert_near(spin_of(world, gas) / before, 0.9, 0.1);
    skirl_world_destroy(world);
}

static void a_gas_follows_the_wind_and_fades(void **state) {
    skirl_world *world = weightless_world(test_backend(state));
    skirl_fluid_desc desc = puff();
    desc.lifetime = 1.5F;
    skirl_fluid gas = add_fluid(world, &desc);
    skirl_wind_desc wind = skirl_wind_defaults();
    wind.direction = (skirl_vec3){0, 0, -1};
    assert_ok(world, skirl_wind_create(world, &wind, NULL));
    run_for(world, 1.4);
    assert_near(mean_velocity(world, gas).z, -0.7 * wind.strength, 0.3 * wind.strength);
    assert_int_equal(stats_of(world, gas).particles, SMALL_COUNT);
    run_for(world, 0.2);
    assert_int_equal(stats_of(world, gas).faded, SMALL_COUNT);
    assert_int_equal(summary_of(world, gas).count, 0);
    skirl_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_BOTH(a_shear_dies_at_the_rate_of_its_viscosity),
        TEST_SLOW_ON_GPU(honey_spreads_as_a_viscous_gravity_current),
        TEST_ON_BOTH(a_gas_rises_or_sinks_by_its_density),
        TEST_SLOW_ON_GPU(a_gas_keeps_its_swirl),
        TEST_ON_BOTH(a_gas_follows_the_wind_and_fades),
    };
    return TEST_RUN(tests);
}
