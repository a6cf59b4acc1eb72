/* Free particles exchange momentum with a fluid.
 *
 * Cloth is far lighter than the fluid that touches it. So through each substep a particle carries
 * that fluid: its constraints move the two together, and then the fluid is given what it gained. */
#include "bodies/wet/wet_feel_particles.wgsl.h"
#include "bodies/wet/wet_pose_particles.wgsl.h"
#include "bodies/wet/wet_water.h"

/* Of cloth that is finer than the cells, only some faces are met. The rest must be as heavy. */
static float least_touches(const skl_basin *basin, float area, float cover) {
    float cells = skl_min(area / (basin->cell_size * basin->cell_size), 1);
    return basin->substeps * skl_min(cover, SKL_SUNK_COVER * skl_depth_share(cover)) * cells /
           (basin->spacing * basin->spacing);
}

/* True if there is any fluid to feel. */
static bool feel(const skl_body_work *work, uint32_t i) {
    skl_berth *berth = skl_berth_of(work);
    const skl_basin *basin = &berth->basin;
    skl_body_place *place = &work->at.places[i];
    skl_water water = skl_water_at(work, skl_in_cells(basin, place->base, place->offset));
    uint32_t vertex = basin->vertices + i * SKL_VERTEX_WORDS;
    skl_vec4 sums = skl_take_berth_sums(berth, vertex + SKL_VERTEX_SUMS, SKL_VERTEX_UNITS);
    if (water.cover == 0 && sums.w == 0) {
        return false;
    }
    skl_wet *wet = &work->at.wets[i];
    skirl_vec3 *velocity = &work->at.goings[i].velocity;
    float touches = skl_max(sums.w, least_touches(basin, wet->sealed_area, water.cover));
    wet->before = wet->fluid == 0 ? *velocity : wet->before;
    wet->fluid = basin->number;
    wet->carried += SKL_CARRIED_SHARE * basin->particle_mass * touches;
    float untouched = SKL_CARRIED_SHARE * basin->particle_mass * (touches - sums.w);
    wet->untouched += untouched;
    float give = place->inverse_mass > 0 ? 1 / (wet->mass + wet->carried) : 0;
    skirl_vec3 drag = skl_water_drag(basin, water, &wet->hindrance, *velocity, give);
    drag = skl_add_scaled(drag, skl_sub(water.velocity, *velocity), SKL_CLINGING_SHARE * untouched);
    skirl_vec3 impulse =
        skl_add_scaled(skl_add(drag, skl_water_lift(work, water, wet->hindrance.volume)),
                       skl_row_vector(sums), basin->particle_mass * basin->top_speed);
    *velocity = skl_add_scaled(*velocity, impulse, give);
    /* The last kick reached more particles than it was meant for, or fewer. */
    skl_vec4 kick = skl_berth_row(berth, vertex + SKL_VERTEX_KICK);
    float missed = kick.w - SKL_CARRIED_SHARE * basin->particle_mass * sums.w;
    wet->owed = skl_add_scaled(skl_sub(wet->owed, drag), skl_row_vector(kick), missed);
    place->inverse_mass = give;
    return true;
}

static void feel_run(const skl_body_work *work, uint32_t group) {
    skl_run run = work->at.runs[group];
    bool is_wet = false;
    for (uint32_t i = run.first; i < run.first + run.count; i++) {
        is_wet |= feel(work, i);
    }
    if (is_wet) {
        skl_raise_count(&work->at.states[run.body].is_stirred, 1);
    }
}

static void pose(const skl_body_work *work, uint32_t i) {
    skl_berth *berth = skl_berth_of(work);
    const skl_basin *basin = &berth->basin;
    skl_body_place *place = &work->at.places[i];
    skl_wet *wet = &work->at.wets[i];
    uint32_t vertex = basin->vertices + i * SKL_VERTEX_WORDS;
    skirl_vec3 cells = skl_in_cells(basin, place->base, place->offset);
    skirl_vec3 velocity = work->at.goings[i].velocity;
    skl_set_berth_row(berth, vertex + SKL_VERTEX_PLACE, cells,
                      skl_berth_row(berth, vertex + SKL_VERTEX_PLACE).w);
    skl_set_berth_row(berth, vertex + SKL_VERTEX_VELOCITY, velocity, 0);
    skirl_vec3 kick = SKL_ZERO;
    float touched = wet->carried - wet->untouched;
    if (wet->fluid == basin->number) {
        kick = place->inverse_mass > 0 ? skl_sub(velocity, wet->before) : SKL_ZERO;
        skl_stir_water(work, cells, skl_add_scaled(wet->owed, kick, wet->untouched));
        place->inverse_mass = place->inverse_mass > 0 ? 1 / wet->mass : 0;
        wet->owed = SKL_ZERO;
        wet->carried = wet->untouched = 0;
        wet->fluid = 0;
    }
    if (!work->turn.given.y) {
        skl_set_berth_row(berth, vertex + SKL_VERTEX_KICK, kick, touched);
    }
}

static void pose_run(const skl_body_work *work, uint32_t group) {
    skl_run run = work->at.runs[group];
    for (uint32_t i = run.first; i < run.first + run.count; i++) {
        pose(work, i);
    }
}

const skl_body_pass skl_feel_particles_pass = {"wet feel particles",
                                               skl_bodies_wet_wet_feel_particles_wgsl,
                                               {SKL_SHORE_SLOTS, SKL_RUNS, SKL_WRITE(SKL_PLACES),
                                                SKL_WRITE(SKL_GOINGS), SKL_WRITE(SKL_WETS),
                                                SKL_WRITE(SKL_STATES)},
                                               feel_run,
                                               3};

const skl_body_pass skl_pose_particles_pass = {
    "wet pose particles",
    skl_bodies_wet_wet_pose_particles_wgsl,
    {SKL_SHORE_SLOTS, SKL_RUNS, SKL_WRITE(SKL_PLACES), SKL_GOINGS, SKL_WRITE(SKL_WETS)},
    pose_run};
