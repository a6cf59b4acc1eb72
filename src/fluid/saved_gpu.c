/* The GPU solver in a snapshot. Only the device knows how many slots and pages are in use, so it
 * stores all that could be. */
#include "fluid/solver_gpu.h"

#define WORD sizeof(uint32_t)

_Static_assert(offsetof(skl_fluid_totals, slots) == SKL_TOTAL_PARTICLES * WORD &&
                   offsetof(skl_fluid_totals, wet_blocks) == SKL_TOTAL_BLOCKS * WORD &&
                   offsetof(skl_fluid_totals, pages) == SKL_TOTAL_PAGES * WORD,
               "the totals are copied as they lie");

void skl_gpu_fluid_save(const skl_fluid_solver *base, skl_archive *archive) {
    const skl_gpu_fluid *solver = (const skl_gpu_fluid *)base;
    const WGPUBuffer *buffers = solver->buffers;
    WGPUBuffer index = buffers[SKL_FLUID_INDEX];
    uint32_t turn = solver->sorts % 2;
    uint32_t most = base->fluid->outline.most;
    uint32_t pages =
        skl_min_u32(base->fluid->tick.page_capacity - SKL_FIRST_PAGE, most * SKL_TILE_PAGES);
    skl_archive_buffer(archive, index, WORD * (solver->sorts % SKL_SORTS_KEPT) * SKL_TOTAL_WORDS,
                       sizeof(skl_fluid_totals));
    skl_archive_buffer(archive, buffers[SKL_FLUID_LEDGER], 0, SKL_TALLIES * WORD);
    skl_archive_number(archive, solver->sensor_count, SKIRL_MAX_SENSORS, "");
    skl_archive_buffer(archive, buffers[SKL_FLUID_LEDGER], offsetof(skl_fluid_ledger, reactions),
                       sizeof(int64_t) * SKL_REACTION_SUMS * solver->sensor_count);
    skl_archive_buffer(archive, buffers[SKL_FLUID_DROPS], 0, most * sizeof(skl_drop));
    skl_archive_buffer(archive, buffers[SKL_FLUID_PARTICLES + turn], 0,
                       most * sizeof(skl_fluid_particle));
    skl_archive_buffer(archive, index, solver->layout.ids[turn] * WORD, most * WORD);
    skl_archive_buffer(archive, index, (solver->layout.owners[turn] + SKL_FIRST_PAGE) * WORD,
                       pages * WORD);
    skl_archive_buffer(archive, buffers[SKL_FLUID_GRIDS + solver->read_grid],
                       SKL_FIRST_PAGE * SKL_PAGE_BYTES, pages * SKL_PAGE_BYTES);
}

/* It stands as if a sort numbered 0 had left it. */
static void start_over(void *object) {
    skl_gpu_fluid *solver = object;
    solver->sorts = 0;
    solver->read_grid = 0;
    memset(solver->grid_sorts, 0, sizeof solver->grid_sorts);
    for (size_t i = 0; i < SKL_FLUID_REPORTS; i++) {
        solver->reports[i].is_stale = true;
    }
    solver->has_news = false;
    solver->sensor_count = 0;
    skl_readback_destroy(solver->capture);
    solver->capture = NULL;
}

static void upload_particles(const skl_gpu_fluid *solver, skl_archive *archive) {
    const skl_fluid *fluid = solver->base.fluid;
    const WGPUBuffer *buffers = solver->buffers;
    size_t slots = solver->base.saved.totals.slots;
    size_t id_words = skl_divide_up(fluid->outline.most, 32);
    size_t words = slots * (sizeof(skl_fluid_particle) / WORD + 1) + id_words + fluid->tick.pages.w;
    skl_fluid_particle *particles = skl_alloc(archive->allocator, words, WORD);
    if (!particles) {
        skl_archive_try(archive, SKL_OUT_OF_MEMORY(archive->error, "a fluid's particles"));
        return;
    }
    uint32_t *ids = (uint32_t *)(particles + slots);
    uint32_t *ids_taken = ids + slots;
    uint32_t *table = ids_taken + id_words;
    skl_unpack_fluid(&solver->base, particles, ids, table);
    for (size_t slot = 0; slot < slots && !(particles[slot].y & SKL_GONE_BIT); slot++) {
        ids_taken[ids[slot] / 32] |= 1U << ids[slot] % 32;
    }
    skl_archive_upload(archive, buffers[SKL_FLUID_PARTICLES], 0, particles,
                       slots * sizeof *particles);
    skl_archive_upload(archive, buffers[SKL_FLUID_INDEX], solver->layout.ids[0] * WORD, ids,
                       slots * WORD);
    skl_archive_upload(archive, buffers[SKL_FLUID_INDEX], solver->layout.tables[0] * WORD, table,
                       fluid->tick.pages.w * WORD);
    skl_archive_upload(archive, buffers[SKL_FLUID_LEDGER], sizeof(skl_fluid_ledger), ids_taken,
                       id_words * WORD);
    skl_free(archive->allocator, particles);
}

void skl_gpu_fluid_load(skl_fluid_solver *base, skl_archive *archive) {
    const skl_gpu_fluid *solver = (const skl_gpu_fluid *)base;
    const skl_saved_fluid *saved = &base->saved;
    const WGPUBuffer *buffers = solver->buffers;
    for (uint32_t i = 0; i < SKL_FLUID_BUFFERS; i++) {
        skl_archive_upload(archive, buffers[i], 0, NULL,
                           (size_t)skl_fluid_buffer_bytes(base->fluid, i));
    }
    upload_particles(solver, archive);
    skl_archive_upload(archive, buffers[SKL_FLUID_INDEX], 0, &saved->totals, sizeof saved->totals);
    skl_archive_upload(archive, buffers[SKL_FLUID_INDEX],
                       (solver->layout.owners[0] + SKL_FIRST_PAGE) * WORD, saved->pages,
                       saved->totals.pages * WORD);
    skl_archive_upload(archive, buffers[SKL_FLUID_GRIDS], SKL_FIRST_PAGE * SKL_PAGE_BYTES,
                       saved->nodes, saved->totals.pages * SKL_PAGE_BYTES);
    skl_archive_upload(archive, buffers[SKL_FLUID_LEDGER], 0, saved->tallies, SKL_TALLIES * WORD);
    skl_archive_upload(archive, buffers[SKL_FLUID_DROPS], 0, saved->drops,
                       base->fluid->outline.most * sizeof(skl_drop));
    skl_archive_then(archive, start_over, base);
}
