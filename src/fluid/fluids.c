/* The set of a world's fluids, and where they are simulated. */
#include "base/random.h"
#include "fluid/solver.h"

#include <stdio.h>

#define LEAST_FREE_SHARE 0.02F

skl_fluids *skl_fluids_create(const skl_fluids_desc *desc) {
    skl_fluids *fluids = skl_alloc(desc->allocator, 1, sizeof *fluids);
    if (fluids) {
        fluids->world = *desc;
        fluids->fluid_handles =
            skl_handles_make(desc->allocator, SKL_HANDLE_FLUID, sizeof(skl_fluid *));
        fluids->tap_handles =
            skl_handles_make(desc->allocator, SKL_HANDLE_TAP, sizeof(skl_fluid *));
    }
    return fluids;
}

void skl_destroy_fluid_solver(void *solver) {
    if (solver) {
        ((skl_fluid_solver *)solver)->calls->destroy(solver);
    }
}

static void destroy_solver(skl_fluid_solver **solver) {
    skl_destroy_fluid_solver(*solver);
    *solver = NULL;
}

void skl_destroy_fluid(void *object) {
    skl_fluid *fluid = object;
    const skirl_allocator *allocator = fluid->owner->world.allocator;
    destroy_solver(&fluid->solver);
    destroy_solver(&fluid->next_solver);
    for (size_t i = 0; i < SKIRL_MAX_TAPS; i++) {
        skl_free(allocator, fluid->taps[i].nozzle.sites);
    }
    skl_free(allocator, fluid->spare_nozzle.sites);
    skl_free(allocator, fluid->births);
    skl_free(allocator, fluid->seeds.positions);
    skl_free(allocator, fluid->seeds.velocities);
    skl_free(allocator, fluid->capture.drops);
    skl_free(allocator, fluid);
}

void skl_fluids_destroy(skl_fluids *fluids) {
    if (!fluids) {
        return;
    }
    for (uint32_t i = 0; i < fluids->count; i++) {
        skl_destroy_fluid(fluids->list[i]);
    }
    skl_handles_free(&fluids->fluid_handles);
    skl_handles_free(&fluids->tap_handles);
    skl_free(fluids->world.allocator, fluids);
}

skirl_result skl_make_fluid_solver(skl_fluid *fluid, skl_engine engine, skl_fluid_solver **made) {
    SKL_TRY(engine.gpu ? skl_fluid_solver_gpu_create(fluid, engine, made)
                       : skl_fluid_solver_cpu_create(fluid, engine, made));
    skl_berth_room room = fluid->owner->room;
    return skl_room_holds((*made)->room, room) ? SKIRL_OK : skl_make_berth(*made, room);
}

static void start_afresh(skl_fluid *fluid) {
    skirl_fluid_stats stats;
    skl_fluid_get_stats(fluid, &stats);
    fluid->lost += stats.particles;
    fluid->seeded += fluid->seeds.count;
    memset(fluid->counts.last_seen, 0, sizeof fluid->counts.last_seen);
    destroy_solver(&fluid->solver);
    fluid->solver = fluid->next_solver;
    fluid->next_solver = NULL;
    fluid->outline.drops = fluid->solver->drops;
    fluid->outline.most = fluid->seeds.count;
    fluid->outline.version++;
    if (fluid->capture.is_pending) {
        fluid->capture = (skl_fluid_capture){.drops = fluid->capture.drops};
    }
}

skirl_result skl_fluids_try_engine(skl_fluids *fluids, skl_engine engine) {
    fluids->next_engine = engine;
    for (uint32_t i = 0; i < fluids->count; i++) {
        SKL_TRY(skl_make_fluid_solver(fluids->list[i], engine, &fluids->list[i]->next_solver));
    }
    return SKIRL_OK;
}

void skl_fluids_settle_engine(skl_fluids *fluids, bool keep) {
    fluids->engine = keep ? fluids->next_engine : fluids->engine;
    for (uint32_t i = 0; i < fluids->count; i++) {
        if (keep) {
            start_afresh(fluids->list[i]);
        }
        destroy_solver(&fluids->list[i]->next_solver);
    }
}

void skl_fluids_forget_uploads(skl_fluids *fluids) {
    for (uint32_t i = 0; i < fluids->count; i++) {
        fluids->list[i]->upload = (skl_drop_upload){0};
    }
}

static void note_changed_grid(const skl_fluid *fluid) {
    const skirl_logger *logger = &fluid->owner->world.logger;
    uint32_t asked = fluid->desc.grid_resolution;
    float used = skl_peak(skl_box_size(fluid->outline.walls)) / fluid->outline.cell_size;
    if (asked > 0 && fabsf(used - (float)asked) > 0.5F && logger->write) {
        char note[sizeof(skirl_error)];
        (void)snprintf(note, sizeof note,
                       "grid_resolution is %u, which does not suit the number of particles; "
                       "the fluid uses %.0f",
                       asked, used);
        logger->write(SKIRL_LOG_NOTE, note, logger->user);
    }
}

static skirl_result furnish(skl_fluid *fluid, const skl_fluid_request *request,
                            const skl_collider_table *colliders) {
    const skl_fluids_desc *world = &fluid->owner->world;
    float free_share = skl_free_share(request, colliders);
    if (free_share < LEAST_FREE_SHARE) {
        return SKL_FAIL(world->error, SKIRL_ERROR_INVALID,
                        "position puts the fluid inside a collider; at least %g%% of its shape "
                        "must be free. Colliders are solid, so build a vessel from its walls",
                        100 * LEAST_FREE_SHARE);
    }
    SKL_TRY(skl_lay_out_fluid(request, free_share, fluid, world->error));
    if (fluid->owner->engine.gpu) {
        SKL_TRY(skl_fluid_fits_gpu(fluid, fluid->owner->engine.gpu));
    }
    SKL_TRY(skl_sow(fluid, request, colliders));
    skl_pace_fluid(fluid, *world->gravity, 0, 1 / world->tick_rate, 1);
    skl_load_seeds(fluid, *world->gravity);
    return skl_make_fluid_solver(fluid, fluid->owner->engine, &fluid->next_solver);
}

skirl_result skl_fluids_add(skl_fluids *fluids, const skl_fluid_request *request,
                            const skl_collider_table *colliders, skirl_fluid *handle) {
    if (fluids->count == SKIRL_MAX_FLUIDS) {
        return SKL_FAIL(fluids->world.error, SKIRL_ERROR_LIMIT, "a world holds at most %d fluids",
                        SKIRL_MAX_FLUIDS);
    }
    bool has_room = skl_handles_reserve(&fluids->fluid_handles, 1);
    skl_fluid *fluid = has_room ? skl_alloc(fluids->world.allocator, 1, sizeof *fluid) : NULL;
    if (!fluid) {
        return SKL_OUT_OF_MEMORY(fluids->world.error, "a fluid");
    }
    fluid->owner = fluids;
    fluid->seed = skl_hash_pair(fluids->world.seed, fluids->ever_made);
    skirl_result result = furnish(fluid, request, colliders);
    if (result != SKIRL_OK) {
        skl_destroy_fluid(fluid);
        return result;
    }
    start_afresh(fluid);
    note_changed_grid(fluid);
    *(skl_fluid **)skl_handles_add(&fluids->fluid_handles, &handle->id) = fluid;
    fluid->outline.handle = *handle;
    fluids->list[fluids->count++] = fluid;
    fluids->ever_made++;
    return SKIRL_OK;
}

skirl_result skl_find_fluid(const skl_fluids *fluids, skirl_fluid handle, skl_fluid **fluid) {
    skl_fluid **item = skl_handles_find(&fluids->fluid_handles, handle.id);
    if (!item) {
        return SKL_FAIL(fluids->world.error, SKIRL_ERROR_STALE_HANDLE,
                        "the fluid is gone, or never was");
    }
    *fluid = *item;
    return SKIRL_OK;
}

skirl_result skl_fluids_remove(skl_fluids *fluids, skirl_fluid handle) {
    skl_fluid *fluid = NULL;
    SKL_TRY(skl_find_fluid(fluids, handle, &fluid));
    uint32_t kept = 0;
    for (uint32_t i = 0; i < fluids->count; i++) {
        fluids->list[kept] = fluids->list[i];
        kept += fluids->list[i] != fluid;
    }
    fluids->count = kept;
    skl_handles_remove(&fluids->fluid_handles, skl_handle_slot(handle.id));
    skl_remove_taps(fluid);
    skl_destroy_fluid(fluid);
    return SKIRL_OK;
}

skl_fluid_outline *skl_fluids_outline(const skl_fluids *fluids, uint32_t index) {
    return index < fluids->count ? &fluids->list[index]->outline : NULL;
}

skirl_result skl_fluids_find_outline(const skl_fluids *fluids, skirl_fluid fluid,
                                     skl_fluid_outline **outline) {
    skl_fluid *found = NULL;
    SKL_TRY(skl_find_fluid(fluids, fluid, &found));
    *outline = &found->outline;
    return SKIRL_OK;
}

void skl_fluids_shift_origin(skl_fluids *fluids, skl_point origin) {
    for (uint32_t i = 0; i < fluids->count; i++) {
        skl_fluid_outline *outline = &fluids->list[i]->outline;
        outline->corner = skl_point_sub(outline->corner, origin);
    }
}

void skl_fluids_report(skl_fluids *fluids) {
    for (uint32_t i = 0; i < fluids->count && fluids->engine.gpu; i++) {
        fluids->list[i]->solver->calls->report(fluids->list[i]->solver);
    }
}

bool skl_fluids_poll(skl_fluids *fluids) {
    bool has_news = false;
    for (uint32_t i = 0; i < fluids->count && fluids->engine.gpu; i++) {
        has_news |= fluids->list[i]->solver->calls->poll(fluids->list[i]->solver);
    }
    return has_news;
}
