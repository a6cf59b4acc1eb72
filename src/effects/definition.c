/* The defaults and checks of effect definitions. */
#include "effects/definition.h"

#include "base/error.h"
#include "base/vector.h"
#include "effects/definition_rows.h"

void skirl_particles_init(skirl_particles_desc *desc, size_t size) {
    skirl_particles_desc full = {
        .lod = true,
        .lifetime = {1, 1},
        .start_size = {0.1F, 0.1F},
        .start_color = {1, 1, 1, 1},
        .shape = {.radius = 1, .angle = (float)(25 * SKL_PI / 180), .size = {1, 1, 1}},
        .velocity = {.direction = {0, 1, 0}, .speed = {1, 1}},
        .force = {.wind_response = 0.5F},
        .noise = {.frequency = 1, .octaves = 1},
        .collision = {.bounce = 0.3F},
        .ambient = {.radius = 16, .height = {0, 18}},
        .renderer = {.blend = SKIRL_BLEND_ALPHA,
                     .mesh = SKIRL_PRIMITIVE_ICOSAHEDRON,
                     .intensity = 1,
                     .softness = 0.5F,
                     .length_scale = 1},
        .ribbon = {.width = 1, .opacity = 1},
        .light = {.color = {1, 1, 1, 1}, .radius = 0.3F},
    };
    for (int i = 0; i < SKIRL_MAX_SUB_EMITTERS; i++) {
        full.sub_emitters[i] = (skirl_sub_emitter){.trigger = SKIRL_TRIGGER_DEATH, .count = 1};
    }
    skl_give_struct(desc, size, &full, sizeof full);
}

void skirl_effect_init(skirl_effect_desc *desc, size_t size) {
    skirl_effect_desc full = {0};
    for (int i = 0; i < SKIRL_MAX_PARTS; i++) {
        full.parts[i].takes_color = true;
    }
    skl_give_struct(desc, size, &full, sizeof full);
}

skirl_result skl_particles_validate(const skirl_particles_desc *desc, skirl_error *error) {
    SKL_TRY(skl_check_rows(skl_particles_module.rows, desc, error));
    float interval = desc->emission.burst_interval;
    if (interval > 0 && interval < (float)SKL_MIN_SECONDS) {
        return SKL_FAIL(error, SKIRL_ERROR_INVALID,
                        "emission.burst_interval is %.8g; it must be 0, or at least %g", interval,
                        SKL_MIN_SECONDS);
    }
    skirl_range height = desc->ambient.height;
    if (desc->ambient.enabled && height.max - height.min < 0.001F) {
        return SKL_FAIL(error, SKIRL_ERROR_INVALID,
                        "ambient.height runs from %.8g to %.8g; it must span at least 0.001",
                        height.min, height.max);
    }
    return SKIRL_OK;
}

skirl_result skl_effect_validate(const skirl_effect_desc *desc, skirl_error *error) {
    SKL_TRY(skl_check_rows(skl_effect_module.rows, desc, error));
    for (int i = 0; i < SKIRL_MAX_PARTS; i++) {
        if (desc->parts[i].system) {
            return SKIRL_OK;
        }
    }
    return SKL_FAIL(error, SKIRL_ERROR_INVALID, "parts names no system; it must name from 1 to %d",
                    SKIRL_MAX_PARTS);
}
