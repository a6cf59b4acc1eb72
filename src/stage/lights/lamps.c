/* Takes a scene's lights. Suns, and the first lamps that ask for a shadow map, are the set's few
 * `scene_lamps`. The rest go on its roll. */
#include "stage/set.h"

#include "base/alloc.h"
#include "base/error.h"
#include "base/random.h"
#include "draw/light_store.h"
#include "scene/changes.h"
#include "scene/setting.h"
#include "stage/shadows/shadows_shared.h"
#include "world/world.h"

#define LAMP_METRES 3.0F  /* A lamp is as bright here as a sun of its intensity. */
#define WIDEST_CONE 1.55F /* Radians, to either side, that a shadow map is fitted to. */
#define MOST_SUNS (SKL_STAGE_MAX_LIGHTS - SKL_STAGE_MAX_SHADOWS)

float skl_flicker(float depth, uint32_t id, double time) {
    double beats = fmod(time * SKL_LIGHT_FLICKER_HERTZ, UINT32_MAX);
    uint32_t beat = (uint32_t)beats;
    return 1 -
           depth * skl_mix(skl_random(id, beat), skl_random(id, beat + 1), (float)(beats - beat));
}

float skl_mapped_angle(float angle) {
    return skl_clamp(angle / 2, 1.0e-3F, WIDEST_CONE);
}

static float intensity_of(const skl_scene_light *light) {
    return light->lux >= 0 ? light->lux / SKL_LUX_OF_INTENSITY_1 : light->intensity;
}

/* Of a light that reaches everywhere. */
static skirl_vec3 strength_of(const skl_scene_light *light) {
    skirl_vec3 color = skl_mul(skl_rgb(light->color), skl_kelvin_color(light->kelvin));
    return skl_scale(color, intensity_of(light));
}

static bool is_lamp(const skl_scene_light *light) {
    return light->type != SKL_LIGHT_DIRECTIONAL && light->type != SKL_LIGHT_AMBIENT;
}

static skl_light_source source_of(const skl_scene_light *light, uint32_t index, float dimming) {
    float otherwise = intensity_of(light) * SKL_LUX_OF_INTENSITY_1 * LAMP_METRES * LAMP_METRES;
    skirl_light_desc desc = {.type = light->type == SKL_LIGHT_SPOT ? SKIRL_LIGHT_SPOT
                                                                   : SKIRL_LIGHT_TUBE,
                             .position = light->position,
                             .direction = light->direction,
                             .lumens = light->candela < 0 ? skl_said(light->lumens, 0) : 0,
                             .candela = skl_said(light->candela, light->lumens < 0 ? otherwise : 0),
                             .color = light->color,
                             .kelvin = light->kelvin,
                             .range = light->range,
                             .radius = light->radius,
                             .length = light->type == SKL_LIGHT_TUBE ? light->length : 0,
                             .angle = light->angle,
                             .penumbra = light->penumbra,
                             .flicker = light->flicker,
                             .beam = light->beam};
    skl_light_source source = skl_light_source_of(&desc, dimming * SKIRL_VALUE_PER_NIT);
    source.seed = ~index;
    return source;
}

static bool is_new(const skl_lamp_roll *roll, const skirl_scene *scene) {
    return roll->still_version == 0 || roll->scene_identity != skl_scene_identity(scene);
}

skirl_result skl_set_reserve_lights(skl_set *set, const skirl_scene *scene, skirl_world *world) {
    skl_lamp_roll *roll = &set->roll;
    uint32_t count = 0;
    uint32_t suns = 0;
    skl_scene_light light;
    while (is_new(roll, scene) && skl_scene_get_light(scene, count, &light)) {
        suns += light.type == SKL_LIGHT_DIRECTIONAL;
        count++;
    }
    if (count > SKIRL_MAX_LIGHTS || suns > MOST_SUNS) {
        return SKL_FAIL(&world->error, SKIRL_ERROR_LIMIT,
                        "the scene has too many lights: %u, of which %u are directional; the "
                        "stage's limits are %u and %u",
                        count, suns, SKIRL_MAX_LIGHTS, MOST_SUNS);
    }
    if (!SKL_RESERVE(&world->allocator, roll->sources, roll->capacity, count) ||
        !SKL_RESERVE(&world->allocator, roll->watched, roll->watched_capacity, count)) {
        return SKL_OUT_OF_MEMORY(&world->error, "the stage's lights");
    }
    return SKIRL_OK;
}

void skl_set_release_lights(skl_set *set, const skirl_allocator *allocator) {
    skl_free(allocator, set->roll.sources);
    skl_free(allocator, set->roll.watched);
}

/* Counts it in `mapped`, if it is a lamp that may get a shadow map. */
static bool is_among_few(const skirl_scene *scene, const skl_scene_light *light, uint32_t *mapped) {
    bool asks = light->cast_shadows && skl_scene_environment(scene)->shadows;
    return !is_lamp(light) || (asks && (*mapped)++ < SKL_STAGE_MAX_SHADOWS);
}

static void choose_watched(skl_lamp_roll *roll, const skirl_scene *scene) {
    roll->watched_count = 0;
    uint32_t mapped = 0;
    skl_scene_light light;
    for (uint32_t i = 0; skl_scene_get_light(scene, i, &light); i++) {
        if (is_among_few(scene, &light, &mapped) || light.moves) {
            roll->watched[roll->watched_count++] = i;
        }
    }
}

static void take_still(skl_lamp_roll *roll, const skirl_scene *scene) {
    roll->scene_identity = skl_scene_identity(scene);
    roll->still_version++;
    roll->still_dimming = skl_lamp_dimming(roll);
    roll->still_count = 0;
    uint32_t passed = 0;
    skl_scene_light light;
    for (uint32_t i = 0; skl_scene_get_light(scene, i, &light); i++) {
        if (passed < roll->watched_count && roll->watched[passed] == i) {
            passed++;
        } else {
            roll->sources[roll->still_count++] = source_of(&light, i, skl_lamp_dimming(roll));
        }
    }
}

static float sunlight_of(const skl_lamp_roll *roll, const skirl_scene *scene) {
    float sunlight = 0;
    for (uint32_t i = 0; i < roll->watched_count; i++) {
        skl_scene_light light;
        skl_scene_get_light(scene, roll->watched[i], &light);
        sunlight += light.type == SKL_LIGHT_DIRECTIONAL ? skl_peak(strength_of(&light)) : 0;
    }
    return sunlight;
}

/* It flickers here, and not on the GPU. */
static void take_one_of_few(skl_set *set, const skirl_scene *scene, const skl_scene_light *light,
                            uint32_t index) {
    float share = skl_lamp_dimming(&set->roll) * skl_flicker(light->flicker, ~index, set->time);
    if (light->type == SKL_LIGHT_AMBIENT) {
        set->sky.ambient =
            skl_add_scaled(set->sky.ambient, strength_of(light), share * SKL_AMBIENT_RADIANCE);
        return;
    }
    skl_light shine = source_of(light, index, share).light;
    set->scene_lamps[set->scene_lamp_count++] = (skl_lamp){
        .is_sun = !is_lamp(light),
        .position = light->position,
        .direction = light->direction,
        .intensity = is_lamp(light) ? shine.intensity
                                    : skl_scale(strength_of(light), share * SKL_SUN_IRRADIANCE),
        .radius = light->radius,
        .angle = light->type == SKL_LIGHT_SPOT ? skl_mapped_angle(light->angle) : 0,
        .casts_shadows = light->cast_shadows && skl_scene_environment(scene)->shadows,
        .light = shine};
}

void skl_set_take_lights(skl_set *set, const skirl_scene *scene, const skl_lamp *default_sun) {
    skl_lamp_roll *roll = &set->roll;
    if (is_new(roll, scene)) {
        choose_watched(roll, scene);
    }
    roll->sunlight = sunlight_of(roll, scene);
    if (is_new(roll, scene) || skl_lamp_dimming(roll) != roll->still_dimming) {
        take_still(roll, scene);
    }
    roll->count = roll->still_count;
    set->scene_lamp_count = 0;
    uint32_t mapped = 0;
    for (uint32_t i = 0; i < roll->watched_count; i++) {
        uint32_t index = roll->watched[i];
        skl_scene_light light;
        skl_scene_get_light(scene, index, &light);
        if (is_among_few(scene, &light, &mapped)) {
            take_one_of_few(set, scene, &light, index);
        } else {
            roll->sources[roll->count++] = source_of(&light, index, skl_lamp_dimming(roll));
        }
    }
    roll->has_default_sun = set->scene_lamp_count + roll->count == 0;
    if (roll->has_default_sun) {
        set->scene_lamps[set->scene_lamp_count++] = *default_sun;
    }
}
