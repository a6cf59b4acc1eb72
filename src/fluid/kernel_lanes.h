/* A substep in SIMD lanes. A block copies its tile of nodes from the grid, takes its particles
 * through each stage a batch at a time, and adds its tile of sums to the grid. */
#ifndef SKL_FLUID_KERNEL_LANES_H
#define SKL_FLUID_KERNEL_LANES_H

#include "fluid/particle_lanes.h"
#include "fluid/transfer_lanes.h"

/* A batch and both tiles fit in a first-level cache of 32 KiB. */
#define BATCH_PARTICLES 48U
#define SPARSE_BLOCK 16U /* Particles. More than these are taken to reach their whole tile. */
#define ROW_CHANNELS (STEP_X * SKL_PAGE_SIDE) /* Of a page. */

typedef struct wide_tiles {
    _Alignas(64) float nodes[STEP_X * SKL_TILE_NODES];
    uint32_t sums[STEP_X * SKL_TILE_NODES]; /* Zeros between blocks. */
} wide_tiles;

static size_t page_of_tile(const skl_fluid_tick *tick, const skl_paging *paging,
                           const uint32_t block[3], uint32_t which) {
    return paging->table[skl_page_number(tick, block[0] + (which & 1), block[1] + (which >> 1 & 1),
                                         block[2] + (which >> 2))];
}

/* Where a row of one of its pages begins in a tile. */
SKL_WIDE size_t row_in_tile(uint32_t which, uint32_t row) {
    size_t corner = (which & 1) * STEP_X + (which >> 1 & 1) * STEP_Y + (which >> 2) * STEP_Z;
    return SKL_PAGE_SIDE * corner + row % SKL_PAGE_SIDE * STEP_Y + row / SKL_PAGE_SIDE * STEP_Z;
}

/* A bit for each page of its tile that a block's particles reach. Spray seldom reaches half. */
static uint32_t pages_reached(const skl_cpu_fluid *solver, const skl_wet_block *block) {
    static const uint32_t low_pages[] = {0x55, 0x33, 0x0F};
    const uint32_t all = (1U << SKL_TILE_PAGES) - 1;
    uint32_t reached = block->count > SPARSE_BLOCK ? all : 0;
    for (uint32_t i = 0; i < block->count && reached != all; i++) {
        const skl_fluid_particle *particle = &solver->particles[block->first + i];
        const uint32_t position[] = {particle->x, particle->y, particle->z};
        uint32_t own = all;
        for (int axis = 0; axis < 3; axis++) {
            uint32_t node = ((position[axis] & SKL_POSITION_MASK) >> SKL_CELL_BITS) -
                            block->place[axis] * SKL_PAGE_SIDE;
            own &= (node - 1 < SKL_PAGE_SIDE ? low_pages[axis] : 0) |
                   (node + 1 >= SKL_PAGE_SIDE ? ~low_pages[axis] : 0);
        }
        reached |= own;
    }
    return reached;
}

static void wide_read_tile(const skl_cpu_fluid *solver, const skl_wet_block *block, float *tile) {
    uint32_t reached = pages_reached(solver, block);
    for (uint32_t which = 0; which < SKL_TILE_PAGES; which++) {
        if (!(reached >> which & 1)) {
            continue;
        }
        size_t page =
            page_of_tile(&solver->base.fluid->tick, solver->read_paging, block->place, which);
        const float *nodes = (const float *)(solver->nodes + page * SKL_PAGE_NODES);
        for (uint32_t row = 0; row < SKL_PAGE_SIDE * SKL_PAGE_SIDE; row++) {
            for (size_t i = 0; i < ROW_CHANNELS; i += SKL_LANES) {
                wide_store(tile + row_in_tile(which, row) + i,
                           wide_load(nodes + row * ROW_CHANNELS + i));
            }
        }
    }
}

static void wide_add_tile(skl_cpu_fluid *solver, const skl_wet_block *block, uint32_t *tile) {
    uint32_t reached = pages_reached(solver, block);
    for (uint32_t which = 0; which < SKL_TILE_PAGES; which++) {
        if (!(reached >> which & 1)) {
            continue;
        }
        size_t page = page_of_tile(&solver->base.fluid->tick, solver->paging, block->place, which);
        uint32_t *sums = (uint32_t *)(solver->sums + page * SKL_PAGE_NODES);
        skl_monitor_enter(solver->locks[page % SKL_PAGE_LOCKS]);
        for (uint32_t row = 0; row < SKL_PAGE_SIDE * SKL_PAGE_SIDE; row++) {
            for (size_t i = 0; i < ROW_CHANNELS; i += SKL_LANES) {
                uint32_t *from = tile + row_in_tile(which, row) + i;
                uint32_t *to = sums + row * ROW_CHANNELS + i;
                bits_store(to, bits_add(bits_load(to), bits_load(from)));
                bits_store(from, bits_of(0));
            }
        }
        skl_monitor_leave(solver->locks[page % SKL_PAGE_LOCKS]);
    }
}

SKL_WIDE wide_bits wide_has_flag(wide word) {
    return bits_greater(bits_of(0), wide_as_bits(word));
}

/* Lanes past `count` repeat the last particle. */
SKL_WIDE void wide_load_group(const skl_fluid_particle *particles, uint32_t count,
                              wide_group *group) {
    wide words[4];
    for (uint32_t lane = 0; lane < 4; lane++) {
        words[lane] =
            quads_load((const float *)&particles[skl_min_u32(lane, count - 1)],
                       (const float *)&particles[skl_min_u32(lane + SKL_SECOND_QUAD, count - 1)]);
    }
    quads_transpose(words);
    for (int axis = 0; axis < 3; axis++) {
        group->position[axis] = bits_and(wide_as_bits(words[axis]), bits_of(SKL_POSITION_MASK));
    }
    group->strain = words[3];
    group->is_gone = wide_has_flag(words[1]);
    group->is_live = bits_without(bits_mask((1U << count) - 1), group->is_gone);
    group->is_loose = bits_and(wide_has_flag(words[0]), group->is_live);
}

SKL_WIDE void wide_store_group(const wide_group *group, uint32_t count,
                               skl_fluid_particle *particles) {
    wide_bits x = bits_or(group->position[0], bits_and(group->is_loose, bits_of(SKL_LOOSE_BIT)));
    wide_bits y = bits_or(group->position[1], bits_and(group->is_gone, bits_of(SKL_GONE_BIT)));
    wide words[] = {bits_as_wide(x), bits_as_wide(y), bits_as_wide(group->position[2]),
                    group->strain};
    quads_transpose(words);
    skl_fluid_particle unused;
    for (uint32_t lane = 0; lane < 4; lane++) {
        uint32_t second = lane + SKL_SECOND_QUAD;
        quads_store((float *)(lane < count ? &particles[lane] : &unused),
                    (float *)(second < count ? &particles[second] : &unused), words[lane]);
    }
}

static void wide_step_batch(skl_cpu_fluid *solver, const skl_surroundings *around,
                            const skl_wet_block *block, uint32_t first, wide_tiles *tiles) {
    uint32_t end = skl_min_u32(first + BATCH_PARTICLES, block->first + block->count);
    wide_group groups[BATCH_PARTICLES / SKL_LANES];
    wide_group *group = groups;
    for (uint32_t slot = first; slot < end; slot += SKL_LANES, group++) {
        if (end - slot >= SKL_LANES) {
            wide_load_group(solver->particles + slot, SKL_LANES, group);
        } else {
            wide_load_group(solver->particles + slot, end - slot, group);
        }
        group->ids = solver->ids + slot;
    }
    wide_group *groups_end = group;
    for (group = groups; group < groups_end; group++) {
        wide_gather(tiles->nodes, block->place, group);
    }
    wide_advance_particles(around, tank_walls_near(around->tick, block->place), groups, groups_end);
    group = groups;
    for (uint32_t slot = first; slot < end; slot += SKL_LANES, group++) {
        if (end - slot >= SKL_LANES) {
            wide_store_group(group, SKL_LANES, solver->particles + slot);
        } else {
            wide_store_group(group, end - slot, solver->particles + slot);
        }
        if (bits_lanes(group->is_live)) {
            wide_scatter(tiles->sums, block->place, around->tick->mass_units, group);
        }
    }
}

static void wide_step_blocks(skl_cpu_fluid *solver, skl_surroundings around, uint32_t first,
                             uint32_t end) {
    wide_tiles tiles;
    memset(tiles.sums, 0, sizeof tiles.sums);
    for (const skl_wet_block *block = solver->wet + first; block < solver->wet + end; block++) {
        around.nodes = block->nodes;
        around.is_starved = block->is_starved;
        wide_read_tile(solver, block, tiles.nodes);
        for (uint32_t done = 0; done < block->count; done += BATCH_PARTICLES) {
            wide_step_batch(solver, &around, block, block->first + done, &tiles);
        }
        if (!block->is_starved) {
            wide_add_tile(solver, block, tiles.sums);
        }
    }
}

#endif
