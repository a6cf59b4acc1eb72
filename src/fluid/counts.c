/* A fluid's stats, and what it has done to colliders. */
#include "fluid/solver.h"

void skl_take_counts(skl_fluid *fluid, const uint32_t tallies[SKL_TALLIES], const void *reactions,
                     uint32_t sensor_count, float top_speed) {
    skl_fluid_counts *counts = &fluid->counts;
    for (uint32_t i = 0; i < SKL_TALLIES; i++) {
        counts->tallies[i] += tallies[i] - counts->last_seen[i];
        counts->last_seen[i] = tallies[i];
    }
    float newtons = fluid->outline.particle_mass * top_speed * fluid->owner->world.tick_rate /
                    SKL_REACTION_UNITS;
    for (uint32_t sensor = 0; sensor < sensor_count; sensor++) {
        int64_t sums[SKL_REACTION_SUMS]; /* A snapshot does not align them. */
        memcpy(sums, (const char *)reactions + sensor * sizeof sums, sizeof sums);
        skirl_vec3 force = {(float)sums[0], (float)sums[1], (float)sums[2]};
        skirl_vec3 torque = {(float)sums[3], (float)sums[4], (float)sums[5]};
        counts->reactions[sensor][0] = skl_scale(force, newtons);
        counts->reactions[sensor][1] = skl_scale(torque, newtons * fluid->outline.cell_size);
    }
}

void skl_fluids_get_reaction(const skl_fluids *fluids, uint32_t sensor, skirl_vec3 *force,
                             skirl_vec3 *torque) {
    *force = (skirl_vec3){0, 0, 0};
    *torque = *force;
    for (uint32_t i = 0; i < fluids->count; i++) {
        *force = skl_add(*force, fluids->list[i]->counts.reactions[sensor][0]);
        *torque = skl_add(*torque, fluids->list[i]->counts.reactions[sensor][1]);
    }
}

void skl_fluid_get_stats(const skl_fluid *fluid, skirl_fluid_stats *stats) {
    const skl_fluid_outline *outline = &fluid->outline;
    const uint64_t *tallies = fluid->counts.tallies;
    uint64_t gone = tallies[SKL_TALLY_DRAINED] + tallies[SKL_TALLY_ESCAPED] +
                    tallies[SKL_TALLY_FADED] + fluid->lost;
    uint64_t dropped = tallies[SKL_TALLY_DROPPED] + fluid->spilled;
    *stats = (skirl_fluid_stats){
        .boundary_min = skl_point_to_vec3(skl_point_add(outline->corner, outline->walls.min)),
        .boundary_max = skl_point_to_vec3(skl_point_add(outline->corner, outline->walls.max)),
        .cell_size = outline->cell_size,
        .spacing = outline->spacing,
        .particle_mass = outline->particle_mass,
        .bulk_modulus = outline->law.modulus,
        .viscosity = outline->viscosity,
        .top_speed = fluid->tick.top_speed,
        .max_particles = fluid->tick.capacity,
        .substeps = fluid->pace.substeps,
        .total_substeps = fluid->total_substeps,
        .softened_ticks = fluid->softened_ticks,
        .bytes = fluid->solver ? fluid->solver->bytes : 0,
        .particles = fluid->seeded + tallies[SKL_TALLY_BORN] - gone,
        .spawned = fluid->seeded + tallies[SKL_TALLY_BORN] + dropped,
        .dropped = dropped,
        .drained = tallies[SKL_TALLY_DRAINED],
        .escaped = tallies[SKL_TALLY_ESCAPED],
        .faded = tallies[SKL_TALLY_FADED],
        .lost = fluid->lost,
        .wet_blocks = fluid->counts.wet_blocks,
        .clamps = tallies[SKL_TALLY_CLAMPS],
        .saturations = tallies[SKL_TALLY_SATURATIONS],
        .grid_overflows = tallies[SKL_TALLY_OVERFLOWS],
        .type = outline->type};
}

skirl_result skl_fluids_get_stats(const skl_fluids *fluids, skirl_fluid handle,
                                  skirl_fluid_stats *stats) {
    skl_fluid *fluid = NULL;
    SKL_TRY(skl_find_fluid(fluids, handle, &fluid));
    skl_fluid_get_stats(fluid, stats);
    return SKIRL_OK;
}

skirl_result skl_foresee_fluid(const skl_fluid_request *request, skirl_vec3 gravity,
                               skirl_fluid_stats *stats, skirl_error *error) {
    skl_fluid fluid = {.seeded = request->desc.particle_count};
    SKL_TRY(skl_lay_out_fluid(request, 1, &fluid, error));
    skl_pace_fluid(&fluid, gravity, 0, 1 / 60.0F, 1);
    fluid.softened_ticks = fluid.pace.is_softened;
    skl_fluid_get_stats(&fluid, stats);
    return SKIRL_OK;
}
