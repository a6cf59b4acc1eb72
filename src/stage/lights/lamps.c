/* Takes a scene's lights. */
#include "stage/set.h"

#include "base/random.h"
#include "scene/setting.h"

#define FLICKER_HERTZ 9.0
#define LAMP_METRES 3.0F /* A lamp is as bright here as a sun of its intensity. */
#define LUX_OF_INTENSITY_1 20.0F
#define BRIGHTEST_SUNLIGHT 1.5F /* As an intensity. Past it, all lamps are dimmed alike. */
#define WIDEST_CONE 1.55F       /* Radians, to either side. */

float skl_flicker(float depth, uint32_t id, double time) {
    double beats = fmod(time * FLICKER_HERTZ, UINT32_MAX);
    uint32_t beat = (uint32_t)beats;
    return 1 -
           depth * skl_mix(skl_random(id, beat), skl_random(id, beat + 1), (float)(beats - beat));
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

void skl_set_take_lights(skl_set *set, const skirl_scene *scene, const skl_lamp *default_sun) {
    float dimming = lamp_dimming(scene);
    set->lamp_count = 0;
    skl_scene_light light;
    for (uint32_t i = 0; skl_scene_get_light(scene, i, &light); i++) {
        float strength = strength_of(&light) * dimming * skl_flicker(light.flicker, ~i, set->time);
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
