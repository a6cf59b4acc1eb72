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

/* A value for each of three nodes, rows or layers. */
typedef struct wide_triple {
    wide low, middle, high;
} wide_triple;

typedef struct wide_spline {
    wide offset;
    wide_triple weights;
} wide_spline;

/* The 3³ nodes round each particle of a group. */
typedef struct wide_stencil {
    wide_spline x, y, z;
    uint32_t first[SKL_LANES]; /* A channel of the tile. */
} wide_stencil;

SKL_WIDE wide_spline wide_spline_at(wide_bits position) {
    const wide half = wide_of(0.5F);
    wide_bits within = bits_and(position, bits_of((1U << SKL_CELL_BITS) - 1));
    wide t = wide_sub(wide_times(1 / SKL_CELL_UNITS, wide_from_bits(within)), half);
    wide low = wide_mul(wide_mul(half, wide_sub(half, t)), wide_sub(half, t));
    wide middle = wide_sub(wide_of(0.75F), wide_mul(t, t));
    wide high = wide_mul(wide_mul(half, wide_add(half, t)), wide_add(half, t));
    return (wide_spline){t, {low, middle, high}};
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

SKL_WIDE wide_triple quad_weights(const wide_spline *along, uint32_t lane) {
    return (wide_triple){quads_of_lane(&along->weights.low, lane),
                         quads_of_lane(&along->weights.middle, lane),
                         quads_of_lane(&along->weights.high, lane)};
}

SKL_WIDE wide quad_weigh(wide_triple values, wide_triple weights) {
    return wide_add(
        wide_add(wide_mul(values.low, weights.low), wide_mul(values.middle, weights.middle)),
        wide_mul(values.high, weights.high));
}

SKL_WIDE wide quad_moment(wide_triple values, wide_triple weights) {
    return wide_sub(wide_mul(values.high, weights.high), wide_mul(values.low, weights.low));
}

/* A layer of nodes: the sum over it, and its moments along x and y. */
typedef struct quad_layer {
    wide value, x, y;
} quad_layer;

SKL_WIDE wide_triple quad_row(const float *first, const float *second) {
    return (wide_triple){quads_load(first, second), quads_load(first + STEP_X, second + STEP_X),
                         quads_load(first + 2 * STEP_X, second + 2 * STEP_X)};
}

SKL_WIDE quad_layer quad_gather_layer(const float *first, const float *second, wide_triple x,
                                      wide_triple y) {
    wide_triple low = quad_row(first, second);
    wide_triple middle = quad_row(first + STEP_Y, second + STEP_Y);
    wide_triple high = quad_row(first + 2 * STEP_Y, second + 2 * STEP_Y);
    wide_triple rows = {quad_weigh(low, x), quad_weigh(middle, x), quad_weigh(high, x)};
    wide_triple rows_x = {quad_moment(low, x), quad_moment(middle, x), quad_moment(high, x)};
    return (quad_layer){quad_weigh(rows, y), quad_weigh(rows_x, y), quad_moment(rows, y)};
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

SKL_WIDE wide3 wide_slope_of(wide moments[4], const wide_field *field, const wide_spline *along,
                             wide *of_density) {
    wide fourth;
    wide3 moment = wide_from_quads(moments, &fourth);
    *of_density = wide_times(4, wide_sub(fourth, wide_mul(field->density, along->offset)));
    return wide3_scale(wide3_sub_scaled(moment, field->velocity, along->offset), wide_of(4));
}

/* The layers are stored before they are summed, or a compiler keeps more in flight than it has
 * registers for. */
static void wide_gather(const float *tile, const uint32_t block[3], wide_group *group) {
    wide_stencil stencil;
    wide_stencil_at(group->position, block, &stencil);
    quad_layer layers[4][3];
    for (uint32_t lane = 0; lane < 4; lane++) {
        const float *first = tile + stencil.first[lane];
        const float *second = tile + stencil.first[lane + SKL_SECOND_QUAD];
        wide_triple x = quad_weights(&stencil.x, lane);
        wide_triple y = quad_weights(&stencil.y, lane);
        for (uint32_t k = 0; k < 3; k++) {
            layers[lane][k] = quad_gather_layer(first + k * STEP_Z, second + k * STEP_Z, x, y);
        }
    }
    wide values[4];
    wide moments[3][4];
    for (uint32_t lane = 0; lane < 4; lane++) {
        const quad_layer *own = layers[lane];
        wide_triple z = quad_weights(&stencil.z, lane);
        wide_triple sums = {own[0].value, own[1].value, own[2].value};
        values[lane] = quad_weigh(sums, z);
        moments[0][lane] = quad_weigh((wide_triple){own[0].x, own[1].x, own[2].x}, z);
        moments[1][lane] = quad_weigh((wide_triple){own[0].y, own[1].y, own[2].y}, z);
        moments[2][lane] = quad_moment(sums, z);
    }
    wide_field *field = &group->field;
    field->velocity = wide_from_quads(values, &field->density);
    field->slopes[0] = wide_slope_of(moments[0], field, &stencil.x, &field->density_slope.x);
    field->slopes[1] = wide_slope_of(moments[1], field, &stencil.y, &field->density_slope.y);
    field->slopes[2] = wide_slope_of(moments[2], field, &stencil.z, &field->density_slope.z);
}

SKL_WIDE wide_triple quad_spread(wide value, wide slope, wide_triple weights) {
    return (wide_triple){wide_mul(wide_sub(value, slope), weights.low),
                         wide_mul(value, weights.middle),
                         wide_mul(wide_add(value, slope), weights.high)};
}

SKL_WIDE void quad_add_row(uint32_t *first, uint32_t *second, wide_triple amounts) {
    quads_add_to(first, second, wide_round(amounts.low));
    quads_add_to(first + STEP_X, second + STEP_X, wide_round(amounts.middle));
    quads_add_to(first + 2 * STEP_X, second + 2 * STEP_X, wide_round(amounts.high));
}

SKL_WIDE void quad_scatter_layer(uint32_t *first, uint32_t *second, quad_layer layer, wide_triple x,
                                 wide_triple y) {
    wide_triple rows = quad_spread(layer.value, layer.y, y);
    quad_add_row(first, second, quad_spread(rows.low, wide_mul(layer.x, y.low), x));
    quad_add_row(first + STEP_Y, second + STEP_Y,
                 quad_spread(rows.middle, wide_mul(layer.x, y.middle), x));
    quad_add_row(first + 2 * STEP_Y, second + 2 * STEP_Y,
                 quad_spread(rows.high, wide_mul(layer.x, y.high), x));
}

SKL_WIDE void wide_spread_to_layers(const wide_field *field, const wide_stencil *stencil,
                                    quad_layer layers[4][3]) {
    wide3 middle = wide3_sub_scaled(field->velocity, field->slopes[0], stencil->x.offset);
    middle = wide3_sub_scaled(middle, field->slopes[1], stencil->y.offset);
    middle = wide3_sub_scaled(middle, field->slopes[2], stencil->z.offset);
    wide values[4];
    wide slopes[3][4];
    wide_to_quads(middle, wide_of(1), values);
    for (int axis = 0; axis < 3; axis++) {
        wide_to_quads(field->slopes[axis], wide_of(0), slopes[axis]);
    }
    for (uint32_t lane = 0; lane < 4; lane++) {
        wide_triple z = quad_weights(&stencil->z, lane);
        wide_triple shares = quad_spread(values[lane], slopes[2][lane], z);
        wide x = slopes[0][lane];
        wide y = slopes[1][lane];
        layers[lane][0] = (quad_layer){shares.low, wide_mul(x, z.low), wide_mul(y, z.low)};
        layers[lane][1] = (quad_layer){shares.middle, wide_mul(x, z.middle), wide_mul(y, z.middle)};
        layers[lane][2] = (quad_layer){shares.high, wide_mul(x, z.high), wide_mul(y, z.high)};
    }
}

static void wide_scatter(uint32_t *tile, const uint32_t block[3], float mass_units,
                         const wide_group *group) {
    wide_stencil stencil;
    wide_stencil_at(group->position, block, &stencil);
    wide mass = wide_where(group->is_live, wide_of(mass_units));
    wide_triple z = stencil.z.weights;
    stencil.z.weights =
        (wide_triple){wide_mul(z.low, mass), wide_mul(z.middle, mass), wide_mul(z.high, mass)};
    quad_layer layers[4][3];
    wide_spread_to_layers(&group->field, &stencil, layers);
    for (uint32_t lane = 0; lane < 4; lane++) {
        uint32_t *first = tile + stencil.first[lane];
        uint32_t *second = tile + stencil.first[lane + SKL_SECOND_QUAD];
        wide_triple x = quad_weights(&stencil.x, lane);
        wide_triple y = quad_weights(&stencil.y, lane);
        for (uint32_t k = 0; k < 3; k++) {
            quad_scatter_layer(first + k * STEP_Z, second + k * STEP_Z, layers[lane][k], x, y);
        }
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
