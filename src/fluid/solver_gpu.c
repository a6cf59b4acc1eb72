/* The GPU solver's memory. */
#include "fluid/solver_gpu.h"

#include "fluid/drops_gpu.h"

#define STORAGE (WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc | WGPUBufferUsage_CopyDst)
#define WORD_BYTES sizeof(uint32_t)
#define NODE_BYTES (4 * WORD_BYTES)
#define SEEDS_AT_ONCE 65536U /* A multiple of 32. */

_Static_assert(SKL_REACTION_WORDS == 2 * SKL_REACTION_SUMS * SKIRL_MAX_SENSORS, "two words a sum");

static uint32_t take_words(uint32_t *words, uint32_t count) {
    *words += count;
    return *words - count;
}

static skl_index_layout lay_out_index(const skl_fluid *fluid) {
    const skl_fluid_tick *tick = &fluid->tick;
    uint32_t capacity = fluid->outline.capacity;
    skl_index_layout layout = {.words = SKL_SORTS_KEPT * SKL_TOTAL_WORDS};
    for (int i = 0; i < 2; i++) {
        layout.ids[i] = take_words(&layout.words, capacity);
        layout.tables[i] = take_words(&layout.words, tick->pages.w);
        layout.owners[i] = take_words(&layout.words, tick->page_capacity);
    }
    layout.counts = take_words(&layout.words, tick->pages.w);
    layout.firsts = take_words(&layout.words, tick->pages.w);
    layout.wet = take_words(&layout.words, skl_min_u32(tick->pages.w, capacity) * SKL_WET_WORDS);
    return layout;
}

uint64_t skl_fluid_buffer_bytes(const skl_fluid *fluid, uint32_t buffer) {
    uint64_t capacity = fluid->outline.capacity;
    switch (buffer) {
    case SKL_FLUID_DROPS:
        return capacity * sizeof(skl_drop);
    case SKL_FLUID_INDEX:
        return lay_out_index(fluid).words * WORD_BYTES;
    case SKL_FLUID_LEDGER:
        return sizeof(skl_fluid_ledger) + (capacity / 32 + 1) * WORD_BYTES;
    default:
        return buffer < SKL_FLUID_GRIDS
                   ? capacity * sizeof(skl_fluid_particle)
                   : (uint64_t)fluid->tick.page_capacity * SKL_PAGE_NODES * NODE_BYTES;
    }
}

skirl_result skl_fluid_fits_gpu(const skl_fluid *fluid, const skl_gpu *gpu) {
    skirl_device_info info = {.size = sizeof info};
    skirl_device_get_info(skl_gpu_device(gpu), &info);
    for (uint32_t buffer = 0; buffer < SKL_FLUID_BUFFERS; buffer++) {
        uint64_t bytes = skl_fluid_buffer_bytes(fluid, buffer);
        if (bytes > info.max_buffer_bytes) {
            bool grows = fluid->desc.max_particles > fluid->desc.particle_count;
            return SKL_FAIL(fluid->owner->world.error, SKIRL_ERROR_LIMIT,
                            "%s is %u, which%s needs a buffer of %.0f MiB; the device's limit is "
                            "%.0f MiB",
                            grows ? "max_particles" : "particle_count", fluid->desc.max_particles,
                            buffer == SKL_FLUID_INDEX ? " with this boundary" : "",
                            ceil((double)bytes / 0x1p20), (double)info.max_buffer_bytes / 0x1p20);
        }
    }
    return SKIRL_OK;
}

static void destroy(skl_fluid_solver *base) {
    skl_gpu_fluid *solver = (skl_gpu_fluid *)base;
    for (size_t i = 0; i < SKL_FLUID_BUFFERS; i++) {
        if (solver->buffers[i]) {
            wgpuBufferRelease(solver->buffers[i]);
        }
    }
    for (size_t i = 0; i < SKL_FLUID_REPORTS; i++) {
        skl_readback_destroy(solver->reports[i].readback);
    }
    if (solver->berth) {
        wgpuBufferRelease(solver->berth);
    }
    skl_readback_destroy(solver->capture);
    skl_collider_copy_release(&solver->collider_copy);
    skl_free(base->fluid->owner->world.allocator, solver);
}

typedef struct seed_batch {
    skl_drop drops[SEEDS_AT_ONCE];
    skl_fluid_particle particles[SEEDS_AT_ONCE];
    uint32_t ids[SEEDS_AT_ONCE];
    uint32_t ids_taken[SEEDS_AT_ONCE / 32];
} seed_batch;

static void upload_seeds(skl_gpu_fluid *solver, seed_batch *batch, uint32_t first, uint32_t count) {
    const skl_fluid *fluid = solver->base.fluid;
    memset(batch->ids_taken, 0, sizeof batch->ids_taken);
    for (uint32_t i = 0; i < count; i++) {
        batch->drops[i] = skl_seed_drop(fluid, first + i);
        batch->particles[i] = skl_particle_from_drop(&fluid->tick, &batch->drops[i]);
        batch->ids[i] = first + i;
        batch->ids_taken[i / 32] |= 1U << i % 32;
    }
    skl_gpu *gpu = solver->gpu;
    WGPUBuffer *buffers = solver->buffers;
    skl_gpu_fill_buffer(gpu, buffers[SKL_FLUID_DROPS], first * sizeof(skl_drop), batch->drops,
                        count * sizeof(skl_drop));
    skl_gpu_fill_buffer(gpu, buffers[SKL_FLUID_PARTICLES], first * sizeof(skl_fluid_particle),
                        batch->particles, count * sizeof(skl_fluid_particle));
    skl_gpu_fill_buffer(gpu, buffers[SKL_FLUID_INDEX], (solver->layout.ids[0] + first) * WORD_BYTES,
                        batch->ids, count * WORD_BYTES);
    skl_gpu_fill_buffer(gpu, buffers[SKL_FLUID_LEDGER],
                        sizeof(skl_fluid_ledger) + first / 32 * WORD_BYTES, batch->ids_taken,
                        skl_divide_up(count, 32) * WORD_BYTES);
}

/* The seeds stand as if a sort numbered 0 had left them. */
static skirl_result sow(skl_gpu_fluid *solver) {
    const skl_fluid *fluid = solver->base.fluid;
    const skl_fluids_desc *world = &fluid->owner->world;
    seed_batch *batch = skl_alloc(world->allocator, 1, sizeof *batch);
    if (!batch) {
        return SKL_OUT_OF_MEMORY(world->error, "a fluid's particles");
    }
    uint32_t count = fluid->seeds.count;
    for (uint32_t first = 0; first < count; first += SEEDS_AT_ONCE) {
        upload_seeds(solver, batch, first, skl_min_u32(count - first, SEEDS_AT_ONCE));
    }
    skl_gpu_fill_buffer(solver->gpu, solver->buffers[SKL_FLUID_INDEX],
                        SKL_TOTAL_PARTICLES * WORD_BYTES, &count, sizeof count);
    skl_free(world->allocator, batch);
    return SKIRL_OK;
}

static skirl_result furnish(skl_gpu_fluid *solver) {
    const skl_fluid *fluid = solver->base.fluid;
    SKL_TRY(skl_fluid_fits_gpu(fluid, solver->gpu));
    SKL_TRY(skl_gpu_fluid_compile(solver, SKL_FLUID_POUR, SKL_FLUID_CLEAR));
    solver->layout = lay_out_index(fluid);
    for (uint32_t i = 0; i < SKL_FLUID_BUFFERS; i++) {
        uint64_t bytes = skl_fluid_buffer_bytes(fluid, i);
        SKL_TRY(skl_gpu_buffer(solver->gpu, "fluid", bytes, STORAGE, &solver->buffers[i]));
        solver->base.bytes += bytes;
    }
    for (size_t i = 0; i < SKL_FLUID_REPORTS; i++) {
        SKL_TRY(skl_readback_create(solver->gpu, "fluid report", sizeof(skl_fluid_ledger),
                                    &solver->reports[i].readback));
    }
    return sow(solver);
}

static skirl_result make_berth(skl_fluid_solver *base, uint64_t bytes) {
    skl_gpu_fluid *solver = (skl_gpu_fluid *)base;
    WGPUBuffer made = NULL;
    SKL_TRY(skl_gpu_fluid_compile(solver, SKL_FLUID_CLEAR, SKL_FLUID_PASSES));
    SKL_TRY(skl_gpu_buffer(solver->gpu, "the bodies in a fluid", bytes, STORAGE, &made));
    if (solver->berth) {
        wgpuBufferRelease(solver->berth);
    }
    solver->berth = made;
    return SKIRL_OK;
}

static void open_berth(skl_fluid_solver *base, const skl_basin *basin) {
    const skl_gpu_fluid *solver = (skl_gpu_fluid *)base;
    skl_gpu_copy(solver->gpu, skl_gpu_upload(solver->gpu, basin, sizeof *basin), solver->berth, 0,
                 sizeof *basin);
    skl_gpu_clear(solver->gpu, solver->berth, sizeof *basin, basin->memories * WORD_BYTES);
}

static skl_shore shore(const skl_fluid_solver *base) {
    const skl_gpu_fluid *solver = (const skl_gpu_fluid *)base;
    return (skl_shore){solver->berth, solver->buffers[SKL_FLUID_GRIDS + solver->read_grid],
                       solver->buffers[SKL_FLUID_INDEX],
                       solver->layout.tables[solver->grid_sorts[solver->read_grid] % 2]};
}

static const skl_fluid_solver_calls calls = {destroy,
                                             skl_gpu_fluid_begin_tick,
                                             skl_gpu_fluid_substep,
                                             skl_gpu_fluid_report,
                                             skl_gpu_fluid_poll,
                                             skl_gpu_fluid_capture,
                                             make_berth,
                                             open_berth,
                                             shore,
                                             skl_gpu_fluid_save,
                                             skl_gpu_fluid_load};

skirl_result skl_fluid_solver_gpu_create(skl_fluid *fluid, skl_engine engine,
                                         skl_fluid_solver **made) {
    const skl_fluids_desc *world = &fluid->owner->world;
    skl_gpu_fluid *solver = skl_alloc(world->allocator, 1, sizeof *solver);
    if (!solver) {
        return SKL_OUT_OF_MEMORY(world->error, "a fluid");
    }
    solver->base = (skl_fluid_solver){.calls = &calls, .fluid = fluid};
    solver->gpu = engine.gpu;
    skirl_result result = furnish(solver);
    if (result != SKIRL_OK) {
        destroy(&solver->base);
        return result;
    }
    *made = &solver->base;
    return SKIRL_OK;
}

skl_binding skl_fluid_drops(skl_fluid_outline *outline, skl_gpu *gpu) {
    skl_fluid *fluid = (skl_fluid *)outline;
    if (!outline->drops) {
        return (skl_binding){((skl_gpu_fluid *)fluid->solver)->buffers[SKL_FLUID_DROPS]};
    }
    skl_drop_upload *last = &fluid->upload;
    uint64_t stamp = skl_gpu_frame_number(gpu) + 1;
    if (last->stamp != stamp || last->version != outline->version) {
        size_t bytes = skl_max_u32(outline->most, 1) * sizeof(skl_drop);
        skl_binding made = skl_gpu_upload(gpu, outline->drops, bytes);
        *last = (skl_drop_upload){stamp, outline->version, made.buffer, made.offset, made.bytes};
    }
    return (skl_binding){last->buffer, last->offset, last->bytes};
}
