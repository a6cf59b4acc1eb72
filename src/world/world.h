/* The inside of a world, for its own entry points and for the folders that read it. */
#ifndef SKL_WORLD_WORLD_H
#define SKL_WORLD_WORLD_H

#include "base/error.h"
#include "base/handles.h"
#include "bodies/reports/readout.h"
#include "effects/effects.h"
#include "fluid/fluids.h"
#include "fluid/whitewater.h"
#include "world/governor.h"
#include "world/reactions.h"
#include "world/shared_buffer.h"
#include "world/snapshot.h"
#include "world/space.h"

#define SKL_MOST_TICK_RATE 1000
#define SKL_MOST_TICKS_PER_STEP 1000
#define SKL_LEAST_EFFECT_SCALE 1.0e-6
#define SKL_MOST_EFFECT_SCALE 1.0e6

/* Drawing lies above the world, and attaches itself when the first view is made. */
typedef struct skl_drawing_hooks {
    void *state;
    void (*destroy)(skirl_world *world);
    /* A pool, a fluid or a body was made or resized, outside the frame path. A failure undoes that.
     */
    skirl_result (*pools_changed)(skirl_world *world);
    /* The world's `gpu` is about to go: release all that was made with it. */
    void (*release_device)(skirl_world *world);
    /* The world has a new `gpu`. */
    skirl_result (*adopt_device)(skirl_world *world);
} skl_drawing_hooks;

struct skirl_world {
    skirl_allocator allocator;
    skirl_logger logger;
    skirl_error error;
    skl_space space;
    skl_point origin; /* From its first. */

    skl_gpu *gpu; /* NULL if it has no device. */
    skirl_backend backend;
    char backend_reason[sizeof(skirl_error) + 64];
    skirl_kernel kernel;
    skirl_tasks tasks;
    uint32_t threads;
    skl_jobs *jobs; /* NULL until it simulates on the CPU. */
    uint32_t device_losses;
    bool is_recovering; /* It ran out of memory on its new device, and is as good as lost. */

    skl_colliders *colliders;
    skl_handles winds;
    skirl_vec3 gravity;
    skl_effects *effects;
    skl_fluids *fluids;
    skl_bodies *bodies;
    uint32_t seed;
    skl_spawns spawns;
    skl_whitewater whitewater[SKIRL_MAX_FLUIDS]; /* Of the fluids that throw any, oldest first. */
    uint32_t whitewater_count, whitewater_made;
    skl_reactions reactions;
    skl_shared_buffer shared;
    skl_drawing_hooks drawing;
    uint64_t tile_overflows, dropped_lights;

    float tick_rate;
    uint32_t max_ticks_per_step;
    uint64_t ticks;
    double ticks_due; /* The part of a tick that steps have left over. */
    float fraction;   /* How far through the last tick the drawn moment is. */
    double seconds_given_up;

    skirl_tier tier;
    const char *tier_reason;
    bool is_governed;
    skl_governor governor;
    skirl_budgets budgets[SKL_TIERS];
    uint32_t tier_changes;

    skl_snapshots snapshots;
    skl_events events;
};

/* The first line of every public call that takes a world. */
#define SKL_ENTER(world) SKL_TRY(SKL_REQUIRE(NULL, world))

static inline void skl_world_log(const skirl_world *world, skirl_log_level level,
                                 const char *message) {
    if (world->logger.write) {
        world->logger.write(level, message, world->logger.user);
    }
}

/* NULL if it simulates on the CPU. */
static inline skl_gpu *skl_world_simulating_gpu(const skirl_world *world) {
    return world->backend == SKIRL_BACKEND_GPU ? world->gpu : NULL;
}

/* Tells drawing that there is more to draw. */
static inline skirl_result skl_world_refit_views(skirl_world *world) {
    return world->drawing.pools_changed && world->gpu ? world->drawing.pools_changed(world)
                                                      : SKIRL_OK;
}

/* backend.c */

/* Finds the world its device, its tier and its back end. It fails only if memory is short. */
skirl_result skl_world_start_backend(skirl_world *world, const skirl_world_desc *desc);

/* Takes in what has come back from the GPU. True if the GPU has more to report. */
bool skl_world_poll(skirl_world *world);

/* Records the report of the last ticks, unless it has been. The `gpu` must be open. */
void skl_world_report(skirl_world *world);

/* SKIRL_ERROR_DEVICE_LOST if the world simulates on a device that is lost. */
skirl_result skl_world_check_device(skirl_world *world);

/* A part that a new device refuses is given up. One that lacks memory waits for another try. */
static inline bool skl_is_past_retrying(skirl_result result) {
    return result != SKIRL_OK && result != SKIRL_ERROR_OUT_OF_MEMORY;
}

/* Fails unless `world` is one, and has a device. */
skirl_result skl_world_need_device(skirl_world *world);

/* bodies.c */

/* Makes a body of a blueprint that a builder has filled with the result `built`, and frees the
 * blueprint either way. `body` may be NULL. */
skirl_result skl_world_add_body(skirl_world *world, skl_blueprint *blueprint, skirl_result built,
                                skirl_body *body);

/* matter.c */

/* Makes room for the bodies and the fluids to meet, when one of either has been made. */
skirl_result skl_world_refit_matter(skirl_world *world);

/* A tick of the bodies and the fluids, which meet between their substeps. */
void skl_world_run_matter(skirl_world *world, const skl_moment *moment);

/* matter_archive.c */

/* Saves or loads the fluids, the bodies, and what joins them to the effects. */
void skl_world_archive_matter(skirl_world *world, skl_archive *archive);

/* whitewater.c */

/* For a fluid that has just been made, and for one that is about to go. */
skirl_result skl_world_add_whitewater(skirl_world *world, skirl_fluid fluid);
void skl_world_remove_whitewater(skirl_world *world, skirl_fluid fluid);

/* On a new device or back end, with a new spawn queue. After a failure no fluid throws any. */
skirl_result skl_world_restart_whitewater(skirl_world *world);

/* After the fluids' tick, and before the effects'. */
void skl_world_throw_whitewater(skirl_world *world, const skl_moment *moment);

/* tiers.c */

void skl_world_start_tiers(skirl_world *world, const skirl_world_desc *desc);

/* Takes the tier that the host names, or for AUTO the one that the world's device suits. */
void skl_world_choose_tier(skirl_world *world, skirl_tier tier);

#endif
