/* Making and ending a world, and reading its stats and events. */
#include "world/world.h"

#include "base/alloc.h"
#include "base/processor.h"
#include "fields/wind.h"

void skirl_world_init(skirl_world_desc *desc, size_t size) {
    skirl_world_desc defaults = {.tick_rate = 60,
                                 .max_ticks_per_step = 8,
                                 .target_frame_time = 1 / 60.0F,
                                 .gravity = {0, -9.81F, 0},
                                 .units_per_metre = 1};
    skl_give_struct(desc, size, &defaults, sizeof defaults);
}

static skirl_result validate(const skirl_world_desc *desc, skirl_error *error) {
    const skl_range_row rows[] = {
        {"backend", desc->backend, SKIRL_BACKEND_AUTO, SKIRL_BACKEND_CPU},
        {"tier", desc->tier, SKIRL_TIER_AUTO, SKIRL_TIER_ULTRA},
        {"tick_rate", desc->tick_rate, 1, SKL_MOST_TICK_RATE},
        {"max_ticks_per_step", desc->max_ticks_per_step, 1, SKL_MOST_TICKS_PER_STEP},
        {"target_frame_time", desc->target_frame_time, 1.0e-4, 10},
        {"up_axis", desc->up_axis, SKIRL_UP_Y, SKIRL_UP_Z},
        {"units_per_metre", desc->units_per_metre, 1.0e-4, 1.0e6},
        {"threads", desc->threads, 0, SKL_MAX_THREADS},
        {"body_substeps", desc->body_substeps, 0, SKIRL_MAX_SUBSTEPS},
        {"kernel", desc->kernel, SKIRL_KERNEL_AUTO, SKIRL_KERNEL_NEON},
    };
    SKL_TRY(skl_check_ranges(error, rows, SKL_COUNT(rows)));
    if (desc->kernel != SKIRL_KERNEL_AUTO && !skl_processor_runs(desc->kernel)) {
        return SKL_FAIL(error, SKIRL_ERROR_INVALID, "kernel is %s; this processor's widest is %s",
                        skirl_kernel_name(desc->kernel), skirl_kernel_name(skl_widest_kernel()));
    }
    SKL_TRY(skl_check_vec3(error, "gravity", desc->gravity));
    return skl_check_allocator(error, &desc->allocator);
}

static skirl_result pools_changed(void *user) {
    return skl_world_refit_views(user);
}

static skirl_result furnish(skirl_world *world, const skirl_world_desc *desc) {
    world->allocator = desc->allocator;
    world->logger = desc->logger;
    world->space = (skl_space){desc->up_axis, desc->left_handed, desc->units_per_metre};
    world->kernel = desc->kernel == SKIRL_KERNEL_AUTO ? skl_widest_kernel() : desc->kernel;
    world->tasks = desc->tasks;
    world->threads = desc->threads;
    world->gravity = desc->gravity;
    world->seed = desc->seed;
    world->tick_rate = desc->tick_rate;
    world->max_ticks_per_step = desc->max_ticks_per_step;
    world->fraction = 1;
    world->winds = skl_handles_make(&world->allocator, SKL_HANDLE_WIND, sizeof(skl_wind));
    world->reactions.handles =
        skl_handles_make(&world->allocator, SKL_HANDLE_REACTION, sizeof(skirl_body));
    skl_world_start_tiers(world, desc);

    skl_effects_desc effects = {.allocator = &world->allocator,
                                .error = &world->error,
                                .events = &world->events,
                                .budgets = world->budgets,
                                .tier = &world->tier,
                                .tick_rate = desc->tick_rate,
                                .seed = desc->seed,
                                .pools_changed = pools_changed,
                                .user = world};
    skl_fluids_desc fluids = {.allocator = &world->allocator,
                              .error = &world->error,
                              .logger = world->logger,
                              .gravity = &world->gravity,
                              .tick_rate = desc->tick_rate,
                              .seed = desc->seed};
    world->fluids = skl_fluids_create(&fluids);
    world->colliders = skl_colliders_create(&world->allocator);
    skl_bodies_desc bodies = {.allocator = &world->allocator,
                              .error = &world->error,
                              .events = &world->events,
                              .colliders = world->colliders,
                              .origin = &world->origin,
                              .tick_rate = desc->tick_rate,
                              .substeps = desc->body_substeps,
                              .seed = desc->seed};
    world->bodies = skl_bodies_create(&bodies);
    world->effects = skl_effects_create(&effects);
    if (!world->colliders || !world->effects || !world->fluids || !world->bodies) {
        return SKL_OUT_OF_MEMORY(&world->error, "a world");
    }
    return skl_world_start_backend(world, desc);
}

skirl_result skirl_world_create(const skirl_world_desc *desc, skirl_world **world,
                                skirl_error *error) {
    SKL_TRY(SKL_REQUIRE(error, world));
    skirl_world_desc full = skirl_world_defaults();
    SKL_TRY(skl_take_desc(error, "skirl_world", desc, &full));
    SKL_TRY(validate(&full, error));
    skirl_world *made = skl_alloc(&full.allocator, 1, sizeof *made);
    if (!made) {
        return SKL_OUT_OF_MEMORY(error, "a world");
    }
    skirl_result result = furnish(made, &full);
    if (result != SKIRL_OK) {
        skl_set_error(error, result, "%s", made->error.message);
        skirl_world_destroy(made);
        return result;
    }
    made->error = (skirl_error){SKIRL_OK};
    *world = made;
    return SKIRL_OK;
}

void skirl_world_destroy(skirl_world *world) {
    if (!world) {
        return;
    }
    if (world->drawing.destroy) {
        world->drawing.destroy(world);
    }
    skl_world_drop_saves(world, true);
    skl_journal_free(&world->snapshots.journal, &world->allocator);
    skl_shared_buffer_release(world);
    skl_spawns_release(&world->spawns, &world->allocator);
    skl_effects_destroy(world->effects);
    skl_fluids_destroy(world->fluids);
    skl_bodies_destroy(world->bodies);
    if (world->colliders) {
        skl_colliders_destroy(world->colliders);
    }
    if (world->gpu) {
        skl_gpu_destroy(world->gpu);
    }
    skl_jobs_destroy(world->jobs);
    skl_handles_free(&world->winds);
    skl_handles_free(&world->reactions.handles);
    skl_free(&world->allocator, world->reactions.rules);
    skirl_allocator allocator = world->allocator;
    skl_free(&allocator, world);
}

const skirl_error *skirl_world_error(const skirl_world *world) {
    static const skirl_error no_world = {SKIRL_ERROR_INVALID, "world is NULL"};
    return world ? &world->error : &no_world;
}

void skirl_world_get_stats(skirl_world *world, skirl_stats *stats) {
    if (!world || !stats) {
        return;
    }
    (void)skl_world_poll(world);
    skirl_stats full = {.backend = world->backend,
                        .tier = world->tier,
                        .kernel = world->kernel,
                        .backend_reason = world->backend_reason,
                        .tier_reason = world->tier_reason,
                        .threads = skl_jobs_threads(world->jobs),
                        .tick_rate = world->tick_rate,
                        .ticks = world->ticks,
                        .fraction = world->fraction,
                        .seconds_given_up = world->seconds_given_up,
                        .events_dropped = world->events.dropped,
                        .tile_overflows = world->tile_overflows,
                        .dropped_lights = world->dropped_lights,
                        .device_losses = world->device_losses,
                        .tier_changes = world->tier_changes};
    skl_effects_get_stats(world->effects, &full);
    skl_bodies_get_stats(world->bodies, &full);
    if (world->gpu) {
        skl_gpu_get_counts(world->gpu, &full.dispatches, &full.draw_calls);
    }
    skl_give_struct(stats, stats->size, &full, sizeof full);
}

uint32_t skirl_world_get_pass_times(skirl_world *world, skirl_pass_time *times, uint32_t capacity) {
    if (!world || !world->gpu) {
        return 0;
    }
    return skl_gpu_get_pass_times(world->gpu, times, times ? capacity : 0);
}

bool skirl_world_next_event(skirl_world *world, skirl_event *event) {
    if (!world || !event) {
        return false;
    }
    if (world->events.count == 0) {
        (void)skl_world_poll(world);
    }
    const skl_event *next = skl_events_pop(&world->events);
    if (next) {
        skirl_event full = next->event;
        skl_point place = skl_point_sub(next->place, world->origin);
        full.position = skl_point_to_vec3(skl_point_out(&world->space, place));
        full.velocity = skl_vector_out(&world->space, full.velocity);
        full.normal = skl_direction_out(&world->space, full.normal);
        skl_give_struct(event, event->size, &full, sizeof full);
    }
    return next != NULL;
}

static const char *name_in(const char *const *names, size_t count, size_t value) {
    return value < count ? names[value] : "unknown";
}

const char *skirl_backend_name(skirl_backend backend) {
    static const char *const names[] = {"auto", "gpu", "cpu"};
    return name_in(names, SKL_COUNT(names), backend);
}

const char *skirl_tier_name(skirl_tier tier) {
    static const char *const names[] = {"auto", "low", "medium", "high", "ultra"};
    return name_in(names, SKL_COUNT(names), tier);
}

const char *skirl_kernel_name(skirl_kernel kernel) {
    static const char *const names[] = {"auto", "reference", "sse2", "avx2", "neon"};
    return name_in(names, SKL_COUNT(names), kernel);
}
