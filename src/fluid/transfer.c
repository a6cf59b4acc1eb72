/* The reference kernel: APIC transfers (Jiang et al. 2015) with quadratic B-splines, in plain C.
 * The kernels in lanes round exactly as this does.
 *
 * Slopes are taken about the middle node, where the offsets are -1, 0 and 1 and need no
 * multiplying, and are shifted to or from the particle once. */
#include "fluid/solver_cpu.h"

/* Along one axis: the first of three nodes, the particle's offset from the second, and weights. */
typedef struct spline {
    uint32_t first;
    float offset;
    float weights[3];
} spline;

static spline spline_at(uint32_t flagged) {
    uint32_t position = flagged & SKL_POSITION_MASK;
    uint32_t within = position & ((1U << SKL_CELL_BITS) - 1);
    float t = (float)(int32_t)within * (1 / SKL_CELL_UNITS) - 0.5F;
    return (spline){
        (position >> SKL_CELL_BITS) - 1,
        t,
        {0.5F * (0.5F - t) * (0.5F - t), 0.75F - t * t, 0.5F * (0.5F + t) * (0.5F + t)}};
}

static size_t node_at(const skl_fluid_tick *tick, const skl_paging *paging, uint32_t x, uint32_t y,
                      uint32_t z) {
    const uint32_t side = SKL_PAGE_SIDE;
    size_t page = paging->table[skl_page_number(tick, x / side, y / side, z / side)];
    return page * SKL_PAGE_NODES + x % side + side * (y % side + side * (z % side));
}

static skl_vec4 scaled(skl_vec4 a, float factor) {
    return (skl_vec4){a.x * factor, a.y * factor, a.z * factor, a.w * factor};
}

static skl_vec4 sum(skl_vec4 a, skl_vec4 b) {
    return (skl_vec4){a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w};
}

static skl_vec4 difference(skl_vec4 a, skl_vec4 b) {
    return (skl_vec4){a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w};
}

static skl_vec4 weigh(const skl_vec4 values[3], const spline *along) {
    return sum(sum(scaled(values[0], along->weights[0]), scaled(values[1], along->weights[1])),
               scaled(values[2], along->weights[2]));
}

static skl_vec4 moment(const skl_vec4 values[3], const spline *along) {
    return difference(scaled(values[2], along->weights[2]), scaled(values[0], along->weights[0]));
}

static skl_vec4 slope_of(skl_vec4 whole_moment, skl_vec4 value, const spline *along) {
    return scaled(difference(whole_moment, scaled(value, along->offset)), 4);
}

/* The sums are separable: along x, then y, then z. */
static skl_local_field gather(const skl_cpu_fluid *solver, const skl_fluid_particle *particle) {
    const skl_fluid_tick *tick = &solver->base.fluid->tick;
    spline x = spline_at(particle->x);
    spline y = spline_at(particle->y);
    spline z = spline_at(particle->z);
    skl_vec4 layers[3];
    skl_vec4 layers_x[3];
    skl_vec4 layers_y[3];
    for (uint32_t k = 0; k < 3; k++) {
        skl_vec4 rows[3];
        skl_vec4 rows_x[3];
        for (uint32_t j = 0; j < 3; j++) {
            skl_vec4 nodes[3];
            for (uint32_t i = 0; i < 3; i++) {
                nodes[i] = solver->nodes[node_at(tick, solver->read_paging, x.first + i,
                                                 y.first + j, z.first + k)];
            }
            rows[j] = weigh(nodes, &x);
            rows_x[j] = moment(nodes, &x);
        }
        layers[k] = weigh(rows, &y);
        layers_x[k] = weigh(rows_x, &y);
        layers_y[k] = moment(rows, &y);
    }
    skl_vec4 value = weigh(layers, &z);
    return (skl_local_field){value,
                             {slope_of(weigh(layers_x, &z), value, &x),
                              slope_of(weigh(layers_y, &z), value, &y),
                              slope_of(moment(layers, &z), value, &z)}};
}

static void spread(skl_vec4 value, skl_vec4 slope, const spline *along, skl_vec4 shares[3]) {
    shares[0] = scaled(difference(value, slope), along->weights[0]);
    shares[1] = scaled(value, along->weights[1]);
    shares[2] = scaled(sum(value, slope), along->weights[2]);
}

static void add_to_node(uint32_t sums[4], skl_vec4 amount) {
    sums[0] += (uint32_t)skl_round_small(amount.x);
    sums[1] += (uint32_t)skl_round_small(amount.y);
    sums[2] += (uint32_t)skl_round_small(amount.z);
    sums[3] += (uint32_t)skl_round_small(amount.w);
}

static void scatter(skl_cpu_fluid *solver, const skl_fluid_particle *particle,
                    const skl_local_field *field) {
    const skl_fluid_tick *tick = &solver->base.fluid->tick;
    spline x = spline_at(particle->x);
    spline y = spline_at(particle->y);
    spline z = spline_at(particle->z);
    for (uint32_t k = 0; k < 3; k++) {
        z.weights[k] *= tick->mass_units;
    }
    skl_vec4 middle = difference(field->value, scaled(field->slopes[0], x.offset));
    middle = difference(middle, scaled(field->slopes[1], y.offset));
    middle = difference(middle, scaled(field->slopes[2], z.offset));
    skl_vec4 layers[3];
    spread(middle, field->slopes[2], &z, layers);
    for (uint32_t k = 0; k < 3; k++) {
        skl_vec4 layer_x = scaled(field->slopes[0], z.weights[k]);
        skl_vec4 rows[3];
        spread(layers[k], scaled(field->slopes[1], z.weights[k]), &y, rows);
        for (uint32_t j = 0; j < 3; j++) {
            skl_vec4 amounts[3];
            spread(rows[j], scaled(layer_x, y.weights[j]), &x, amounts);
            for (uint32_t i = 0; i < 3; i++) {
                size_t node = node_at(tick, solver->paging, x.first + i, y.first + j, z.first + k);
                add_to_node(solver->sums[node].channels, amounts[i]);
            }
        }
    }
}

static void step_block(skl_cpu_fluid *solver, const skl_surroundings *around,
                       const skl_wet_block *block) {
    for (uint32_t slot = block->first; slot < block->first + block->count; slot++) {
        skl_fluid_particle *particle = &solver->particles[slot];
        if (particle->y & SKL_GONE_BIT) {
            continue;
        }
        skl_local_field field = gather(solver, particle);
        if (skl_advance_particle(around, solver->ids[slot], particle, &field)) {
            scatter(solver, particle, &field);
        }
    }
}

static void step_blocks(skl_cpu_fluid *solver, skl_surroundings around, uint32_t first,
                        uint32_t end) {
    for (const skl_wet_block *block = solver->wet + first; block < solver->wet + end; block++) {
        around.nodes = block->nodes;
        around.is_starved = block->is_starved;
        step_block(solver, &around, block);
    }
}

static void update_nodes(skl_cpu_fluid *solver, float carry, size_t first, size_t end) {
    const skl_fluid_tick *tick = &solver->base.fluid->tick;
    for (size_t node = first; node < end; node++) {
        const uint32_t *sums = solver->sums[node].channels;
        float mass = (float)(int32_t)sums[3];
        float scale = mass > 0 ? carry / mass : 0;
        skirl_vec3 momentum = {(float)(int32_t)sums[0], (float)(int32_t)sums[1],
                               (float)(int32_t)sums[2]};
        skirl_vec3 velocity = skl_add_scaled(tick->gravity, momentum, scale);
        solver->nodes[node] =
            (skl_vec4){velocity.x, velocity.y, velocity.z, mass * tick->unit_density};
    }
    memset(solver->sums + first, 0, (end - first) * sizeof *solver->sums);
}

const skl_fluid_kernel skl_fluid_kernel_reference = {update_nodes, step_blocks};
