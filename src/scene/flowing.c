/* A scene's fluids in a world, with their taps and pushes. */
#include "scene/running.h"

static uint64_t stop_tick(const skirl_scene *scene, const skl_scene_tap *tap) {
    return isnan(tap->stop) ? UINT64_MAX : skl_nearest_tick(scene, tap->stop);
}

static bool should_be_open(const skirl_scene *scene, const skl_scene_tap *tap) {
    return tap->desc.is_open && scene->ticks >= skl_nearest_tick(scene, tap->start) &&
           scene->ticks < stop_tick(scene, tap) && !tap->object->frame->world.has_vanished;
}

/* Creates it, if the world does not have it yet. */
static skirl_result set_tap(const skirl_scene *scene, skirl_world *world, skl_scene_tap *tap) {
    skirl_tap_desc desc = skl_tap_in_world(tap);
    desc.is_open = tap->is_open = should_be_open(scene, tap);
    skirl_result result =
        tap->handle.id ? skirl_tap_set(world, tap->handle, &desc)
                       : skirl_tap_create(world, tap->target.fluid->handle, &desc, &tap->handle);
    return skl_blame(scene, world, tap->place, tap->object->shown.name, result);
}

skirl_result skl_set_taps(const skirl_scene *scene, skirl_world *world) {
    for (uint32_t i = 0; i < scene->taps.count; i++) {
        skl_scene_tap *tap = scene->taps.items[i];
        if (!tap->handle.id || tap->object->frame->moves ||
            tap->is_open != should_be_open(scene, tap)) {
            SKL_TRY(set_tap(scene, world, tap));
        }
    }
    return SKIRL_OK;
}

static skirl_result create_fluid(skirl_world *world, skl_scene_fluid *fluid) {
    SKL_TRY(skirl_fluid_create(world, &fluid->desc, &fluid->handle));
    return skirl_fluid_set_look(world, fluid->handle, &fluid->look);
}

skirl_result skl_start_fluids(const skirl_scene *scene, skirl_world *world) {
    for (uint32_t i = 0; i < scene->pushes.count; i++) {
        ((skl_scene_push *)scene->pushes.items[i])->cue.plays = 0;
    }
    for (uint32_t i = 0; i < scene->fluids.count; i++) {
        skl_scene_fluid *fluid = scene->fluids.items[i];
        SKL_TRY(skl_blame(scene, world, fluid->place, fluid->name, create_fluid(world, fluid)));
    }
    return skl_set_taps(scene, world);
}

void skl_remove_fluids(const skirl_scene *scene, skirl_world *world) {
    for (uint32_t i = 0; i < scene->fluids.count; i++) {
        skl_scene_fluid *fluid = scene->fluids.items[i];
        if (world && fluid->handle.id) {
            (void)skirl_fluid_destroy(world, fluid->handle);
        }
        fluid->handle.id = 0;
    }
    for (uint32_t i = 0; i < scene->taps.count; i++) {
        ((skl_scene_tap *)scene->taps.items[i])->handle.id = 0;
    }
}

static skirl_push_desc placed_push(const skl_scene_push *push) {
    const skl_placement *placement = &push->cue.source.frame->world;
    skirl_push_desc desc = push->desc;
    desc.position = placement->position;
    desc.velocity = skl_rotate(placement->rotation, desc.velocity);
    desc.spin = skl_rotate(placement->rotation, desc.spin);
    return desc;
}

skirl_result skl_push_due(const skirl_scene *scene, skirl_world *world) {
    for (uint32_t i = 0; i < scene->pushes.count; i++) {
        skl_scene_push *push = scene->pushes.items[i];
        const skl_scene_fluid *fluid = push->target.fluid;
        for (; skl_next_cue_tick(scene, &push->cue) <= scene->ticks; push->cue.plays++) {
            skirl_push_desc desc = placed_push(push);
            SKL_TRY(skl_blame(scene, world, push->target.place, fluid->name,
                              skirl_fluid_push(world, fluid->handle, &desc)));
        }
    }
    return SKIRL_OK;
}

static uint64_t sooner(const skirl_scene *scene, uint64_t tick, uint64_t until) {
    return tick > scene->ticks && tick < until ? tick : until;
}

uint64_t skl_fluids_quiet_until(const skirl_scene *scene, uint64_t until) {
    for (uint32_t i = 0; i < scene->taps.count; i++) {
        const skl_scene_tap *tap = scene->taps.items[i];
        until = sooner(scene, skl_nearest_tick(scene, tap->start), until);
        until = sooner(scene, stop_tick(scene, tap), until);
    }
    for (uint32_t i = 0; i < scene->pushes.count; i++) {
        const skl_scene_push *push = scene->pushes.items[i];
        until = sooner(scene, skl_next_cue_tick(scene, &push->cue), until);
    }
    return until;
}
