/* Joins each liquid to the effects that it throws. */
#include "world/whitewater.h"

#include "base/random.h"
#include "world/world.h"

/* The effects are written for a fluid with this spacing, in metres. */
#define EFFECT_SPACING 0.1F

/* Of each kind, for each of the fluid's particles in a second: what the queue has room for, and
 * what a pool makes room for. */
#define MOST_THROWN_PER_SECOND 0.6F
#define USUALLY_THROWN_PER_SECOND 0.06F

/* For each kind in a tick. */
#define LEAST_ROOM 256.0F
#define MOST_ROOM 16384.0F

_Static_assert(SKL_MAX_SPAWN_RUNS >= SKIRL_MAX_FLUIDS * SKL_WHITEWATER_KINDS,
               "each kind has a run");

static const char *const effect_names[SKL_WHITEWATER_KINDS] = {
    [SKL_SPRAY] = "spray", [SKL_FOAM] = "foam", [SKL_BUBBLES] = "bubbles"};

static skirl_result equip(skirl_world *world) {
    skl_gpu *gpu = skl_world_simulating_gpu(world);
    uint32_t capacity = 0;
    for (uint32_t i = 0; i < world->whitewater_count; i++) {
        capacity += SKL_WHITEWATER_KINDS * world->whitewater[i].room;
        SKL_TRY(gpu ? skl_whitewater_compile(&world->whitewater[i], gpu) : SKIRL_OK);
    }
    return skl_spawns_reserve(&world->spawns, capacity, gpu, &world->allocator, &world->error);
}

static skirl_result open_intakes(skirl_world *world, skl_whitewater *whitewater, float particles) {
    const skl_fluid_outline *fluid = whitewater->fluid;
    for (uint32_t kind = 0; kind < SKL_WHITEWATER_KINDS; kind++) {
        /* Surface tension keeps real bubbles much alike, in a glass and in a bay. */
        float scale = fluid->spacing / EFFECT_SPACING;
        scale = kind == SKL_BUBBLES ? sqrtf(scale) : scale;
        skl_intake_desc desc = {effect_names[kind], fluid->corner, scale,
                                particles * USUALLY_THROWN_PER_SECOND};
        SKL_TRY(skl_effects_open_intake(world->effects, &desc, &whitewater->intakes[kind]));
    }
    return SKIRL_OK;
}

skirl_result skl_world_add_whitewater(skirl_world *world, skirl_fluid fluid) {
    skl_fluid_outline *outline = NULL;
    SKL_TRY(skl_fluids_find_outline(world->fluids, fluid, &outline));
    float particles = (float)outline->capacity * skl_whitewater_strength(outline);
    if (particles == 0) {
        return SKIRL_OK;
    }
    float room = particles * MOST_THROWN_PER_SECOND / world->tick_rate;
    skl_whitewater *made = &world->whitewater[world->whitewater_count++];
    *made = (skl_whitewater){.fluid = outline,
                             .room = (uint32_t)skl_clamp(room, LEAST_ROOM, MOST_ROOM),
                             .seed = skl_hash_pair(world->seed, world->whitewater_made)};
    skirl_result result = equip(world);
    result = result == SKIRL_OK ? open_intakes(world, made, particles) : result;
    if (result == SKIRL_OK) {
        world->whitewater_made++;
    } else {
        skl_world_remove_whitewater(world, fluid);
    }
    return result;
}

static void close_intakes(skirl_world *world, const skl_whitewater *whitewater) {
    for (uint32_t kind = 0; kind < SKL_WHITEWATER_KINDS; kind++) {
        skl_instance *intake = skl_effects_instance(world->effects, whitewater->intakes[kind]);
        if (intake) {
            skl_instance_remove(world->effects, intake);
        }
    }
}

void skl_world_remove_whitewater(skirl_world *world, skirl_fluid fluid) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < world->whitewater_count; i++) {
        if (world->whitewater[i].fluid->handle.id == fluid.id) {
            close_intakes(world, &world->whitewater[i]);
        } else {
            world->whitewater[kept++] = world->whitewater[i];
        }
    }
    world->whitewater_count = kept;
}

skirl_result skl_world_restart_whitewater(skirl_world *world) {
    skirl_result result = equip(world);
    while (skl_is_past_retrying(result) && world->whitewater_count > 0) {
        skl_world_remove_whitewater(world, world->whitewater[0].fluid->handle);
    }
    return result;
}

void skl_world_throw_whitewater(skirl_world *world, const skl_moment *moment) {
    for (uint32_t i = 0; i < world->whitewater_count; i++) {
        skl_whitewater *whitewater = &world->whitewater[i];
        for (uint32_t kind = 0; kind < SKL_WHITEWATER_KINDS; kind++) {
            whitewater->shares[kind] =
                skl_effects_intake_share(world->effects, whitewater->intakes[kind]);
        }
        skl_whitewater_throw(whitewater, moment, skl_world_simulating_gpu(world));
    }
}

SKL_LAYOUT(whitewater_layout, skl_whitewater, 72, SKL_FIELD(skl_whitewater, intakes),
           SKL_FIELD(skl_whitewater, room), SKL_FIELD(skl_whitewater, seed));

void skl_world_archive_whitewater(skirl_world *world, skl_archive *archive) {
    skl_archive_section(archive, "WHIT");
    skl_archive_words(archive, &world->whitewater_made, sizeof world->whitewater_made);
    uint32_t count =
        skl_archive_number(archive, world->whitewater_count, SKIRL_MAX_FLUIDS, "a count of fluids");
    SKL_ARCHIVE_SET(archive, world->whitewater_count, uint32_t, count);
    for (skl_whitewater *each = world->whitewater; each < world->whitewater + count; each++) {
        uint32_t index = 0;
        while (!archive->is_loading && skl_fluids_outline(world->fluids, index) != each->fluid) {
            index++;
        }
        index = skl_archive_number(archive, index, SKIRL_MAX_FLUIDS, "a fluid");
        skl_archive_record(archive, &whitewater_layout, each);
        if (skl_archive_keep(archive, each, sizeof *each)) {
            each->fluid = skl_fluids_outline(world->fluids, index);
            skl_archive_check(archive, each->fluid && each->room - 1 < (uint32_t)MOST_ROOM,
                              "a fluid's whitewater");
        }
    }
    if (skl_archive_loads(archive) && count > 0) {
        skl_archive_try(archive, equip(world));
    }
}
