/* One substep of one particle, between its gather and its scatter: MLS-MPM (Hu et al. 2018) for a
 * weakly compressible fluid. Velocity and the affine matrix go straight back to the grid, so a
 * particle keeps only its position and its strain. */
#include "fluid/tick.h"

static float divergence_of(const skl_local_field *field) {
    return field->slopes[0].x + field->slopes[1].y + field->slopes[2].z;
}

/* The strains that the grid's density allows. That is noisy where particles are mixed, and too low
 * at a free surface; its gradient shows how much of either there can be. It is also too low by a
 * wall, unless the wall is thin and has fluid behind it, and then it does not fall toward it. */
static skirl_range likely_strains(const skl_touch *touch, const skl_local_field *field,
                                  float cover) {
    skirl_vec3 slope = {field->slopes[0].w, field->slopes[1].w, field->slopes[2].w};
    slope = skl_scale(slope, 1 / touch->openness);
    float lean_squared = skl_max(skl_dot(touch->lean, touch->lean), SKL_FULL_LEAN * SKL_FULL_LEAN);
    float dryness = skl_dot(slope, touch->lean) / lean_squared;
    float backing = skl_clamp(1 - SKL_DRY_WALL * dryness, 0, 1);
    slope = skl_add_scaled(slope, touch->lean, -cover);
    float rise = skl_dot(slope, touch->lean) / lean_squared;
    slope = skl_add_scaled(slope, touch->lean, -skl_max(rise, 0));
    float roughness = skl_max(SKL_SURFACE_SLACK * skl_length(slope), SKL_LEAST_SLACK);
    float least =
        skl_mix(cover, field->value.w, backing) - 1 - skl_min(roughness, SKL_DENSITY_NOISE);
    return (skirl_range){least, cover - 1 + roughness};
}

/* Strain follows the flow's divergence, which is smooth but drifts, so that a pool would slowly
 * sink. The grid's density does not drift, and draws it back once it is outside the likely range.
 */
static float next_strain(const skl_fluid_tick *tick, skirl_range likely,
                         const skl_local_field *field, float strain) {
    float error = skl_clamp(strain, likely.min, likely.max) - strain;
    float haste = 1 + SKL_CROWDING_HASTE * skl_max(error - SKL_DENSITY_NOISE, 0);
    error = skl_min(error, skl_max(tick->crowded_strain - strain, 0));
    strain += error * skl_min(tick->relaxation * haste, 1);
    /* A particle with few neighbours rings faster than the rest, so it is made softer. */
    float firmness = skl_min(SKL_LONE_FIRMNESS + field->value.w, 1);
    strain -= (1 + strain) * (tick->travel * divergence_of(field)) * firmness;
    return skl_clamp(strain, SKL_LEAST_STRAIN, tick->most_strain);
}

/* Adds the stress to the velocity's slopes, which then scatter both. `packing` is the least strain
 * that its crowding shows, and a crowded particle has less volume to push with. */
static void add_stress(const skl_fluid_tick *tick, const skl_touch *touch, float strain,
                       float packing, skl_local_field *field) {
    skl_pressure_law law = {tick->modulus, tick->knee};
    float elastic = strain > 0 ? skl_strain_pressure(law, strain) / (1 + skl_max(strain, packing))
                               : law.modulus * strain;
    float pressure = skl_max(elastic - tick->damping * divergence_of(field), -tick->tension);
    skirl_vec3 x = skl_row_vector(field->slopes[0]);
    skirl_vec3 y = skl_row_vector(field->slopes[1]);
    skirl_vec3 z = skl_row_vector(field->slopes[2]);
    const skirl_vec3 slopes[] = {x, y, z};
    const skirl_vec3 transposed[] = {{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}};
    const skirl_vec3 pressures[] = {{pressure, 0, 0}, {0, pressure, 0}, {0, 0, pressure}};
    for (int axis = 0; axis < 3; axis++) {
        skirl_vec3 sum =
            skl_add_scaled(slopes[axis], skl_add(slopes[axis], transposed[axis]), -tick->viscosity);
        sum = skl_clamp3(skl_add(skl_add(sum, pressures[axis]), touch->leverage[axis]),
                         SKL_MOST_AFFINE);
        field->slopes[axis] = (skl_vec4){sum.x, sum.y, sum.z, 0};
    }
}

/* A liquid's foam, or a gas's life, at the end of the tick. */
static float next_mark(const skl_surroundings *around, const skl_local_field *field, float cover,
                       float mark) {
    const skl_fluid_tick *tick = around->tick;
    if (around->is_gas) {
        return skl_max(mark - tick->life_step, 0);
    }
    const skl_vec4 *slopes = field->slopes;
    skirl_vec3 stretch = {slopes[0].x, slopes[1].y, slopes[2].z};
    skirl_vec3 skew = {slopes[1].z + slopes[2].y, slopes[2].x + slopes[0].z,
                       slopes[0].y + slopes[1].x};
    float shear = sqrtf(2 * skl_dot(stretch, stretch) + skl_dot(skew, skew));
    float whipping = skl_clamp(shear / tick->foam_shear - 1, 0, 2);
    float exposure =
        skl_clamp((SKL_BURIED_COVER - cover) / (SKL_BURIED_COVER - SKL_BARE_COVER), 0, 1);
    return skl_min(mark * tick->foam_kept + tick->foam_gain * whipping * exposure, 1);
}

static uint32_t pack_marks(float mark, float cover) {
    return (uint32_t)(mark * SKL_MARK_STEPS + 0.5F) |
           (uint32_t)(skl_clamp(cover, 0, 1) * SKL_MARK_STEPS + 0.5F) << 16;
}

/* Moves one coordinate, and keeps it within the boundary. False if that held it back. */
static bool move_along(uint32_t *position, float change, uint32_t high_wall) {
    uint32_t moved = *position + (uint32_t)skl_round_small(change);
    *position = skl_min_u32(skl_max_u32(moved, SKL_LOW_WALL), high_wall);
    return *position == moved;
}

/* Returns its fate. */
static uint32_t move(const skl_fluid_tick *tick, skirl_vec3 velocity,
                     skl_fluid_particle *particle) {
    bool within_x = move_along(&particle->x, velocity.x * tick->stride, tick->high_walls.x);
    bool within_y = move_along(&particle->y, velocity.y * tick->stride, tick->high_walls.y);
    bool within_z = move_along(&particle->z, velocity.z * tick->stride, tick->high_walls.z);
    if (tick->is_open && !(within_x && within_y && within_z)) {
        return SKL_TALLY_ESCAPED;
    }
    return skl_is_drained(tick, skl_particle_cells(particle)) ? SKL_TALLY_DRAINED : SKL_STAYS;
}

/* Within the top speed, in the same direction: so it still crosses no wall that stands still. */
static skirl_vec3 limit_speed(skirl_vec3 velocity, skl_fluid_tally *tally) {
    float fastest = skl_max(skl_max(fabsf(velocity.x), fabsf(velocity.y)), fabsf(velocity.z));
    if (fastest <= 1) {
        return velocity;
    }
    tally->counts[SKL_TALLY_CLAMPS]++;
    return skl_clamp3(skl_scale(velocity, 1 / fastest), 1);
}

bool skl_advance_particle(const skl_surroundings *around, uint32_t id, skl_fluid_particle *particle,
                          skl_local_field *field) {
    const skl_fluid_tick *tick = around->tick;
    skl_drop *drop = &around->drops[id];
    bool is_loose = (particle->x & SKL_LOOSE_BIT) != 0;
    particle->x &= SKL_POSITION_MASK;
    if (is_loose) {
        skirl_vec3 own = skl_add_scaled(tick->gravity, drop->velocity, 1 / tick->top_speed);
        *field = (skl_local_field){.value = {own.x, own.y, own.z, skl_drop_cover(drop)}};
    }
    skirl_vec3 place = skl_particle_cells(particle);
    skirl_vec3 velocity = skl_add(skl_row_vector(field->value), skl_push_at(tick, place));
    skl_touch touch = skl_touch_walls(around, id, particle, velocity);
    touch.openness = skl_max(touch.openness, SKL_LEAST_OPENNESS);
    velocity = limit_speed(touch.velocity, around->tally);
    float cover = field->value.w / touch.openness;
    skirl_range likely = likely_strains(&touch, field, cover);
    if (!is_loose) {
        particle->strain = next_strain(tick, likely, field, particle->strain);
    }
    uint32_t fate = move(tick, velocity, particle);

    if (around->substep.is_last) {
        float mark = next_mark(around, field, cover, skl_drop_foam(drop));
        *drop = (skl_drop){skl_scale(skl_particle_cells(particle), tick->cell_size),
                           1 + particle->strain, skl_scale(velocity, tick->top_speed),
                           pack_marks(mark, field->value.w)};
        fate = fate == SKL_STAYS && around->is_gas && mark == 0 ? SKL_TALLY_FADED : fate;
    }
    if (fate != SKL_STAYS) {
        around->tally->counts[fate]++;
        drop->density = 0;
        particle->y |= SKL_GONE_BIT;
        return false;
    }
    if (around->is_starved || (is_loose && skl_is_in_jet(tick, place, velocity))) {
        drop->velocity = skl_scale(velocity, tick->top_speed);
        particle->x |= SKL_LOOSE_BIT;
        return false;
    }
    velocity = skl_add(velocity, touch.kick);
    field->value = (skl_vec4){velocity.x, velocity.y, velocity.z, 1};
    if (around->is_gas) {
        skl_mix_with_air(tick, place, cover, field);
    }
    velocity = skl_clamp3(skl_row_vector(field->value), SKL_MOST_KICKED_SPEED);
    field->value = (skl_vec4){velocity.x, velocity.y, velocity.z, 1};
    add_stress(tick, &touch, particle->strain, likely.min, field);
    return true;
}

static uint32_t position_of(float cells, uint32_t high_wall) {
    float units = skl_clamp(cells * SKL_CELL_UNITS, (float)SKL_LOW_WALL, (float)high_wall);
    return skl_min_u32((uint32_t)units, high_wall);
}

skl_fluid_particle skl_particle_from_drop(const skl_fluid_tick *tick, const skl_drop *drop) {
    skirl_vec3 cells = skl_scale(drop->position, 1 / tick->cell_size);
    return (skl_fluid_particle){position_of(cells.x, tick->high_walls.x) | SKL_LOOSE_BIT,
                                position_of(cells.y, tick->high_walls.y),
                                position_of(cells.z, tick->high_walls.z), drop->density - 1};
}
