/* The twin of particle.c. */
#ifndef SKL_FLUID_PARTICLE_LANES_H
#define SKL_FLUID_PARTICLE_LANES_H

#include "fluid/gas_lanes.h"
#include "fluid/walls_lanes.h"
#include "fluid/zones_lanes.h"

SKL_WIDE wide wide_divergence_of(const wide_field *field) {
    return wide_add(wide_add(field->slopes[0].x, field->slopes[1].y), field->slopes[2].z);
}

typedef struct wide_range {
    wide min, max;
} wide_range;

SKL_WIDE wide_range wide_likely_strains(const wide_touch *touch, const wide_field *field,
                                        wide cover) {
    wide3 slope = wide3_scale(field->density_slope, wide_inverse(touch->openness));
    wide lean_squared =
        wide_max(wide3_dot(touch->lean, touch->lean), wide_of(SKL_FULL_LEAN * SKL_FULL_LEAN));
    wide dryness = wide_div(wide3_dot(slope, touch->lean), lean_squared);
    wide backing = wide_clamp(wide_rest(wide_times(SKL_DRY_WALL, dryness)), 0, 1);
    slope = wide3_sub_scaled(slope, touch->lean, cover);
    wide rise = wide_div(wide3_dot(slope, touch->lean), lean_squared);
    slope = wide3_sub_scaled(slope, touch->lean, wide_positive(rise));
    wide roughness =
        wide_max(wide_times(SKL_SURFACE_SLACK, wide3_length(slope)), wide_of(SKL_LEAST_SLACK));
    wide backed = wide_add(cover, wide_mul(wide_sub(field->density, cover), backing));
    wide least = wide_sub(wide_plus(-1, backed), wide_min(roughness, wide_of(SKL_DENSITY_NOISE)));
    return (wide_range){least, wide_add(wide_plus(-1, cover), roughness)};
}

SKL_WIDE wide wide_next_strain(const skl_fluid_tick *tick, wide_range likely,
                               const wide_field *field, wide strain) {
    wide error = wide_sub(wide_min(wide_max(strain, likely.min), likely.max), strain);
    wide haste = wide_plus(
        1, wide_times(SKL_CROWDING_HASTE, wide_positive(wide_plus(-SKL_DENSITY_NOISE, error))));
    error = wide_min(error, wide_positive(wide_sub(wide_of(tick->crowded_strain), strain)));
    strain = wide_add(strain,
                      wide_mul(error, wide_min(wide_times(tick->relaxation, haste), wide_of(1))));
    wide firmness = wide_min(wide_plus(SKL_LONE_FIRMNESS, field->density), wide_of(1));
    wide loss = wide_mul(wide_plus(1, strain), wide_times(tick->travel, wide_divergence_of(field)));
    strain = wide_sub(strain, wide_mul(loss, firmness));
    return wide_clamp(strain, SKL_LEAST_STRAIN, tick->most_strain);
}

SKL_WIDE wide wide_strain_pressure(skl_pressure_law law, wide strain) {
    wide curved = wide_clamp(strain, 0, law.knee);
    wide tait = wide_mul(curved, wide_plus(1, wide_times(0.2F, curved)));
    tait = wide_mul(curved, wide_plus(2, wide_mul(curved, wide_plus(2, tait))));
    tait = wide_mul(curved, wide_plus(1, tait));
    wide square = wide_mul(wide_plus(1, curved), wide_plus(1, curved));
    wide straight = wide_mul(wide_mul(square, square), wide_positive(wide_plus(-law.knee, strain)));
    return wide_times(law.modulus, wide_add(tait, straight));
}

SKL_WIDE void wide_add_stress(const skl_fluid_tick *tick, const wide_touch *touch, wide strain,
                              wide packing, wide_field *field) {
    skl_pressure_law law = {tick->modulus, tick->knee};
    wide elastic = wide_select(
        wide_greater(strain, wide_of(0)),
        wide_div(wide_strain_pressure(law, strain), wide_plus(1, wide_max(strain, packing))),
        wide_times(law.modulus, strain));
    wide pressure =
        wide_max(wide_sub(elastic, wide_times(tick->damping, wide_divergence_of(field))),
                 wide_of(-tick->tension));
    const wide viscosity = wide_of(tick->viscosity);
    wide3 x = field->slopes[0];
    wide3 y = field->slopes[1];
    wide3 z = field->slopes[2];
    wide3 sums[] = {wide3_sub_scaled(x, wide3_add(x, (wide3){x.x, y.x, z.x}), viscosity),
                    wide3_sub_scaled(y, wide3_add(y, (wide3){x.y, y.y, z.y}), viscosity),
                    wide3_sub_scaled(z, wide3_add(z, (wide3){x.z, y.z, z.z}), viscosity)};
    sums[0].x = wide_add(sums[0].x, pressure);
    sums[1].y = wide_add(sums[1].y, pressure);
    sums[2].z = wide_add(sums[2].z, pressure);
    for (int axis = 0; axis < 3; axis++) {
        field->slopes[axis] =
            wide3_clamp(wide3_add(sums[axis], touch->leverage[axis]), SKL_MOST_AFFINE);
    }
}

SKL_WIDE wide wide_next_mark(const skl_surroundings *around, const wide_field *field, wide cover,
                             wide mark) {
    const skl_fluid_tick *tick = around->tick;
    if (around->is_gas) {
        return wide_positive(wide_plus(-tick->life_step, mark));
    }
    const wide3 *slopes = field->slopes;
    wide3 stretch = {slopes[0].x, slopes[1].y, slopes[2].z};
    wide3 skew = {wide_add(slopes[1].z, slopes[2].y), wide_add(slopes[2].x, slopes[0].z),
                  wide_add(slopes[0].y, slopes[1].x)};
    wide shear =
        wide_sqrt(wide_add(wide_times(2, wide3_dot(stretch, stretch)), wide3_dot(skew, skew)));
    wide whipping = wide_clamp(wide_plus(-1, wide_div(shear, wide_of(tick->foam_shear))), 0, 2);
    wide exposure = wide_clamp(wide_div(wide_sub(wide_of(SKL_BURIED_COVER), cover),
                                        wide_of(SKL_BURIED_COVER - SKL_BARE_COVER)),
                               0, 1);
    wide gain = wide_mul(wide_times(tick->foam_gain, whipping), exposure);
    return wide_min(wide_add(wide_times(tick->foam_kept, mark), gain), wide_of(1));
}

SKL_WIDE wide_bits wide_pack_marks(wide mark, wide cover) {
    wide_bits low = wide_truncate(wide_plus(0.5F, wide_times(SKL_MARK_STEPS, mark)));
    wide_bits high =
        wide_truncate(wide_plus(0.5F, wide_times(SKL_MARK_STEPS, wide_clamp(cover, 0, 1))));
    return bits_or(low, bits_left(high, 16));
}

/* Returns the lanes that the boundary held back. */
SKL_WIDE wide_bits wide_move_along(wide_bits *position, wide change, uint32_t high_wall) {
    wide_bits moved = bits_add(*position, wide_round(change));
    wide_bits is_under = bits_greater(bits_of(SKL_LOW_WALL), moved);
    wide_bits is_over = bits_greater(moved, bits_of(high_wall));
    *position = bits_select(is_over, bits_of(high_wall),
                            bits_select(is_under, bits_of(SKL_LOW_WALL), moved));
    return bits_or(is_under, is_over);
}

/* The first fate that a particle meets is the one that counts. */
SKL_WIDE void wide_meet_fate(skl_fluid_tally *tally, uint32_t fate, wide_bits mask,
                             wide_bits *stays) {
    wide_count(tally, fate, bits_and(mask, *stays));
    *stays = bits_without(*stays, mask);
}

/* Returns the lanes that stay. */
SKL_WIDE wide_bits wide_move(const skl_surroundings *around, wide3 velocity, wide_group *group) {
    const skl_fluid_tick *tick = around->tick;
    wide3 change = wide3_scale(velocity, wide_where(group->is_live, wide_of(tick->stride)));
    wide_bits held_x = wide_move_along(&group->position[0], change.x, tick->high_walls.x);
    wide_bits held_y = wide_move_along(&group->position[1], change.y, tick->high_walls.y);
    wide_bits held_z = wide_move_along(&group->position[2], change.z, tick->high_walls.z);
    wide_bits stays = group->is_live;
    if (tick->is_open) {
        wide_meet_fate(around->tally, SKL_TALLY_ESCAPED, bits_or(bits_or(held_x, held_y), held_z),
                       &stays);
    }
    if (tick->drain_count > 0) {
        wide_meet_fate(around->tally, SKL_TALLY_DRAINED,
                       wide_is_drained(tick, wide_particle_cells(group->position)), &stays);
    }
    return stays;
}

SKL_WIDE wide3 wide_limit_speed(wide3 velocity, wide_bits is_live, skl_fluid_tally *tally) {
    wide fastest =
        wide_max(wide_max(wide_abs(velocity.x), wide_abs(velocity.y)), wide_abs(velocity.z));
    wide_bits is_too_fast = wide_greater(fastest, wide_of(1));
    if (bits_lanes(is_too_fast)) {
        wide_count(tally, SKL_TALLY_CLAMPS, bits_and(is_too_fast, is_live));
        velocity = wide3_scale(velocity, wide_inverse(wide_max(fastest, wide_of(1))));
    }
    return wide3_clamp(velocity, 1);
}

static void wide_take_loose_fields(const skl_surroundings *around, wide_group *group) {
    const skl_fluid_tick *tick = around->tick;
    wide_field *field = &group->field;
    uint32_t lanes = bits_lanes(group->is_loose);
    for (uint32_t lane = 0; lane < SKL_LANES; lane++) {
        if (lanes >> lane & 1) {
            const skl_drop *drop = &around->drops[group->ids[lane]];
            wide3_set_lane(&field->velocity, lane,
                           skl_add_scaled(tick->gravity, drop->velocity, 1 / tick->top_speed));
            wide_set_lane(&field->density, lane, skl_drop_cover(drop));
        }
    }
    for (int axis = 0; axis < 3; axis++) {
        field->slopes[axis] = wide3_select(group->is_loose, wide3_zero(), field->slopes[axis]);
    }
}

/* Returns their marks. */
static wide wide_write_drops(const skl_surroundings *around, const wide_group *group, wide cover) {
    const skl_fluid_tick *tick = around->tick;
    uint32_t lanes = bits_lanes(group->is_live);
    float foams[SKL_LANES];
    for (uint32_t lane = 0; lane < SKL_LANES; lane++) {
        foams[lane] = lanes >> lane & 1 ? skl_drop_foam(&around->drops[group->ids[lane]]) : 0;
    }
    wide mark = wide_next_mark(around, &group->field, cover, wide_load(foams));
    wide3 position = wide3_scale(wide_particle_cells(group->position), wide_of(tick->cell_size));
    wide density = wide_plus(1, group->strain);
    wide3 velocity = wide3_scale(group->meeting.touch.velocity, wide_of(tick->top_speed));
    uint32_t marks[SKL_LANES];
    bits_store(marks, wide_pack_marks(mark, group->field.density));
    for (uint32_t lane = 0; lane < SKL_LANES; lane++) {
        if (lanes >> lane & 1) {
            around->drops[group->ids[lane]] =
                (skl_drop){wide3_lane(&position, lane), wide_lane(&density, lane),
                           wide3_lane(&velocity, lane), marks[lane]};
        }
    }
    return mark;
}

/* The lanes that go on without the grid. */
static wide_bits wide_flies_on(const skl_surroundings *around, const wide_group *group) {
    uint32_t lanes = bits_lanes(group->is_loose);
    float flies[SKL_LANES];
    for (uint32_t lane = 0; lane < SKL_LANES; lane++) {
        flies[lane] =
            around->is_starved ||
            (lanes >> lane & 1 && skl_is_in_jet(around->tick, wide3_lane(&group->place, lane),
                                                wide3_lane(&group->meeting.touch.velocity, lane)));
    }
    return wide_greater(wide_load(flies), wide_of(0));
}

/* Those that leave, and those that stay loose, scatter nothing. */
static void wide_let_go(const skl_surroundings *around, wide_group *group, wide_bits stays) {
    group->is_loose = bits_and(stays, wide_flies_on(around, group));
    uint32_t lanes = bits_lanes(group->is_live);
    uint32_t staying = bits_lanes(stays);
    uint32_t loose = bits_lanes(group->is_loose);
    for (uint32_t lane = 0; lane < SKL_LANES; lane++) {
        if ((lanes & ~staying) >> lane & 1) {
            around->drops[group->ids[lane]].density = 0;
        } else if (loose >> lane & 1) {
            around->drops[group->ids[lane]].velocity = skl_scale(
                wide3_lane(&group->meeting.touch.velocity, lane), around->tick->top_speed);
        }
    }
    group->is_gone = bits_or(group->is_gone, bits_without(group->is_live, stays));
    group->is_live = bits_without(stays, group->is_loose);
}

/* What skl_advance_particle does before the walls... */
SKL_WIDE void wide_approach(const skl_surroundings *around, wide_group *group) {
    if (bits_lanes(group->is_loose)) {
        wide_take_loose_fields(around, group);
    }
    group->place = wide_particle_cells(group->position);
    wide_begin_meeting(group,
                       wide3_add(group->field.velocity, wide_push_at(around->tick, group->place)));
}

/* ...and after them. */
SKL_WIDE void wide_proceed(const skl_surroundings *around, wide_group *group) {
    const skl_fluid_tick *tick = around->tick;
    wide_touch *touch = &group->meeting.touch;
    wide_field *field = &group->field;
    touch->openness = wide_max(touch->openness, wide_of(SKL_LEAST_OPENNESS));
    touch->velocity = wide_limit_speed(touch->velocity, group->is_live, around->tally);
    wide cover = wide_div(field->density, touch->openness);
    wide_range likely = wide_likely_strains(touch, field, cover);
    group->packing = likely.min;
    group->strain = wide_select(group->is_loose, group->strain,
                                wide_next_strain(tick, likely, field, group->strain));
    wide_bits stays = wide_move(around, touch->velocity, group);

    if (around->substep.is_last) {
        wide_bits has_life = wide_greater(wide_write_drops(around, group, cover), wide_of(0));
        if (around->is_gas) {
            wide_meet_fate(around->tally, SKL_TALLY_FADED, bits_without(stays, has_life), &stays);
        }
    }
    if (around->is_starved ||
        bits_lanes(bits_or(group->is_loose, bits_without(group->is_live, stays)))) {
        wide_let_go(around, group, stays);
    }
    field->velocity = wide3_add(touch->velocity, touch->kick);
    if (around->is_gas) {
        wide_mix_with_air(tick, group->place, cover, field);
    }
    field->velocity = wide3_clamp(field->velocity, SKL_MOST_KICKED_SPEED);
}

/* Leaves live the lanes that scatter. */
static void wide_advance_particles(const skl_surroundings *around, uint32_t tank_walls,
                                   wide_group *groups, wide_group *end) {
    for (wide_group *group = groups; group < end; group++) {
        wide_approach(around, group);
    }
    wide_touch_walls(around, tank_walls, groups, end);
    for (wide_group *group = groups; group < end; group++) {
        wide_proceed(around, group);
    }
    for (wide_group *group = groups; group < end; group++) {
        wide_add_stress(around->tick, &group->meeting.touch, group->strain, group->packing,
                        &group->field);
    }
}

#endif
