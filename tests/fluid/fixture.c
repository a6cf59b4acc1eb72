#include "fluid/fixture.h"

#include <stdlib.h>

skirl_fluid_desc water_box(skirl_vec3 size, uint32_t count) {
    skirl_fluid_desc desc = skirl_fluid_defaults();
    desc.particle_count = count;
    desc.position = (skirl_vec3){size.x / 2, size.y / 2, size.z / 2};
    desc.scale = size;
    desc.whitewater = 0;
    return desc;
}

skirl_fluid_desc open_water(skirl_vec3 size, uint32_t count, float reach) {
    skirl_fluid_desc desc = water_box(size, count);
    desc.boundary = SKIRL_BOUNDARY_OPEN;
    desc.boundary_min = (skirl_vec3){-reach, -reach, -reach};
    desc.boundary_max = (skirl_vec3){reach, reach, reach};
    return desc;
}

skirl_world *weightless_world(skirl_backend backend) {
    skirl_world_desc desc = test_world_desc(backend);
    desc.gravity = (skirl_vec3){0, 0, 0};
    return test_world_from(&desc);
}

skirl_fluid add_fluid(skirl_world *world, const skirl_fluid_desc *desc) {
    skirl_fluid fluid = {0};
    assert_ok(world, skirl_fluid_create(world, desc, &fluid));
    return fluid;
}

void run_for(skirl_world *world, double seconds) {
    for (long tick = lround(seconds / TEST_TICK); tick > 0; tick--) {
        test_ticks(world, 1);
    }
}

skirl_fluid_stats stats_of(skirl_world *world, skirl_fluid fluid) {
    skirl_fluid_stats stats = {.size = sizeof stats};
    assert_ok(world, skirl_world_wait(world));
    assert_ok(world, skirl_fluid_get_stats(world, fluid, &stats));
    assert_int_equal(stats.spawned, stats.particles + stats.dropped + stats.drained +
                                        stats.escaped + stats.faded + stats.lost);
    return stats;
}

skirl_summary summary_of(skirl_world *world, skirl_fluid fluid) {
    return test_summary(world, (skirl_selection){.fluid = fluid});
}

static void keep(const skirl_particle *particle, void *user) {
    test_particles *all = user;
    all->at[all->count++] = *particle;
}

test_particles particles_of(skirl_world *world, skirl_fluid fluid) {
    test_particles all = {calloc(summary_of(world, fluid).count + 1, sizeof *all.at)};
    assert_non_null(all.at);
    assert_ok(world, skirl_capture_visit(world, (skirl_selection){.fluid = fluid}, keep, &all));
    return all;
}

skirl_vec3 mean_velocity(skirl_world *world, skirl_fluid fluid) {
    test_particles all = particles_of(world, fluid);
    double sum[3] = {0};
    for (uint32_t i = 0; i < all.count; i++) {
        sum[0] += all.at[i].velocity.x / (double)all.count;
        sum[1] += all.at[i].velocity.y / (double)all.count;
        sum[2] += all.at[i].velocity.z / (double)all.count;
    }
    free(all.at);
    return (skirl_vec3){(float)sum[0], (float)sum[1], (float)sum[2]};
}

void assert_contained(skirl_world *world, skirl_fluid fluid, uint32_t count) {
    skirl_summary summary = summary_of(world, fluid);
    skirl_fluid_stats stats = stats_of(world, fluid);
    assert_int_equal(summary.count, count);
    assert_int_equal(stats.particles, count);
    assert_true(isfinite(summary.rms_speed));
    const float low[] = {stats.boundary_min.x, stats.boundary_min.y, stats.boundary_min.z};
    const float high[] = {stats.boundary_max.x, stats.boundary_max.y, stats.boundary_max.z};
    double rounding = 1.0e-3 * stats.cell_size;
    for (int axis = 0; axis < 3; axis++) {
        assert_true(summary.min[axis] >= low[axis] - rounding);
        assert_true(summary.max[axis] <= high[axis] + rounding);
    }
}

skirl_vec3 *lattice_of(uint32_t across, uint32_t up, uint32_t deep, float spacing) {
    skirl_vec3 *sites = calloc((size_t)across * up * deep, sizeof *sites);
    assert_non_null(sites);
    for (uint32_t i = 0; i < across * up * deep; i++) {
        const uint32_t site[] = {i % across, i / across % up, i / (across * up)};
        sites[i] =
            (skirl_vec3){((float)site[0] + 0.5F) * spacing, ((float)site[1] + 0.5F) * spacing,
                         ((float)site[2] + 0.5F) * spacing};
    }
    return sites;
}
