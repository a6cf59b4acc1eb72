/* The CPU solver in a snapshot. It stores particles by id and pages by number, so its bytes do not
 * depend on the order that sorts have left. */
#include "fluid/solver_cpu.h"

static void save_particles(const skl_cpu_fluid *solver, skl_archive *archive) {
    const skl_fluid_particle gone = {.y = SKL_GONE_BIT};
    uint32_t most = solver->base.fluid->outline.most;
    unsigned char *by_id = skl_archive_put(archive, most * sizeof gone);
    for (uint32_t id = 0; by_id && id < most; id++) {
        memcpy(by_id + id * sizeof gone, &gone, sizeof gone);
    }
    for (uint32_t slot = 0; by_id && slot < solver->count; slot++) {
        if (!(solver->particles[slot].y & SKL_GONE_BIT)) {
            memcpy(by_id + solver->ids[slot] * sizeof gone, &solver->particles[slot], sizeof gone);
        }
    }
    skl_archive_put(archive, 0);
}

void skl_cpu_fluid_save(const skl_fluid_solver *base, skl_archive *archive) {
    const skl_cpu_fluid *solver = (const skl_cpu_fluid *)base;
    const skl_fluid *fluid = base->fluid;
    skl_fluid_totals totals = {solver->count, fluid->counts.wet_blocks,
                               solver->paging->end - SKL_FIRST_PAGE};
    skl_archive_words(archive, &totals, sizeof totals);
    skl_archive_words(archive, (void *)solver->tally.counts, sizeof solver->tally.counts);
    skl_archive_number(archive, 0, 0, "");
    skl_archive_put(archive, 0);
    skl_archive_words(archive, solver->drops, fluid->outline.most * sizeof *solver->drops);
    save_particles(solver, archive);
    unsigned char *numbers = skl_archive_put(archive, totals.pages * sizeof(uint32_t));
    unsigned char *nodes = skl_archive_put(archive, totals.pages * SKL_PAGE_BYTES);
    for (uint32_t page = 0, done = 0; nodes && page < fluid->tick.pages.w; page++) {
        size_t place = solver->paging->table[page];
        if (place != 0) {
            memcpy(numbers + done * sizeof page, &page, sizeof page);
            memcpy(nodes + done++ * SKL_PAGE_BYTES, solver->sums + place * SKL_PAGE_NODES,
                   SKL_PAGE_BYTES);
        }
    }
}

/* With no wet blocks, the next sort takes every particle as new to its own. */
static void become_saved(void *object) {
    skl_cpu_fluid *solver = object;
    const skl_saved_fluid *saved = &solver->base.saved;
    const skl_fluid_outline *outline = &solver->base.fluid->outline;
    skl_paging *paging = solver->paging;
    memset(solver->sums, 0, paging->end * SKL_PAGE_BYTES);
    while (paging->end > SKL_FIRST_PAGE) {
        paging->table[paging->owners[--paging->end]] = 0;
    }
    skl_unpack_fluid(&solver->base, solver->particles, solver->ids, paging->table);
    if (saved->totals.pages > 0) {
        paging->end += saved->totals.pages;
        memcpy(paging->owners + SKL_FIRST_PAGE, saved->pages,
               saved->totals.pages * sizeof *saved->pages);
        memcpy(solver->sums + (size_t)SKL_FIRST_PAGE * SKL_PAGE_NODES, saved->nodes,
               saved->totals.pages * SKL_PAGE_BYTES);
    }
    memcpy(solver->drops, saved->drops, outline->most * sizeof *saved->drops);
    memset(solver->drops + outline->most, 0,
           (outline->capacity - outline->most) * sizeof *saved->drops);
    memcpy(solver->tally.counts, saved->tallies, sizeof solver->tally.counts);
    solver->count = saved->totals.slots;
    solver->wet_count = 0;
}

void skl_cpu_fluid_load(skl_fluid_solver *base, skl_archive *archive) {
    skl_archive_then(archive, become_saved, base);
}
