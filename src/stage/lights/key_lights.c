/* A host's suns and mapped lamps, and how they join a scene's. */
#include "stage/lights/lights.h"
#include "stage/shadows/shadows_shared.h"

#include "base/error.h"
#include "stage/temporal/temporal.h"
#include "world/world.h"

/* With none of the padding at its end. */
#define LIGHT_BYTES (offsetof(skirl_light_desc, cast_shadows) + sizeof(bool))

_Static_assert(SKIRL_MAX_KEY_LIGHTS + SKL_STAGE_MAX_SHADOWS <= SKL_STAGE_MAX_LIGHTS,
               "the shaders' list holds every sun beside the mapped lamps");

static skirl_vec3 lux_of(const skirl_light_desc *sun) {
    return skl_scale(skl_mul(skl_rgb(sun->color), skl_kelvin_color(sun->kelvin)), sun->lux);
}

skirl_result skirl_stage_set_key_lights(skirl_stage *stage, const skirl_light_desc *lights,
                                        uint32_t count) {
    SKL_TRY(SKL_REQUIRE(NULL, stage));
    skirl_error *error = &stage->world->error;
    SKL_TRY(skl_check_range(error, "count", count, 0, SKIRL_MAX_KEY_LIGHTS));
    SKL_TRY(count > 0 ? SKL_REQUIRE(error, lights) : SKIRL_OK);
    skirl_light_desc full[SKIRL_MAX_KEY_LIGHTS];
    for (uint32_t i = 0; i < count; i++) {
        SKL_TRY(skl_take_light(error, lights, i, &full[i]));
    }
    skl_set *set = &stage->set;
    stage->history->edits += count != set->key_light_count;
    set->key_light_count = count;
    set->roll.has_key_sun = false;
    set->roll.key_sunlight = 0;
    for (uint32_t i = 0; i < count; i++) {
        skl_history_compare(stage, &set->key_lights[i], &full[i], LIGHT_BYTES);
        set->key_lights[i] = full[i];
        if (full[i].type == SKIRL_LIGHT_DIRECTIONAL) {
            set->roll.has_key_sun = true;
            set->roll.key_sunlight += skl_peak(lux_of(&full[i])) / SKL_LUX_OF_INTENSITY_1;
        }
    }
    return SKIRL_OK;
}

static skl_lamp lamp_of(const skirl_light_desc *light, float value_per_nit) {
    bool is_sun = light->type == SKIRL_LIGHT_DIRECTIONAL;
    skl_light shine = skl_light_source_of(light, value_per_nit).light;
    return (skl_lamp){.is_sun = is_sun,
                      .position = light->position,
                      .direction = skl_normalize(light->direction, (skirl_vec3){0, -1, 0}),
                      .intensity =
                          is_sun ? skl_scale(lux_of(light), value_per_nit) : shine.intensity,
                      .radius = light->radius,
                      .angle = light->type == SKIRL_LIGHT_SPOT ? skl_mapped_angle(light->angle) : 0,
                      .casts_shadows = light->cast_shadows,
                      .light = shine};
}

void skl_stage_settle_lamps(skirl_stage *stage) {
    skl_set *set = &stage->set;
    set->lamp_count = 0;
    for (uint32_t i = 0; i < set->key_light_count; i++) {
        const skirl_light_desc *light = &set->key_lights[i];
        float share = skl_lamp_dimming(&set->roll) * skl_flicker(light->flicker, i, set->time);
        set->lamps[set->lamp_count++] = lamp_of(light, share * SKIRL_VALUE_PER_NIT);
    }
    /* The default sun is only for a stage with no light at all. */
    bool has_hosts = set->key_light_count + skl_world_light_count(stage->world) > 0;
    bool keeps_suns = set->roll.has_default_sun ? !has_hosts : !set->roll.has_key_sun;
    for (uint32_t i = 0; i < set->scene_lamp_count; i++) {
        if (keeps_suns || !set->scene_lamps[i].is_sun) {
            set->lamps[set->lamp_count++] = set->scene_lamps[i];
        }
    }
}
