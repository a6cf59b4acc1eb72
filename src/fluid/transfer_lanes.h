/* The twin of transfer.c, on a block's own copy of its nodes. A node's four channels are a quad, so
 * the transfers take a particle for each quad, where the rules take one for each lane. */
#ifndef SKL_FLUID_TRANSFER_LANES_H
#define SKL_FLUID_TRANSFER_LANES_H

#include "fluid/solver_cpu.h"
#include "fluid/tick_lanes.h"

/* A tile's nodes run along x, then y, then z. These are the steps between them, in channels. */
#define STEP_X ((size_t)4)
#define STEP_Y (STEP_X * SKL_TILE_SIDE)
#define STEP_Z (STEP_Y * SKL_TILE_SIDE)

typedef struct wide_spline {
    wide weights[3], moments[3];
} wide_spline;

/* The 3³ nodes round each particle of a group. */
typedef struct wide_stencil {
    wide_spline x, y, z;
    uint32_t first[SKL_LANES]; /* A channel of the tile. */
} wide_stencil;

/* An skl_local_field for each quad. */
typedef struct quad_field {
    wide value;
    wide slopes[3];
} quad_field;

SKL_WIDE wide_spline wide_spline_at(wide_bits position) {
    const wide half = wide_of(0.5F);
    wide_bits within = bits_and(position, bits_of((1U << SKL_CELL_BITS) - 1));
    wide t = wide_sub(wide_times(1 / SKL_CELL_UNITS, wide_from_bits(within)), half);
    wide low = wide_mul(wide_mul(half, wide_sub(half, t)), wide_sub(half, t));
    wide middle = wide_sub(wide_of(0.75F), wide_mul(t, t));
    wide high = wide_mul(wide_mul(half, wide_add(half, t)), wide_add(half, t));
    return (wide_spline){{low, middle, high},
                         {wide_mul(low, wide_sub(wide_of(-1), t)),
                          wide_mul(middle, wide_sub(wide_of(0), t)), wide_mul(high, wide_rest(t))}};
}

SKL_WIDE wide_bits wide_first_node(wide_bits position, uint32_t block) {
    return bits_sub(bits_right(position, SKL_CELL_BITS), bits_of(block * SKL_PAGE_SIDE + 1));
}

SKL_WIDE void wide_stencil_at(const wide_bits position[3], const uint32_t block[3],
                              wide_stencil *stencil) {
    stencil->x = wide_spline_at(position[0]);
    stencil->y = wide_spline_at(position[1]);
    stencil->z = wide_spline_at(position[2]);
    wide_bits node = wide_first_node(position[2], block[2]);
    node = bits_add(bits_left(node, 3), wide_first_node(position[1], block[1]));
    node = bits_add(bits_left(node, 3), wide_first_node(position[0], block[0]));
    bits_store(stencil->first, bits_left(node, 2));
}

SKL_WIDE wide_spline quad_spline(const wide_spline *lanes, uint32_t lane) {
    const wide *weights = lanes->weights;
    const wide *moments = lanes->moments;
    return (wide_spline){{quads_of_lane(weights, lane), quads_of_lane(weights + 1, lane),
                          quads_of_lane(weights + 2, lane)},
                         {quads_of_lane(moments, lane), quads_of_lane(moments + 1, lane),
                          quads_of_lane(moments + 2, lane)}};
}

SKL_WIDE wide quad_weigh(wide a, wide b, wide c, const wide weights[3]) {
    return wide_add(wide_add(wide_mul(a, weights[0]), wide_mul(b, weights[1])),
                    wide_mul(c, weights[2]));
}

/* Sums over a row or a layer of nodes: of the value, and of its moments along x and y. */
typedef struct quad_sums {
    wide value, x, y;
} quad_sums;

SKL_WIDE quad_sums quad_gather_row(const float *first, const float *second, const wide_spline *x) {
    wide a = quads_load(first, second);
    wide b = quads_load(first + STEP_X, second + STEP_X);
    wide c = quads_load(first + 2 * STEP_X, second + 2 * STEP_X);
    return (quad_sums){quad_weigh(a, b, c, x->weights), quad_weigh(a, b, c, x->moments)};
}

SKL_WIDE quad_sums quad_gather_layer(const float *first, const float *second, const wide_spline *x,
                                     const wide_spline *y) {
    quad_sums a = quad_gather_row(first, second, x);
    quad_sums b = quad_gather_row(first + STEP_Y, second + STEP_Y, x);
    quad_sums c = quad_gather_row(first + 2 * STEP_Y, second + 2 * STEP_Y, x);
    return (quad_sums){quad_weigh(a.value, b.value, c.value, y->weights),
                       quad_weigh(a.x, b.x, c.x, y->weights),
                       quad_weigh(a.value, b.value, c.value, y->moments)};
}

SKL_WIDE quad_field quad_gather(const float *tile, const wide_stencil *stencil, uint32_t lane) {
    const float *first = tile + stencil->first[lane];
    const float *second = tile + stencil->first[lane + SKL_SECOND_QUAD];
    wide_spline x = quad_spline(&stencil->x, lane);
    wide_spline y = quad_spline(&stencil->y, lane);
    quad_sums a = quad_gather_layer(first, second, &x, &y);
    quad_sums b = quad_gather_layer(first + STEP_Z, second + STEP_Z, &x, &y);
    quad_sums c = quad_gather_layer(first + 2 * STEP_Z, second + 2 * STEP_Z, &x, &y);
    wide_spline z = quad_spline(&stencil->z, lane);
    return (quad_field){quad_weigh(a.value, b.value, c.value, z.weights),
                        {wide_times(4, quad_weigh(a.x, b.x, c.x, z.weights)),
                         wide_times(4, quad_weigh(a.y, b.y, c.y, z.weights)),
                         wide_times(4, quad_weigh(a.value, b.value, c.value, z.moments))}};
}

/* From the quads of four lanes to three channels in lanes, and the fourth. */
SKL_WIDE wide3 wide_from_quads(wide quads[4], wide *fourth) {
    wide rows[] = {quads[0], quads[1], quads[2], quads[3]};
    quads_transpose(rows);
    *fourth = rows[3];
    return (wide3){rows[0], rows[1], rows[2]};
}

SKL_WIDE void wide_to_quads(wide3 channels, wide fourth, wide quads[4]) {
    quads[0] = channels.x;
    quads[1] = channels.y;
    quads[2] = channels.z;
    quads[3] = fourth;
    quads_transpose(quads);
}

static void wide_gather(const float *tile, const uint32_t block[3], wide_group *group) {
    wide_stencil stencil;
    wide_stencil_at(group->position, block, &stencil);
    wide values[4];
    wide slopes[3][4];
    for (uint32_t lane = 0; lane < 4; lane++) {
        quad_field found = quad_gather(tile, &stencil, lane);
        values[lane] = found.value;
        for (int axis = 0; axis < 3; axis++) {
            slopes[axis][lane] = found.slopes[axis];
        }
    }
    wide_field *field = &group->field;
    field->velocity = wide_from_quads(values, &field->density);
    field->slopes[0] = wide_from_quads(slopes[0], &field->density_slope.x);
    field->slopes[1] = wide_from_quads(slopes[1], &field->density_slope.y);
    field->slopes[2] = wide_from_quads(slopes[2], &field->density_slope.z);
}

SKL_WIDE wide quad_spread(wide value, wide slope, const wide_spline *along, uint32_t i) {
    return wide_add(wide_mul(value, along->weights[i]), wide_mul(slope, along->moments[i]));
}

SKL_WIDE void quad_scatter_layer(uint32_t *first, uint32_t *second, quad_sums layer,
                                 const wide_spline *x, const wide_spline *y) {
    for (uint32_t j = 0; j < 3; j++) {
        wide row = quad_spread(layer.value, layer.y, y, j);
        wide row_x = wide_mul(layer.x, y->weights[j]);
        for (uint32_t i = 0; i < 3; i++) {
            size_t step = j * STEP_Y + i * STEP_X;
            quads_add_to(first + step, second + step, wide_round(quad_spread(row, row_x, x, i)));
        }
    }
}

SKL_WIDE void quad_scatter(uint32_t *tile, const wide_stencil *stencil, uint32_t lane,
                           quad_field field) {
    uint32_t *first = tile + stencil->first[lane];
    uint32_t *second = tile + stencil->first[lane + SKL_SECOND_QUAD];
    wide_spline x = quad_spline(&stencil->x, lane);
    wide_spline y = quad_spline(&stencil->y, lane);
    wide_spline z = quad_spline(&stencil->z, lane);
    for (uint32_t k = 0; k < 3; k++) {
        quad_sums layer = {quad_spread(field.value, field.slopes[2], &z, k),
                           wide_mul(field.slopes[0], z.weights[k]),
                           wide_mul(field.slopes[1], z.weights[k])};
        quad_scatter_layer(first + k * STEP_Z, second + k * STEP_Z, layer, &x, &y);
    }
}

static void wide_scatter(uint32_t *tile, const uint32_t block[3], float mass_units,
                         const wide_group *group) {
    wide_stencil stencil;
    wide_stencil_at(group->position, block, &stencil);
    wide mass = wide_where(group->is_live, wide_of(mass_units));
    wide values[4];
    wide slopes[3][4];
    wide_to_quads(group->field.velocity, wide_of(1), values);
    for (int i = 0; i < 3; i++) {
        wide_to_quads(group->field.slopes[i], wide_of(0), slopes[i]);
        stencil.z.weights[i] = wide_mul(stencil.z.weights[i], mass);
        stencil.z.moments[i] = wide_mul(stencil.z.moments[i], mass);
    }
    for (uint32_t lane = 0; lane < 4; lane++) {
        quad_scatter(
            tile, &stencil, lane,
            (quad_field){values[lane], {slopes[0][lane], slopes[1][lane], slopes[2][lane]}});
    }
}

static void wide_update_nodes(skl_cpu_fluid *solver, float carry, size_t first, size_t end) {
    const skl_fluid_tick *tick = &solver->base.fluid->tick;
    const wide3 gravity = wide3_of(tick->gravity);
    const wide unit_density = wide_of(tick->unit_density);
    uint32_t *sums = (uint32_t *)solver->sums;
    float *nodes = (float *)solver->nodes;
    for (size_t channel = STEP_X * first; channel < STEP_X * end; channel += STEP_X * SKL_LANES) {
        wide quads[4];
        for (size_t i = 0; i < 4; i++) {
            quads[i] = wide_from_bits(bits_load(sums + channel + i * SKL_LANES));
            bits_store(sums + channel + i * SKL_LANES, bits_of(0));
        }
        wide mass;
        wide3 momentum = wide_from_quads(quads, &mass);
        wide scale = wide_where(wide_greater(mass, wide_of(0)),
                                wide_div(wide_of(carry), wide_max(mass, wide_of(1))));
        wide_to_quads(wide3_add_scaled(gravity, momentum, scale), wide_mul(mass, unit_density),
                      quads);
        for (size_t i = 0; i < 4; i++) {
            wide_store(nodes + channel + i * SKL_LANES, quads[i]);
        }
    }
}

#endif
