#include "effects/definition_read.h"

#include "base/vector.h"
#include "effects/definition.h"

#include <string.h>

#define DEFAULT_RATE 10 /* Particles a second. */
#define UNSAID_CHOICE (-1)

void skl_particles_draft_start(skl_particles_draft *draft, const char *name) {
    *draft = (skl_particles_draft){.desc = skirl_particles_defaults(),
                                   .space = UNSAID_CHOICE,
                                   .emit_from = UNSAID_CHOICE,
                                   .easing = UNSAID_CHOICE,
                                   .opacity = 1,
                                   .launch = SKL_UNSAID_VECTOR,
                                   .color_start = {.a = NAN},
                                   .color_end = {.a = NAN}};
    draft->desc.name = name;
    draft->desc.emission.rate = NAN;
    draft->desc.lifetime = draft->desc.start_size = draft->desc.velocity.speed =
        (skirl_range){NAN, NAN};
    skl_particles_draft_resume(draft);
}

static void unsay_times(float times[SKIRL_MAX_KEYS], uint32_t count) {
    for (uint32_t i = count; i < SKIRL_MAX_KEYS; i++) {
        times[i] = NAN;
    }
}

void skl_particles_draft_resume(skl_particles_draft *draft) {
    skirl_particles_desc *desc = &draft->desc;
    unsay_times(desc->color_over_life.times, desc->color_over_life.count);
    unsay_times(desc->size_over_life.times, desc->size_over_life.count);
    while (draft->sub_emitter_count < SKIRL_MAX_SUB_EMITTERS &&
           desc->sub_emitters[draft->sub_emitter_count].system) {
        draft->sub_emitter_count++;
    }
}

void skl_effect_draft_start(skl_effect_draft *draft, const char *name) {
    *draft = (skl_effect_draft){.desc = skirl_effect_defaults()};
    draft->desc.name = name;
}

/* One end alone stands for both. */
static void finish_range(skirl_range *range, skirl_range fallback) {
    skirl_range ordered = {fminf(range->min, range->max), fmaxf(range->min, range->max)};
    *range = isnan(ordered.min) ? fallback : ordered;
}

static void choose(bool *field, int choice) {
    *field = choice == UNSAID_CHOICE ? *field : choice != 0;
}

static void finish_emission(skl_particles_draft *draft) {
    skirl_particles_desc *desc = &draft->desc;
    skirl_emission *emission = &desc->emission;
    if (isnan(emission->rate)) {
        bool emits =
            emission->burst_count > 0 || emission->rate_over_distance > 0 || desc->ambient.enabled;
        float mean_life = (desc->lifetime.min + desc->lifetime.max) / 2;
        float rate = draft->count > 0 ? (float)draft->count / mean_life : DEFAULT_RATE;
        emission->rate = emits ? 0 : rate;
    }
    if (desc->max_particles == 0) {
        desc->max_particles = draft->count;
    }
    if (draft->loops) {
        emission->duration = 0;
    }
}

static void finish_motion(skl_particles_draft *draft, skirl_range default_speed) {
    skirl_particles_desc *desc = &draft->desc;
    if (skl_is_said(draft->launch)) {
        float speed = skl_length(draft->launch);
        desc->velocity.direction = skl_normalize(draft->launch, desc->velocity.direction);
        default_speed = (skirl_range){speed, speed};
    }
    finish_range(&desc->velocity.speed, default_speed);
    skirl_vec3 added = skl_add(draft->gravity, draft->wind);
    desc->force.acceleration = skl_add(desc->force.acceleration, added);
    desc->noise.strength += draft->turbulence;
    if (draft->spins_both_ways) {
        float spin = skl_max(fabsf(desc->angular_velocity.min), fabsf(desc->angular_velocity.max));
        desc->angular_velocity = (skirl_range){-spin, spin};
    }
}

/* Colours at birth and death replace the start colour, which would otherwise tint them. */
static void finish_color(skl_particles_draft *draft) {
    skirl_particles_desc *desc = &draft->desc;
    if (!isnan(draft->color_start.a)) {
        desc->start_color = draft->color_start;
    }
    if (!isnan(draft->color_end.a)) {
        desc->color_over_life =
            (skirl_gradient){2, .times = {NAN}, .colors = {desc->start_color, draft->color_end}};
        desc->start_color = (skirl_color){1, 1, 1, 1};
    }
    desc->start_color.a *= draft->opacity;
    if (draft->material && strstr(draft->material, "additive")) {
        desc->renderer.blend = SKIRL_BLEND_ADDITIVE;
    }
}

/* Spaces the keys evenly if the scene gave no times. False if it gave another number of them. */
static bool finish_times(float times[SKIRL_MAX_KEYS], uint32_t count) {
    uint32_t given = 0;
    while (given < SKIRL_MAX_KEYS && !isnan(times[given])) {
        given++;
    }
    for (uint32_t i = given; i < SKIRL_MAX_KEYS; i++) {
        times[i] = i > 0 && i < count ? (float)i / (float)(count - 1) : 0;
    }
    return given == 0 || given == count;
}

void skl_particles_draft_finish(skl_document *document, uint32_t place,
                                skl_particles_draft *draft) {
    skirl_particles_desc *desc = &draft->desc;
    skirl_particles_desc defaults = skirl_particles_defaults();
    finish_range(&desc->lifetime, defaults.lifetime);
    finish_range(&desc->start_size, defaults.start_size);
    choose(&desc->local_space, draft->space);
    choose(&desc->shape.surface, draft->emit_from);
    choose(&desc->size_over_life.smooth, draft->easing);
    finish_emission(draft);
    finish_motion(draft, defaults.velocity.speed);
    finish_color(draft);
    bool colors_fit = finish_times(desc->color_over_life.times, desc->color_over_life.count);
    if (!finish_times(desc->size_over_life.times, desc->size_over_life.count) || !colors_fit) {
        skl_reject(document, place, "out-of-range", "%s.times must have one time for each key",
                   colors_fit ? "size_over_life" : "color_over_life");
    }
    skirl_error error;
    if (skl_particles_validate(desc, &error) != SKIRL_OK) {
        skl_reject(document, place, "out-of-range", "%s", error.message);
    }
}
