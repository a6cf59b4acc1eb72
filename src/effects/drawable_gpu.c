#include "effects/drawable_gpu.h"

#include "effects/solver_gpu.h"

static const skl_system *shown_system(const skl_effects *effects, uint32_t slot) {
    const skl_system *system = effects->systems[slot];
    return system && system->most > 0 ? system : NULL;
}

/* The CPU's live particles go up packed, in the order of their slots. */
static skl_binding upload_particles(skl_effects *effects, skl_gpu *gpu) {
    struct skl_upload *last = &effects->upload;
    if (last->buffer && last->version == effects->version &&
        last->frame == skl_gpu_frame_number(gpu)) {
        return (skl_binding){last->buffer, last->offset, last->bytes};
    }
    uint32_t words = effects->system_slots + 1;
    for (uint32_t slot = 0; slot < effects->system_slots; slot++) {
        const skl_system *system = shown_system(effects, slot);
        if (system) {
            (void)skl_place_pool(&words, system->most, system->has_looks);
        }
    }
    skl_binding binding = {0};
    uint32_t *memory = skl_gpu_reserve(gpu, words * sizeof *memory, &binding);
    words = effects->system_slots + 1;
    for (uint32_t slot = 0; memory && slot < effects->system_slots; slot++) {
        const skl_system *system = shown_system(effects, slot);
        if (system) {
            skl_place place = skl_place_pool(&words, system->most, system->has_looks);
            memory[slot] = system->most;
            skl_copy_pool(skl_solver_cpu_memory(effects->solver), memory,
                          skl_copy_of(system->place, place, system->most));
        }
    }
    *last = (struct skl_upload){binding.buffer, binding.offset, binding.bytes, effects->version,
                                skl_gpu_frame_number(gpu)};
    return binding;
}

static void list_pools(skl_effects *effects, skl_gpu *gpu, float rewind, skl_drawables *drawables) {
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < effects->system_slots; slot++) {
        count += shown_system(effects, slot) != NULL;
    }
    skl_drawn_pool *table =
        skl_gpu_reserve(gpu, skl_max_u32(count, 1) * sizeof *table, &drawables->pools);
    uint32_t words = effects->system_slots + 1;
    for (uint32_t slot = 0; table && slot < effects->system_slots; slot++) {
        const skl_system *system = shown_system(effects, slot);
        if (system) {
            skl_place packed = skl_place_pool(&words, system->most, system->has_looks);
            skl_place place = effects->solver->is_on_gpu ? system->settled_place : packed;
            table[drawables->count] = (skl_drawn_pool){system->pool.appearance, place.first_word,
                                                       place.looks_word, slot, rewind};
            effects->drawables[drawables->count++] = skl_drawable_of(system, system->most);
        }
    }
}

void skl_effects_drawables(skl_effects *effects, skl_gpu *gpu, skl_point eye, float fraction,
                           skl_drawables *drawables) {
    *drawables = (skl_drawables){.list = effects->drawables};
    if (effects->solver->is_on_gpu) {
        const skl_gpu_solver *solver = (const skl_gpu_solver *)effects->solver;
        drawables->particles.buffer = solver->old_half ? solver->old_half : solver->halves[0];
    } else {
        drawables->particles = upload_particles(effects, gpu);
    }
    list_pools(effects, gpu, skl_effects_moment(effects, fraction).rewind, drawables);

    uint32_t slots = effects->emitters.slots;
    skl_drawn_emitter *table =
        skl_gpu_reserve(gpu, skl_max_u32(slots, 1) * sizeof *table, &drawables->emitters);
    for (uint32_t slot = 0; table && slot < slots; slot++) {
        table[slot] = skl_effects_drawn_emitter(effects, slot, eye, fraction);
    }
}
