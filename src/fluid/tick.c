/* A fluid's tick, the same for either solver. */
#include "base/noise.h"
#include "fluid/solver.h"

#include <stdio.h>

/* A collider that meets still fluid throws it at up to twice its own speed. */
#define REBOUND 2.0F
#define EDDY_TURNOVER 0.15 /* A gas's eddies change by so much as its usual flow crosses one. */

static float fastest_wind(const skl_air *air) {
    float speed = 0;
    for (uint32_t i = 0; i < air->zone_count; i++) {
        speed += skl_length(air->zones[i].velocity) + air->zones[i].eddy_speed;
    }
    return speed;
}

static void count_softening(skl_fluid *fluid) {
    const skirl_logger *logger = &fluid->owner->world.logger;
    if (fluid->pace.is_softened && fluid->softened_ticks++ == 0 && logger->write) {
        char note[sizeof(skirl_error)];
        (void)snprintf(note, sizeof note,
                       "a fluid would need more than its max_substeps, %u, so it is softened: "
                       "bulk_modulus %.3g Pa, viscosity %.3g Pa·s, top speed %.3g m/s",
                       fluid->desc.max_substeps, fluid->outline.law.modulus,
                       fluid->outline.viscosity, fluid->tick.top_speed);
        logger->write(SKIRL_LOG_NOTE, note, logger->user);
    }
}

static void drift_eddies(skl_fluid *fluid, double seconds) {
    double eddy_size = SKL_GAS_EDDY_CELLS * fluid->outline.cell_size;
    fluid->eddy_drift += seconds * EDDY_TURNOVER * fluid->outline.usual_speed / eddy_size;
    skl_point drift = {0.5 * fluid->eddy_drift, -fluid->eddy_drift, 0.3 * fluid->eddy_drift};
    fluid->tick.eddy_phase = skl_wrap_place(drift, SKL_NOISE_PERIOD);
}

uint32_t skl_fluid_plan_tick(skl_fluid_outline *outline, const skl_moment *moment) {
    skl_fluid *fluid = (skl_fluid *)outline;
    skl_fluid_tick *tick = &fluid->tick;
    skl_split_point(outline->corner, &tick->corner, &tick->corner_error);
    skl_box walls = {skl_add(tick->corner, outline->walls.min),
                     skl_add(tick->corner, outline->walls.max)};
    fluid->drive.stirring =
        skl_max(fluid->drive.stirring, REBOUND * skl_fastest_solid(moment->colliders->rows, walls));
    skl_feel_pushes(fluid, (float)moment->seconds);
    return skl_substeps_needed(fluid, moment->gravity, fastest_wind(moment->air),
                               (float)moment->seconds);
}

uint32_t skl_fluid_begin_tick(skl_fluid_outline *outline, const skl_moment *moment,
                              uint32_t multiple) {
    skl_fluid *fluid = (skl_fluid *)outline;
    skl_fluid_tick *tick = &fluid->tick;
    skl_pace_fluid(fluid, moment->gravity, fastest_wind(moment->air), (float)moment->seconds,
                   multiple);
    fluid->exchange_substeps = 0;
    count_softening(fluid);
    skl_list_drains(fluid);
    skl_list_pushes(fluid);
    skl_list_jets(fluid);
    if (skl_fluid_is_gas(fluid)) {
        tick->air = *moment->air;
        drift_eddies(fluid, moment->seconds);
    }
    fluid->total_substeps += fluid->pace.substeps;
    outline->version++;
    fluid->solver->calls->begin_tick(fluid->solver, moment->colliders);
    return fluid->pace.substeps;
}

void skl_fluid_substep(skl_fluid_outline *outline, uint32_t number) {
    skl_fluid *fluid = (skl_fluid *)outline;
    const skl_pace *pace = &fluid->pace;
    skl_substep substep = {.share = (float)number / (float)pace->substeps,
                           .carry = fluid->grid_top_speed / fluid->tick.top_speed,
                           .is_last = number + 1 == pace->substeps};
    if (fluid->exchange_substeps > 0) {
        uint64_t serial = fluid->total_substeps - pace->substeps + number;
        substep.since_pose = (float)(number % fluid->exchange_substeps);
        substep.stamp = 1 + (uint32_t)((serial + 1) % SKL_STAMPS);
        substep.last_stamp = 1 + (uint32_t)(serial % SKL_STAMPS);
        substep.is_coupled = true;
    }
    bool sorts = number % pace->sort_interval == 0;
    if (sorts) {
        uint32_t until_next = skl_min_u32(pace->sort_interval, pace->substeps - number);
        substep.birth_count = skl_pour(fluid, (float)until_next * pace->seconds);
        outline->most = skl_min_u32(outline->most + substep.birth_count, fluid->tick.capacity);
    }
    fluid->solver->calls->substep(fluid->solver, substep, sorts);
    fluid->grid_top_speed = fluid->tick.top_speed;
}
