/* Keeps the set's lamps and neon in a store, and lists its suns and mapped lamps. */
#include "stage/lights/lights.h"
#include "stage/shadows/fit.h"
#include "stage/shadows/shadows.h"

#include "base/alloc.h"
#include "base/error.h"
#include "world/world.h"

#include <string.h>

#define SUN_METRES 1.0e6F
#define SUN_RADIANS 0.02F
#define MOST_WITH_NEON (2 * SKIRL_MAX_LIGHTS)

skirl_result skl_lighting_create(skirl_stage *stage) {
    stage->lighting = skl_alloc(&stage->world->allocator, 1, sizeof *stage->lighting);
    if (!stage->lighting) {
        return SKL_OUT_OF_MEMORY(&stage->world->error, "a stage");
    }
    return SKIRL_OK;
}

void skl_lighting_release(skirl_stage *stage) {
    if (stage->lighting) {
        skl_light_store_release(&stage->lighting->store, &stage->world->allocator);
    }
    skl_free(&stage->world->allocator, stage->lighting);
}

/* Relative to the camera. */
static skl_light light_of_lamp(const skl_lamp *lamp, skirl_vec3 camera) {
    if (!lamp->is_sun) {
        skl_light light = lamp->light;
        light.start = skl_sub(light.start, camera);
        light.end = skl_sub(light.end, camera);
        return light;
    }
    skirl_vec3 place = skl_scale(lamp->direction, -SUN_METRES);
    return (skl_light){.start = place,
                       .end = place,
                       .radius = SUN_METRES * SUN_RADIANS,
                       .range = SUN_METRES * SUN_METRES,
                       .intensity = skl_scale(lamp->intensity, SUN_METRES * SUN_METRES),
                       .cone_offset = 1};
}

static void list_key_lights(skirl_stage *stage) {
    const skl_set *set = &stage->set;
    skl_stage_lights *lights = &stage->lighting->lights;
    lights->count = 0;
    lights->shadow_count = stage->shadows->count;
    for (uint32_t i = 0; i < stage->shadows->count; i++) {
        skirl_vec3 aim = skl_lamp_map_aim(stage->shadows->lamps[i], set->camera.look_at);
        lights->map_aims[i] = (skl_vec4){aim.x, aim.y, aim.z, 0};
        lights->list[lights->count++] =
            light_of_lamp(stage->shadows->lamps[i], set->camera.position);
    }
    for (const skl_lamp *lamp = set->lamps; lamp < set->lamps + set->lamp_count; lamp++) {
        if (lamp->is_sun && !skl_shadows_have(stage, lamp)) {
            lights->list[lights->count++] = light_of_lamp(lamp, set->camera.position);
        }
    }
    stage->lighting->binding = skl_gpu_upload(stage->gpu, lights, sizeof *lights);
}

static void store_sources(skirl_stage *stage, const skl_light_source *sources, uint32_t first,
                          uint32_t end) {
    skl_light_store *store = &stage->lighting->store;
    uint32_t count = store->count + end - first;
    if (first < end && stage->failure == SKIRL_OK &&
        skl_stage_check(stage, skl_light_store_reserve(stage->world, store, count))) {
        memcpy(store->list + store->count, sources + first, (end - first) * sizeof *sources);
        skl_light_store_touch(store, store->count, count);
        store->count = count;
    }
}

static void store_neon(skirl_stage *stage, uint32_t first_prop, uint32_t end_prop) {
    for (uint32_t prop = first_prop; prop < end_prop; prop++) {
        skl_neon neon;
        skl_neon_of(&stage->set.props[prop], &neon);
        for (uint32_t i = 0; i < neon.count; i++) {
            if (stage->lighting->store.count < MOST_WITH_NEON) {
                store_sources(stage, &(skl_light_source){neon.tubes[i]}, 0, 1);
            } else {
                stage->lighting->unlit++;
            }
        }
    }
}

static void store_still(skirl_stage *stage) {
    struct skl_lighting *lighting = stage->lighting;
    const skl_set *set = &stage->set;
    lighting->store.count = 0;
    lighting->unlit = 0;
    store_sources(stage, set->roll.sources, 0, set->roll.still_count);
    store_neon(stage, 0, set->still_count);
    lighting->still_count = lighting->store.count;
    lighting->still_unlit = lighting->unlit;
    lighting->lamps_version = set->roll.still_version;
    lighting->props_version = stage->failure == SKIRL_OK ? set->still_version : 0;
}

/* Mapped lamps are stored too, for particles, the air, and tracing beyond their maps. */
void skl_stage_gather_lights(skirl_stage *stage) {
    struct skl_lighting *lighting = stage->lighting;
    const skl_set *set = &stage->set;
    list_key_lights(stage);
    if (lighting->lamps_version != set->roll.still_version ||
        lighting->props_version != set->still_version) {
        store_still(stage);
    }
    lighting->store.count = lighting->still_count;
    lighting->unlit = lighting->still_unlit;
    store_sources(stage, set->roll.sources, set->roll.still_count, set->roll.count);
    for (const skl_lamp *lamp = set->lamps; lamp < set->lamps + set->lamp_count; lamp++) {
        skl_light_source source = {lamp->light};
        for (uint32_t map = 0; map < stage->shadows->count; map++) {
            if (stage->shadows->lamps[map] == lamp) {
                source.light.flags |= SKL_LIGHT_IS_MAPPED | map << SKL_LIGHT_MAP_BIT;
            }
        }
        store_sources(stage, &source, 0, !lamp->is_sun);
    }
    store_neon(stage, set->still_count, set->prop_count);
}

uint32_t skl_stage_light_count(const skirl_stage *stage) {
    uint32_t count = stage->lighting->store.count + skl_world_light_count(stage->world);
    for (uint32_t i = 0; i < stage->set.lamp_count; i++) {
        count += stage->set.lamps[i].is_sun;
    }
    return count;
}

/* A view has one sun, which is the brightest. */
void skl_stage_light_particles(const skirl_stage *stage, skirl_frame_desc *frame) {
    const skl_set *set = &stage->set;
    skirl_vec3 brightest = {0};
    for (const skl_lamp *lamp = set->lamps; lamp < set->lamps + set->lamp_count; lamp++) {
        skirl_vec3 radiance = skl_scale(lamp->intensity, 1 / (float)SKL_PI);
        if (lamp->is_sun && skl_peak(radiance) > skl_peak(brightest)) {
            brightest = radiance;
            frame->to_sun = skl_scale(lamp->direction, -1);
        }
    }
    brightest = skl_scale(brightest, 1 / skl_max(skl_peak(brightest), 1));
    const skl_stage_sky *sky = &set->sky;
    frame->sun_color = (skirl_color){brightest.x, brightest.y, brightest.z, 1};
    frame->ambient_color = (skirl_color){sky->ambient.x, sky->ambient.y, sky->ambient.z, 1};
    frame->sky_color = (skirl_color){sky->zenith.x, sky->zenith.y, sky->zenith.z, 1};
    frame->horizon_color = (skirl_color){sky->horizon.x, sky->horizon.y, sky->horizon.z, 1};
    frame->value_per_nit = SKIRL_VALUE_PER_NIT * skl_lamp_dimming(&set->roll);
}
