/* Takes a scene's objects and lights. */
#include "stage/set.h"

#include "base/alloc.h"
#include "base/error.h"
#include "base/random.h"
#include "scene/setting.h"

#define THINNEST_METRES 1.0e-5F
#define BEVEL_SHARE 0.12F /* Of a box's shortest side. */
#define WIDEST_BEVEL_METRES 0.03F
#define PATTERN_DARKENING 0.4F /* A pattern's colour, unless the scene gives one. */
#define FLICKER_HERTZ 9.0

#define LAMP_METRES 3.0F /* A lamp is as bright here as a sun of its intensity. */
#define LUX_OF_INTENSITY_1 20.0F
#define BRIGHTEST_SUNLIGHT 1.5F /* As an intensity. Past it, all lamps are dimmed alike. */
#define WIDEST_CONE 1.55F       /* Radians, to either side. */

static const uint32_t patterns[] = {[SKL_PATTERN_NONE] = SKL_STAGE_PLAIN,
                                    [SKL_PATTERN_TILES] = SKL_STAGE_TILES,
                                    [SKL_PATTERN_WINDOWS] = SKL_STAGE_WINDOWS,
                                    [SKL_PATTERN_MOTTLED] = SKL_STAGE_MOTTLED,
                                    [SKL_PATTERN_STRIPES] = SKL_STAGE_STRIPES};

/* From 1 - depth to 1, as a function of the time alone. */
static float flicker(float depth, uint32_t id, double time) {
    double beats = fmod(time * FLICKER_HERTZ, UINT32_MAX);
    uint32_t beat = (uint32_t)beats;
    return 1 -
           depth * skl_mix(skl_random(id, beat), skl_random(id, beat + 1), (float)(beats - beat));
}

static float thickness(float scale) {
    return skl_max(fabsf(scale), THINNEST_METRES);
}

static void shape_prop(skl_prop *prop, skirl_vec3 scale) {
    skl_stage_instance *instance = &prop->instance;
    instance->scale = (skirl_vec3){thickness(scale.x), thickness(scale.y), thickness(scale.z)};
    prop->size = instance->scale;
    if (prop->shape == SKIRL_PRIMITIVE_SPHERE || prop->shape == SKIRL_PRIMITIVE_CAPSULE ||
        prop->shape == SKIRL_PRIMITIVE_TORUS) {
        instance->core = skl_clamp(skl_peak(instance->glow) - 1, 0, 1);
    }
    if (prop->shape == SKIRL_PRIMITIVE_BOX) {
        instance->bevel = skl_min(BEVEL_SHARE * skl_least(prop->size), WIDEST_BEVEL_METRES);
    } else if (prop->shape == SKIRL_PRIMITIVE_CAPSULE) {
        instance->scale.y = skl_least(prop->size);
        instance->cap_offset = (prop->size.y - instance->scale.y) / 2;
    } else if (prop->shape == SKIRL_PRIMITIVE_TORUS) {
        prop->size.y /= 4;
    } else if (prop->shape == SKIRL_PRIMITIVE_PLANE) {
        prop->size.y = 0;
    }
}

static skl_prop prop_of(const skirl_scene_object *object, const skl_finish *finish, uint32_t id,
                        double time) {
    skirl_vec3 darker = skl_scale(skl_rgb(object->color), PATTERN_DARKENING);
    skl_prop prop = {.instance = {.position = object->position,
                                  .rotation = object->rotation,
                                  .color = object->color,
                                  .glow = skl_scale(skl_rgb(object->emissive),
                                                    flicker(finish->flicker, id, time)),
                                  .roughness = object->roughness,
                                  .pattern_color = skl_said_color(finish->pattern_color, darker),
                                  .pattern_size = thickness(finish->pattern_size),
                                  .metallic = object->metallic,
                                  .wetness = finish->wetness,
                                  .seed = skl_hash(id)},
                     .shape = object->shape,
                     .pattern = patterns[finish->pattern],
                     .casts_light = finish->cast_light && finish->pattern == SKL_PATTERN_NONE,
                     .casts_shadows = finish->cast_shadows};
    shape_prop(&prop, object->scale);
    return prop;
}

static void take_props(skl_set *set, const skirl_scene *scene) {
    set->prop_count = 0;
    skirl_scene_object object = {.size = sizeof object};
    for (uint32_t i = 0; skirl_scene_get_object(scene, i, &object); i++) {
        if (object.visible) {
            set->props[set->prop_count++] =
                prop_of(&object, skl_scene_finish(scene, i), i, set->time);
        }
    }
}

/* As a sun's intensity: at 1 m from a lamp, or everywhere. Lux are those at LAMP_METRES. */
static float strength_of(const skl_scene_light *light) {
    float strength = light->lux >= 0 ? light->lux / LUX_OF_INTENSITY_1 : light->intensity;
    if (light->type == SKL_LIGHT_DIRECTIONAL || light->type == SKL_LIGHT_AMBIENT) {
        return strength;
    }
    if (light->lumens < 0) {
        return strength * LAMP_METRES * LAMP_METRES;
    }
    float half_angle = light->type == SKL_LIGHT_SPOT ? light->angle / 2 : (float)SKL_PI;
    float steradians = 2 * (float)SKL_PI * skl_max(1 - cosf(half_angle), 1.0e-6F);
    return light->lumens / steradians / LUX_OF_INTENSITY_1;
}

static skl_lamp lamp_of(const skl_scene_light *light, skirl_vec3 color) {
    float half_angle = skl_clamp(light->angle / 2, 1.0e-3F, WIDEST_CONE);
    return (skl_lamp){.is_sun = light->type == SKL_LIGHT_DIRECTIONAL,
                      .position = light->position,
                      .direction = light->direction,
                      .intensity = skl_scale(color, SKL_SUN_IRRADIANCE),
                      .radius = light->radius,
                      .range = light->range,
                      .angle = light->type == SKL_LIGHT_SPOT ? half_angle : 0,
                      .penumbra = light->penumbra,
                      .casts_shadows = light->cast_shadows};
}

/* A camera stops down in daylight: otherwise a sun in lux would burn the picture out. */
static float lamp_dimming(const skirl_scene *scene) {
    float sunlight = 0;
    skl_scene_light light;
    for (uint32_t i = 0; skl_scene_get_light(scene, i, &light); i++) {
        if (light.type == SKL_LIGHT_DIRECTIONAL) {
            sunlight += strength_of(&light) * skl_peak(skl_rgb(light.color));
        }
    }
    return BRIGHTEST_SUNLIGHT / skl_max(sunlight, BRIGHTEST_SUNLIGHT);
}

static void take_lights(skl_set *set, const skirl_scene *scene, const skl_lamp *default_sun) {
    float dimming = lamp_dimming(scene);
    set->lamp_count = 0;
    skl_scene_light light;
    for (uint32_t i = 0; skl_scene_get_light(scene, i, &light); i++) {
        float strength = strength_of(&light) * dimming * flicker(light.flicker, ~i, set->time);
        skirl_vec3 color = skl_scale(skl_rgb(light.color), strength);
        if (light.type == SKL_LIGHT_AMBIENT) {
            set->sky.ambient = skl_add_scaled(set->sky.ambient, color, SKL_AMBIENT_RADIANCE);
        } else {
            skl_lamp *lamp = &set->lamps[set->lamp_count++];
            *lamp = lamp_of(&light, color);
            lamp->casts_shadows &= skl_scene_environment(scene)->shadows;
        }
    }
    if (set->lamp_count == 0) {
        set->lamps[set->lamp_count++] = *default_sun;
    }
}

skirl_result skl_set_from_scene(skl_set *set, const skirl_scene *scene,
                                const skirl_allocator *allocator, skirl_error *error) {
    skl_scene_light light;
    if (skl_scene_get_light(scene, SKL_STAGE_MAX_LIGHTS, &light)) {
        return SKL_FAIL(error, SKIRL_ERROR_LIMIT,
                        "the scene has too many lights: the stage's limit is %u",
                        SKL_STAGE_MAX_LIGHTS);
    }
    uint32_t objects = 0;
    skirl_scene_object object = {.size = sizeof object};
    while (skirl_scene_get_object(scene, objects, &object)) {
        objects++;
    }
    if (!SKL_RESERVE(allocator, set->props, set->prop_capacity, objects)) {
        return SKL_OUT_OF_MEMORY(error, "the stage's objects");
    }

    set->time = skl_scene_time(scene);
    set->camera.size = sizeof set->camera;
    skirl_scene_get_camera(scene, &set->camera);
    skl_lamp default_sun;
    skl_set_environment(set, scene, &default_sun);
    take_lights(set, scene, &default_sun);
    take_props(set, scene);
    return SKIRL_OK;
}
