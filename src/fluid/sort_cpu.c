/* The CPU's counting sort of particles into blocks. */
#include "fluid/solver_cpu.h"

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

static void find_wet_blocks(skl_cpu_fluid *solver) {
    const skl_fluid_tick *tick = &solver->base.fluid->tick;
    solver->wet_count = 0;
    for (uint32_t slot = 0; slot < solver->count; slot++) {
        const skl_fluid_particle *particle = &solver->particles[slot];
        if (!(particle->y & SKL_GONE_BIT) &&
            solver->block_counts[block_number(tick, particle)]++ == 0) {
            solver->wet[solver->wet_count++] = (skl_wet_block){
                {block_along(particle->x), block_along(particle->y), block_along(particle->z)}};
        }
    }
}

static void file_particles(skl_cpu_fluid *solver) {
    const skl_fluid_tick *tick = &solver->base.fluid->tick;
    uint32_t filed = 0;
    for (skl_wet_block *block = solver->wet; block < solver->wet + solver->wet_count; block++) {
        block->first = filed;
        block->count = *count_of(solver, block);
        *count_of(solver, block) = filed;
        filed += block->count;
    }
    skl_fluid_particle *sorted = solver->spare_particles;
    uint32_t *sorted_ids = solver->spare_ids;
    for (uint32_t slot = 0; slot < solver->count; slot++) {
        const skl_fluid_particle *particle = &solver->particles[slot];
        if (!(particle->y & SKL_GONE_BIT)) {
            uint32_t to = solver->block_counts[block_number(tick, particle)]++;
            sorted[to] = *particle;
            sorted_ids[to] = solver->ids[slot];
        }
    }
    solver->spare_particles = solver->particles;
    solver->spare_ids = solver->ids;
    solver->particles = sorted;
    solver->ids = sorted_ids;
    solver->count = filed;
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
    find_wet_blocks(solver);
    file_particles(solver);
    hand_out_pages(solver);
    for (skl_wet_block *block = solver->wet; block < solver->wet + solver->wet_count; block++) {
        *count_of(solver, block) = 0;
        block->nodes = skl_nodes_near_block(tick, solver->colliders->rows, block->place);
        solver->tally.counts[SKL_TALLY_SATURATIONS] += block->count >= tick->saturated_block;
    }
}
