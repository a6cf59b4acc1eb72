/* A scene in a world: calls of the public API, tick by tick. */
#include "scene/running.h"

#include "base/alloc.h"
#include "world/seeds.h"
#include "world/world.h"

#include <stdio.h>
#include <string.h>

#define MAX_TIME 1.0e9      /* Seconds. */
#define TICK_SLACK 1.0e-4   /* A time this near a tick's end, in ticks, is on it. */
#define MAX_QUIET_TICKS 60U /* Run in one step while nothing moves. */

skirl_result skl_blame(const skirl_scene *scene, skirl_world *world, uint32_t place,
                       const char *name, skirl_result result) {
    if (result == SKIRL_OK) {
        return SKIRL_OK;
    }
    char label[72];
    (void)snprintf(label, sizeof label, " \"%.60s\"", name);
    bool is_named = strstr(world->error.message, label) != NULL;
    return SKL_FAIL(&world->error, result, "line %u%s%s: %s", skl_line_of(&scene->document, place),
                    is_named ? "" : ",", is_named ? "" : label, world->error.message);
}

static skirl_result create_effect(const skirl_scene *scene, const skl_definition *definition,
                                  skirl_world *world, skirl_effect *effect) {
    skirl_result result = definition->is_group
                              ? skirl_effect_create(world, &definition->desc.group, effect)
                              : skirl_particles_create(world, &definition->desc.particles, effect);
    return skl_blame(scene, world, definition->place, definition->label, result);
}

/* In reverse, since a group uses its parts. The error that led here is kept. */
static void destroy_effects(skirl_world *world, const skirl_effect *effects, uint32_t count) {
    skirl_error cause = world->error;
    while (count > 0) {
        (void)skirl_effect_destroy(world, effects[--count]);
    }
    world->error = cause;
}

/* The caller frees `*effects`, which has one for each definition. */
static skirl_result define(const skirl_scene *scene, skirl_world *world, bool only_named,
                           skirl_effect **effects) {
    *effects =
        skl_alloc(&scene->document.store.allocator, scene->definitions.count, sizeof **effects);
    if (!*effects) {
        return SKL_OUT_OF_MEMORY(&world->error, "a scene's effects");
    }
    for (uint32_t i = 0; i < scene->definitions.count; i++) {
        const skl_definition *definition = scene->definitions.items[i];
        bool is_wanted = !only_named || skl_definition_name(definition);
        skirl_result result =
            is_wanted ? create_effect(scene, definition, world, &(*effects)[i]) : SKIRL_OK;
        if (result != SKIRL_OK) {
            destroy_effects(world, *effects, i);
            return result;
        }
    }
    return SKIRL_OK;
}

skirl_result skirl_scene_define(const skirl_scene *scene, skirl_world *world) {
    SKL_ENTER(world);
    SKL_TRY(SKL_REQUIRE(&world->error, scene));
    skirl_effect *effects = NULL;
    skirl_result result = define(scene, world, true, &effects);
    skl_free(&scene->document.store.allocator, effects);
    return result;
}

static skirl_play_desc placed_play(const skl_source *source) {
    skirl_play_desc play = source->play;
    play.position = skl_source_position(source);
    play.rotation = source->is_layer ? SKL_NO_ROTATION : source->frame->world.rotation;
    return play;
}

uint64_t skl_nearest_tick(const skirl_scene *scene, double time) {
    return (uint64_t)floor(time * scene->tick_rate + 0.5);
}

static bool should_emit(const skirl_scene *scene, const skl_emitter *emitter, uint64_t tick) {
    return !emitter->is_silent && tick >= skl_nearest_tick(scene, emitter->source.start) &&
           !emitter->source.frame->world.has_vanished;
}

static skirl_play_desc emitter_play(const skirl_scene *scene, const skl_emitter *emitter) {
    skirl_play_desc play = placed_play(&emitter->source);
    if (emitter->follows_camera) {
        skirl_camera camera = {.size = sizeof camera};
        skirl_scene_get_camera(scene, &camera);
        play.position.x = camera.position.x;
        play.position.z = camera.position.z;
    }
    return play;
}

/* While it should not emit, a silent instance stands in, so that its entry always selects one. */
static skirl_result play_emitter(const skirl_scene *scene, skirl_world *world,
                                 skl_emitter *emitter) {
    skirl_play_desc play = emitter_play(scene, emitter);
    play.keep = true;
    play.emits = emitter->is_emitting = should_emit(scene, emitter, scene->ticks);
    emitter->leg = emitter->source.frame->world.leg;
    return skl_blame(scene, world, emitter->source.place, emitter->entry_name,
                     skirl_effect_play(world, emitter->source.effect, &play, &emitter->instance));
}

static skirl_wind_desc placed_wind(const skl_zone *zone) {
    skirl_wind_desc desc = zone->desc;
    desc.position = zone->frame->world.position;
    desc.direction = skl_rotate(zone->frame->world.rotation, desc.direction);
    desc.strength = skl_length(desc.direction) > 0 ? desc.strength : 0;
    desc.direction = skl_normalize(desc.direction, (skirl_vec3){1, 0, 0});
    return desc;
}

static skirl_result find_effects(const skirl_scene *scene, skirl_world *world,
                                 const skl_list *sources) {
    for (uint32_t i = 0; i < sources->count; i++) {
        skl_source *source = sources->items[i];
        if (source->definition) {
            source->effect = source->definition->effect;
        } else {
            SKL_TRY(skl_blame(scene, world, source->place, source->name,
                              skirl_effect_find(world, source->name, &source->effect)));
        }
    }
    return SKIRL_OK;
}

static skirl_result populate(const skirl_scene *scene, skirl_world *world) {
    SKL_TRY(find_effects(scene, world, &scene->emitters));
    SKL_TRY(find_effects(scene, world, &scene->cues));
    SKL_TRY(find_effects(scene, world, &scene->reactions));
    SKL_TRY(skl_start_solids(scene, world));
    for (uint32_t i = 0; i < scene->zones.count; i++) {
        skl_zone *zone = scene->zones.items[i];
        skirl_wind_desc desc = placed_wind(zone);
        SKL_TRY(skirl_wind_create(world, &desc, &zone->wind));
    }
    for (uint32_t i = 0; i < scene->emitters.count; i++) {
        skl_emitter *emitter = scene->emitters.items[i];
        if (emitter->plays) {
            SKL_TRY(play_emitter(scene, world, emitter));
        }
    }
    if (scene->sets_gravity) {
        SKL_TRY(skirl_world_set_gravity(world, scene->environment.gravity));
    }
    SKL_TRY(skl_start_bodies(scene, world));
    /* Last, since a fluid fills its shape round the colliders, as stiff as gravity needs. */
    return skl_start_fluids(scene, world);
}

/* Given a world, takes out what the scene has put in it. Either way, forgets the handles. */
static void depopulate(const skirl_scene *scene, skirl_world *world) {
    skl_remove_fluids(scene, world);
    skl_remove_bodies(scene, world);
    for (uint32_t i = 0; i < scene->emitters.count; i++) {
        skl_emitter *emitter = scene->emitters.items[i];
        if (world && emitter->instance.id) {
            (void)skirl_instance_destroy(world, emitter->instance);
        }
        emitter->instance.id = 0;
    }
    for (uint32_t i = 0; i < scene->zones.count; i++) {
        skl_zone *zone = scene->zones.items[i];
        if (world && zone->wind.id) {
            (void)skirl_wind_destroy(world, zone->wind);
        }
        zone->wind.id = 0;
    }
    for (uint32_t i = 0; i < scene->solids.count; i++) {
        skl_solid *solid = scene->solids.items[i];
        if (world && solid->collider.id) {
            (void)skirl_collider_destroy(world, solid->collider);
        }
        solid->collider.id = 0;
    }
}

static void rewind_scene(skirl_scene *scene, skirl_world *world) {
    depopulate(scene, NULL);
    for (uint32_t i = 0; i < scene->cues.count; i++) {
        ((skl_cue *)scene->cues.items[i])->plays = 0;
    }
    skirl_stats stats = {.size = sizeof stats};
    skirl_world_get_stats(world, &stats);
    scene->tick_rate = stats.tick_rate;
    scene->world = NULL;
    scene->ticks = 0;
    scene->time = 0;
    skl_scene_pose(scene, 0);
}

skirl_result skirl_scene_start(skirl_scene *scene, skirl_world *world) {
    SKL_ENTER(world);
    SKL_TRY(SKL_REQUIRE(&world->error, scene));
    rewind_scene(scene, world);
    skirl_vec3 gravity = world->gravity;
    skl_seed_counts seeds = skl_world_seed_counts(world);
    skirl_effect *effects = NULL;
    skirl_result result = define(scene, world, false, &effects);
    for (uint32_t i = 0; result == SKIRL_OK && i < scene->definitions.count; i++) {
        ((skl_definition *)scene->definitions.items[i])->effect = effects[i];
    }
    if (result == SKIRL_OK && (result = populate(scene, world)) != SKIRL_OK) {
        world->gravity = gravity;
        depopulate(scene, world);
        destroy_effects(world, effects, scene->definitions.count);
        skl_world_rewind_seeds(world, seeds);
    }
    skl_free(&scene->document.store.allocator, effects);
    scene->world = result == SKIRL_OK ? world : NULL;
    return result;
}

/* Whether the frame has jumped since `leg` was last seen. */
static bool has_jumped(const skl_frame *frame, uint64_t *leg) {
    bool is_new = frame->world.leg != *leg;
    *leg = frame->world.leg;
    return is_new;
}

static skirl_result move_emitter(const skirl_scene *scene, skirl_world *world,
                                 skl_emitter *emitter) {
    bool moves = emitter->source.frame->moves || emitter->follows_camera;
    if (!moves || !skirl_instance_is_alive(world, emitter->instance)) {
        return SKIRL_OK;
    }
    skirl_play_desc play = emitter_play(scene, emitter);
    return has_jumped(emitter->source.frame, &emitter->leg)
               ? skirl_instance_teleport(world, emitter->instance, play.position, play.rotation)
               : skirl_instance_move(world, emitter->instance, play.position, play.rotation);
}

static skirl_result move_solid(skirl_world *world, skl_solid *solid) {
    if (!solid->object->frame->moves) {
        return SKIRL_OK;
    }
    skirl_scene_object object = skl_object_in_world(solid->object);
    return has_jumped(solid->object->frame, &solid->leg)
               ? skirl_collider_teleport(world, solid->collider, object.position, object.rotation)
               : skirl_collider_move(world, solid->collider, object.position, object.rotation);
}

static skirl_result move_all(const skirl_scene *scene, skirl_world *world) {
    for (uint32_t i = 0; i < scene->emitters.count; i++) {
        SKL_TRY(move_emitter(scene, world, scene->emitters.items[i]));
    }
    for (uint32_t i = 0; i < scene->solids.count; i++) {
        SKL_TRY(move_solid(world, scene->solids.items[i]));
    }
    for (uint32_t i = 0; i < scene->zones.count; i++) {
        const skl_zone *zone = scene->zones.items[i];
        if (zone->frame->moves) {
            skirl_wind_desc desc = placed_wind(zone);
            SKL_TRY(skirl_wind_set(world, zone->wind, &desc));
        }
    }
    SKL_TRY(skl_move_bodies(scene, world));
    return skl_set_taps(scene, world);
}

uint64_t skl_next_cue_tick(const skirl_scene *scene, const skl_cue *cue) {
    if (cue->plays > 0 && cue->repeat == 0) {
        return UINT64_MAX;
    }
    return skl_nearest_tick(scene, cue->source.start + (double)cue->plays * cue->repeat);
}

/* Starts and stops what is due at the end of the last tick. */
static skirl_result play_due(const skirl_scene *scene, skirl_world *world) {
    for (uint32_t i = 0; i < scene->emitters.count; i++) {
        skl_emitter *emitter = scene->emitters.items[i];
        if (emitter->plays && emitter->is_emitting != should_emit(scene, emitter, scene->ticks) &&
            skirl_instance_is_alive(world, emitter->instance)) {
            SKL_TRY(skirl_instance_stop(world, emitter->instance));
            SKL_TRY(play_emitter(scene, world, emitter));
        }
    }
    for (uint32_t i = 0; i < scene->cues.count; i++) {
        skl_cue *cue = scene->cues.items[i];
        for (; skl_next_cue_tick(scene, cue) <= scene->ticks; cue->plays++) {
            skirl_play_desc play = placed_play(&cue->source);
            SKL_TRY(skl_blame(scene, world, cue->source.place, cue->source.name,
                              skirl_effect_play(world, cue->source.effect, &play, NULL)));
        }
    }
    SKL_TRY(skl_act_due(scene, world));
    return skl_push_due(scene, world);
}

/* The first tick, up to `until`, of a list whose items start with their cue. */
static uint64_t next_cue(const skirl_scene *scene, const skl_list *cues, uint64_t until) {
    for (uint32_t i = 0; i < cues->count; i++) {
        uint64_t tick = skl_next_cue_tick(scene, cues->items[i]);
        until = tick < until ? tick : until;
    }
    return until;
}

/* The last tick that can be reached in one step, with nothing to tell the world on the way. */
static uint64_t quiet_until(const skirl_scene *scene, uint64_t last) {
    uint64_t until = scene->ticks + (scene->moving_frames.count > 0 ? 1 : MAX_QUIET_TICKS);
    until = until < last ? until : last;
    until = next_cue(scene, &scene->acts, next_cue(scene, &scene->cues, until));
    for (uint32_t i = 0; i < scene->emitters.count; i++) {
        const skl_emitter *emitter = scene->emitters.items[i];
        uint64_t tick = skl_nearest_tick(scene, emitter->source.start);
        until = tick > scene->ticks && tick < until ? tick : until;
    }
    return skl_fluids_quiet_until(scene, until);
}

/* With no tick to run, a step still sets the fraction, and at time 0 shows the first moment. */
static skirl_result run_ticks(skirl_scene *scene, skirl_world *world, uint64_t last,
                              float fraction) {
    SKL_TRY(play_due(scene, world));
    if (scene->ticks == last) {
        return skirl_world_step_ticks(world, 0, fraction);
    }
    while (scene->ticks < last) {
        uint64_t until = quiet_until(scene, last);
        skl_scene_pose(scene, (double)until / scene->tick_rate);
        SKL_TRY(move_all(scene, world));
        SKL_TRY(skirl_world_step_ticks(world, (uint32_t)(until - scene->ticks), fraction));
        scene->ticks = until;
        SKL_TRY(play_due(scene, world));
    }
    return SKIRL_OK;
}

skirl_result skl_scene_check_started(const skirl_scene *scene, skirl_world *world) {
    if (scene->world != world) {
        return SKL_FAIL(&world->error, SKIRL_ERROR_ORDER,
                        "the scene has not been started in this world; call skirl_scene_start");
    }
    return SKIRL_OK;
}

skirl_result skirl_scene_advance(skirl_scene *scene, skirl_world *world, double time) {
    SKL_ENTER(world);
    SKL_TRY(SKL_REQUIRE(&world->error, scene));
    SKL_TRY(skl_scene_check_started(scene, world));
    SKL_TRY(skl_check_range(&world->error, "time", time, 0, MAX_TIME));
    double prewarm = scene->environment.prewarm;
    double exact = (time + prewarm) * scene->tick_rate;
    uint64_t last = (uint64_t)fmax(ceil(exact - TICK_SLACK), 0);
    if (last < scene->ticks) {
        return SKL_FAIL(&world->error, SKIRL_ERROR_ORDER,
                        "time is %g, and the scene is already at %g; it cannot go back", time,
                        scene->time);
    }
    skl_scene_pose(scene, (double)scene->ticks / scene->tick_rate);
    skirl_result result = run_ticks(scene, world, last, (float)fmin(exact + 1 - (double)last, 1));
    scene->time = result == SKIRL_OK ? time : (double)scene->ticks / scene->tick_rate - prewarm;
    skl_scene_pose(scene, scene->time + prewarm);
    return result;
}

double skirl_scene_time(const skirl_scene *scene) {
    return scene ? scene->time : 0;
}
