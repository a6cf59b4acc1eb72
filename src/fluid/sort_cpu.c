/* The CPU's counting sort of particles into blocks. Few change block between two sorts, and only
 * those are counted and filed one by one. */
#include "fluid/solver_cpu.h"

#define BLOCK_UNITS                                                                                \
    (SKL_PAGE_SIDE << SKL_CELL_BITS) /* A block's side, as a change of position.                   \
                                      */

void skl_cpu_fluid_append(skl_cpu_fluid *solver, uint32_t birth_count) {
    const skl_fluid *fluid = solver->base.fluid;
    uint32_t accepted = skl_min_u32(birth_count, fluid->tick.capacity - solver->count);
    uint32_t id = 0;
    for (uint32_t birth = 0; birth < accepted; birth++) {
        while (solver->drops[id].density > 0) {
            id++;
        }
        solver->drops[id] = fluid->births[birth];
        solver->ids[solver->count] = id;
        solver->particles[solver->count++] =
            skl_particle_from_drop(&fluid->tick, &solver->drops[id]);
    }
    solver->tally.counts[SKL_TALLY_BORN] += accepted;
    solver->tally.counts[SKL_TALLY_DROPPED] += birth_count - accepted;
}

static uint32_t block_along(uint32_t position) {
    return (((position & SKL_POSITION_MASK) - SKL_LOW_WALL) >> SKL_CELL_BITS) / SKL_PAGE_SIDE;
}

static uint32_t block_number(const skl_fluid_tick *tick, const skl_fluid_particle *particle) {
    return skl_page_number(tick, block_along(particle->x), block_along(particle->y),
                           block_along(particle->z));
}

static uint32_t *count_of(const skl_cpu_fluid *solver, const skl_wet_block *block) {
    const uint32_t *place = block->place;
    return &solver->block_counts[skl_page_number(&solver->base.fluid->tick, place[0], place[1],
                                                 place[2])];
}

/* With the gone bit, y is in no block. */
static bool is_within(const skl_fluid_particle *particle, const uint32_t corner[3]) {
    uint32_t x = (particle->x & SKL_POSITION_MASK) - corner[0];
    return (x | (particle->y - corner[1]) | (particle->z - corner[2])) < BLOCK_UNITS;
}

static void swap_slots(skl_cpu_fluid *solver, uint32_t a, uint32_t b) {
    skl_fluid_particle particle = solver->particles[a];
    uint32_t id = solver->ids[a];
    solver->particles[a] = solver->particles[b];
    solver->ids[a] = solver->ids[b];
    solver->particles[b] = particle;
    solver->ids[b] = id;
}

void skl_cpu_fluid_sift(skl_cpu_fluid *solver, uint32_t first, uint32_t end) {
    for (skl_wet_block *block = solver->wet + first; block < solver->wet + end; block++) {
        const uint32_t corner[] = {SKL_LOW_WALL + block->place[0] * BLOCK_UNITS,
                                   SKL_LOW_WALL + block->place[1] * BLOCK_UNITS,
                                   SKL_LOW_WALL + block->place[2] * BLOCK_UNITS};
        uint32_t leavers = block->first + block->count;
        for (uint32_t slot = leavers; slot-- > block->first;) {
            if (!is_within(&solver->particles[slot], corner)) {
                swap_slots(solver, slot, --leavers);
            }
        }
        block->stayers = leavers - block->first;
    }
}

typedef void newcomer_visit(skl_cpu_fluid *solver, uint32_t slot);

/* Visits those that have left one of the earlier blocks, and the newborn after the last. */
static void visit_newcomers(skl_cpu_fluid *solver, uint32_t earlier_count, newcomer_visit *visit) {
    const skl_wet_block *earlier = solver->spare_wet;
    uint32_t slot = 0;
    for (uint32_t next = 0; next <= earlier_count; next++) {
        uint32_t end = next < earlier_count ? earlier[next].first : solver->count;
        for (; slot < end; slot++) {
            if (!(solver->particles[slot].y & SKL_GONE_BIT)) {
                visit(solver, slot);
            }
        }
        slot += next < earlier_count ? earlier[next].stayers : 0;
    }
}

static void count_newcomer(skl_cpu_fluid *solver, uint32_t slot) {
    const skl_fluid_particle *particle = &solver->particles[slot];
    if (solver->block_counts[block_number(&solver->base.fluid->tick, particle)]++ == 0) {
        solver->wet[solver->wet_count++] = (skl_wet_block){
            {block_along(particle->x), block_along(particle->y), block_along(particle->z)}};
    }
}

static void file_newcomer(skl_cpu_fluid *solver, uint32_t slot) {
    const skl_fluid_particle *particle = &solver->particles[slot];
    uint32_t to = solver->block_counts[block_number(&solver->base.fluid->tick, particle)]++;
    solver->spare_particles[to] = *particle;
    solver->spare_ids[to] = solver->ids[slot];
}

/* Returns how many there were before. */
static uint32_t find_wet_blocks(skl_cpu_fluid *solver) {
    skl_wet_block *earlier = solver->wet;
    uint32_t earlier_count = solver->wet_count;
    solver->wet = solver->spare_wet;
    solver->spare_wet = earlier;
    solver->wet_count = 0;
    for (skl_wet_block *block = earlier; block < earlier + earlier_count; block++) {
        if (block->stayers > 0) {
            block->before = block->first;
            *count_of(solver, block) = block->stayers;
            solver->wet[solver->wet_count++] = *block;
        }
    }
    visit_newcomers(solver, earlier_count, count_newcomer);
    return earlier_count;
}

static void file_newcomers(skl_cpu_fluid *solver, uint32_t earlier_count) {
    uint32_t filed = 0;
    for (skl_wet_block *block = solver->wet; block < solver->wet + solver->wet_count; block++) {
        block->first = filed;
        block->count = *count_of(solver, block);
        *count_of(solver, block) = filed + block->stayers;
        filed += block->count;
    }
    visit_newcomers(solver, earlier_count, file_newcomer);
    skl_fluid_particle *sorted = solver->spare_particles;
    uint32_t *sorted_ids = solver->spare_ids;
    solver->spare_particles = solver->particles;
    solver->spare_ids = solver->ids;
    solver->particles = sorted;
    solver->ids = sorted_ids;
    solver->count = filed;
}

void skl_cpu_fluid_bring_stayers(skl_cpu_fluid *solver, uint32_t first, uint32_t end) {
    for (const skl_wet_block *block = solver->wet + first; block < solver->wet + end; block++) {
        memcpy(solver->particles + block->first, solver->spare_particles + block->before,
               block->stayers * sizeof *solver->particles);
        memcpy(solver->ids + block->first, solver->spare_ids + block->before,
               block->stayers * sizeof *solver->ids);
    }
}

/* False if they ran out. */
static bool claim_pages(const skl_fluid_tick *tick, skl_paging *paging, const uint32_t block[3]) {
    for (uint32_t which = 0; which < SKL_TILE_PAGES; which++) {
        uint32_t page = skl_page_number(tick, block[0] + (which & 1), block[1] + (which >> 1 & 1),
                                        block[2] + (which >> 2));
        if (paging->table[page] != 0) {
            continue;
        }
        if (paging->end == tick->page_capacity) {
            return false;
        }
        paging->owners[paging->end] = page;
        paging->table[page] = paging->end++;
    }
    return true;
}

/* As on the GPU, crowded blocks come first, and the rest have pages only if all can. */
static void hand_out_pages(skl_cpu_fluid *solver) {
    const skl_fluid_tick *tick = &solver->base.fluid->tick;
    skl_paging *paging = &solver->pagings[solver->paging == solver->pagings];
    while (paging->end > SKL_FIRST_PAGE) {
        paging->table[paging->owners[--paging->end]] = 0;
    }
    solver->paging = paging;
    solver->pages_ran_out = false;
    skl_wet_block *end = solver->wet + solver->wet_count;
    for (int crowded = 1; crowded >= 0; crowded--) {
        for (skl_wet_block *block = solver->wet; block < end; block++) {
            if ((block->count >= SKL_CROWDED_BLOCK) == crowded) {
                block->is_starved = !claim_pages(tick, paging, block->place);
                solver->pages_ran_out |= block->is_starved;
            }
        }
    }
    for (skl_wet_block *block = solver->wet; block < end; block++) {
        block->is_starved |= solver->pages_ran_out && block->count < SKL_CROWDED_BLOCK;
    }
}

void skl_cpu_fluid_sort(skl_cpu_fluid *solver) {
    const skl_fluid_tick *tick = &solver->base.fluid->tick;
    file_newcomers(solver, find_wet_blocks(solver));
    hand_out_pages(solver);
    for (skl_wet_block *block = solver->wet; block < solver->wet + solver->wet_count; block++) {
        *count_of(solver, block) = 0;
        block->nodes = skl_nodes_near_block(tick, solver->colliders->rows, block->place);
        solver->tally.counts[SKL_TALLY_SATURATIONS] += block->count >= tick->saturated_block;
    }
}
