#include "effects/definition_read.h"

#include "base/vector.h"
#include "effects/definition.h"

#include <string.h>

#define DEFAULT_RATE 10    /* Particles a second. */
#define ONE_SHOT_SECONDS 5 /* As a system that does not loop has in Unity. */
#define UNSAID_CHOICE (-1)
#define MOST_GROWTH 1000 /* The largest factor of a size curve. */
#define PLUME_ANGLE ((float)(10 * SKL_PI / 180))
#define GLOW_INTENSITY 2

static void unsay_times(float times[SKIRL_MAX_KEYS], uint32_t count) {
    for (uint32_t i = count; i < SKIRL_MAX_KEYS; i++) {
        times[i] = NAN;
    }
}

void skl_particles_draft_start_from(skl_particles_draft *draft, const skirl_particles_desc *base) {
    *draft = (skl_particles_draft){.desc = *base,
                                   .base = *base,
                                   .space = UNSAID_CHOICE,
                                   .emit_from = UNSAID_CHOICE,
                                   .easing = UNSAID_CHOICE,
                                   .opacity = 1,
                                   .opacity_end = NAN,
                                   .size_end = NAN,
                                   .launch = SKL_UNSAID_VECTOR,
                                   .color_start = {.a = NAN},
                                   .color_end = {.a = NAN}};
    skirl_particles_desc *desc = &draft->desc;
    desc->emission.rate = NAN;
    desc->lifetime = desc->start_size = desc->velocity.speed = (skirl_range){NAN, NAN};
    unsay_times(desc->color_over_life.times, desc->color_over_life.count);
    unsay_times(desc->size_over_life.times, desc->size_over_life.count);
    while (draft->sub_emitter_count < SKIRL_MAX_SUB_EMITTERS &&
           desc->sub_emitters[draft->sub_emitter_count].system) {
        draft->sub_emitter_count++;
    }
}

void skl_particles_draft_start(skl_particles_draft *draft, const char *name) {
    skirl_particles_desc base = skirl_particles_defaults();
    base.name = name;
    skl_particles_draft_start_from(draft, &base);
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

static bool is_one_shot(const skl_particles_draft *draft) {
    const skl_node *said = draft->said.loop;
    return said && (skl_node_is(said, "loop looping") ? !draft->loops : draft->plays_once);
}

static float implied_rate(const skl_particles_draft *draft) {
    const skirl_particles_desc *desc = &draft->desc;
    if (desc->emission.burst_count > 0 || desc->emission.rate_over_distance > 0 ||
        desc->ambient.enabled) {
        return draft->base.emission.rate;
    }
    if (draft->count > 0) {
        return (float)draft->count / ((desc->lifetime.min + desc->lifetime.max) / 2);
    }
    return draft->base.emission.rate > 0 ? draft->base.emission.rate : DEFAULT_RATE;
}

static void finish_emission(skl_document *document, skl_particles_draft *draft) {
    skirl_particles_desc *desc = &draft->desc;
    skirl_emission *emission = &desc->emission;
    if (isnan(emission->rate)) {
        bool bursts_count = is_one_shot(draft) && emission->burst_count == 0;
        emission->burst_count = bursts_count ? draft->count : emission->burst_count;
        emission->rate = implied_rate(draft);
    }
    if (desc->max_particles == 0) {
        desc->max_particles = draft->count;
    }
    bool goes_on = emission->rate > 0 || emission->burst_interval > 0;
    if (!is_one_shot(draft)) {
        emission->duration = draft->loops ? 0 : emission->duration;
    } else if (goes_on && emission->duration == 0) {
        emission->duration = ONE_SHOT_SECONDS;
        if (!skl_is_override(document, draft->said.loop->place)) {
            skl_note(document, draft->said.loop->place, "one-shot",
                     "this one-shot has no `duration`, so it emits for %d s; for a single burst, "
                     "give only a `burst_count`",
                     ONE_SHOT_SECONDS);
        }
    }
}

/* Returns the speed that `velocity: ...` implies. */
static skirl_range take_launch(skl_particles_draft *draft) {
    const skl_node *said = draft->said.launch;
    skirl_vec3 launch = draft->launch;
    double number = 0;
    if (said->kind == SKL_NODE_TEXT && skl_parse_number(said->text, &number)) {
        return (skirl_range){launch.y, launch.y};
    }
    if (said->kind == SKL_NODE_LIST && skl_count_children(said) == 2) {
        return (skirl_range){fminf(launch.x, launch.y), fmaxf(launch.x, launch.y)};
    }
    draft->desc.velocity.direction = skl_normalize(launch, draft->desc.velocity.direction);
    draft->said.direction = said;
    return (skirl_range){skl_length(launch), skl_length(launch)};
}

/* HoloScript's traits pair a velocity vector with a `spread` in metres. */
static void take_width(skl_document *document, skl_particles_draft *draft) {
    const skl_node *said = draft->said.spread;
    bool follows_vector = draft->said.launch && draft->said.direction == draft->said.launch;
    if (!draft->is_trait || !follows_vector || draft->said.shape || !said ||
        !skl_node_is(said, "spread") || said->kind != SKL_NODE_TEXT) {
        return;
    }
    double width = 0;
    const char *unit = skl_parse_number(said->text, &width);
    if (!unit || *unit || width == 0) {
        return;
    }
    skirl_shape *shape = &draft->desc.shape;
    shape->type = SKIRL_SHAPE_CONE;
    shape->radius = (float)width / 2;
    shape->angle = PLUME_ANGLE;
    draft->desc.velocity.spread = 0;
    if (!skl_is_override(document, said->place)) {
        skl_note_once(document, said->place, "spread-width",
                      "beside a `velocity` vector, `spread` is a width in metres; for an angle, "
                      "write `cone_angle`");
    }
}

static void finish_motion(skl_document *document, skl_particles_draft *draft) {
    skirl_particles_desc *desc = &draft->desc;
    skirl_velocity *velocity = &desc->velocity;
    finish_range(&velocity->speed,
                 draft->said.launch ? take_launch(draft) : draft->base.velocity.speed);
    if (draft->said.direction && !draft->said.spread) {
        /* A cloud goes every way only until it is given a direction. */
        float aimed = velocity->spread < (float)SKL_PI ? velocity->spread : PLUME_ANGLE;
        velocity->spread = skl_length(velocity->direction) > 0 ? aimed : (float)SKL_PI;
    }
    take_width(document, draft);
    skirl_vec3 added = skl_add(draft->gravity, draft->wind);
    desc->force.acceleration = skl_add(desc->force.acceleration, added);
    desc->noise.strength += draft->turbulence;
    if (draft->spins_both_ways) {
        float spin = skl_max(fabsf(desc->angular_velocity.min), fabsf(desc->angular_velocity.max));
        desc->angular_velocity = (skirl_range){-spin, spin};
    }
}

/* Spaces the keys evenly, unless the scene gave a time for each. */
static void finish_times(skl_document *document, const skl_node *said, float times[SKIRL_MAX_KEYS],
                         uint32_t count) {
    uint32_t given = 0;
    while (given < SKIRL_MAX_KEYS && !isnan(times[given])) {
        given++;
    }
    if (said && given > 0 && given != count) {
        skl_reject(document, said->place, "out-of-range",
                   "`times` must have one time for each key: %u, not %u", count, given);
    }
    for (uint32_t i = given == count ? count : 0; i < SKIRL_MAX_KEYS; i++) {
        times[i] = i > 0 && i < count ? (float)i / (float)(count - 1) : 0;
    }
}

static void finish_size(skl_document *document, skl_particles_draft *draft) {
    skirl_particles_desc *desc = &draft->desc;
    finish_range(&desc->start_size, draft->base.start_size);
    float start = (desc->start_size.min + desc->start_size.max) / 2;
    float end = draft->size_end;
    if (end > start * (MOST_GROWTH - 1)) {
        desc->start_size = (skirl_range){end, end};
        desc->size_over_life = (skirl_curve){2, .times = {NAN}, .values = {start / end, 1}};
    } else if (!isnan(end) && start > 0) {
        desc->size_over_life = (skirl_curve){2, .times = {NAN}, .values = {1, end / start}};
    }
    choose(&desc->size_over_life.smooth, draft->easing);
    finish_times(document, draft->said.size_times, desc->size_over_life.times,
                 desc->size_over_life.count);
}

/* Colours at birth and death replace the start colour, which would otherwise tint them. */
static void finish_color(skl_document *document, skl_particles_draft *draft) {
    const skirl_color white = {1, 1, 1, 1};
    skirl_particles_desc *desc = &draft->desc;
    skirl_gradient *gradient = &desc->color_over_life;
    bool fades = !isnan(draft->opacity_end);
    if (!isnan(draft->color_start.a)) {
        desc->start_color = draft->color_start;
    }
    if (!isnan(draft->color_end.a)) {
        *gradient =
            (skirl_gradient){2, .times = {NAN}, .colors = {desc->start_color, draft->color_end}};
        desc->start_color = white;
    } else if (fades && gradient->count == 0) {
        *gradient = (skirl_gradient){2, .times = {NAN}, .colors = {white, white}};
    } else if (draft->is_trait && gradient->count == 0 && !draft->said.color_times) {
        *gradient = (skirl_gradient){3, .times = {NAN}, .colors = {white, white, {1, 1, 1, 0}}};
    }
    finish_times(document, draft->said.color_times, gradient->times, gradient->count);
    for (uint32_t i = 0; fades && i < gradient->count; i++) {
        float time = gradient->times[i];
        gradient->colors[i].a *= draft->opacity * (1 - time) + draft->opacity_end * time;
    }
    desc->start_color.a *= fades ? 1 : draft->opacity;
}

/* Whether it is born as bright and as strongly coloured as a flame or a neon sign. */
static bool is_vivid(const skirl_particles_desc *desc) {
    skirl_color color = desc->start_color;
    if (desc->color_over_life.count > 0) {
        skirl_color first = desc->color_over_life.colors[0];
        color = (skirl_color){color.r * first.r, color.g * first.g, color.b * first.b, 1};
    }
    float most = skl_max(color.r, skl_max(color.g, color.b));
    return most > 0.8F && skl_min(color.r, skl_min(color.g, color.b)) < most / 4;
}

static void finish_renderer(skl_particles_draft *draft) {
    skirl_renderer *renderer = &draft->desc.renderer;
    bool glows = draft->is_trait && !draft->said.blend && is_vivid(&draft->desc);
    if (glows || (draft->material && strstr(draft->material, "additive"))) {
        renderer->blend = SKIRL_BLEND_ADDITIVE;
    }
    if (draft->is_trait && !draft->said.intensity && renderer->blend == SKIRL_BLEND_ADDITIVE) {
        renderer->intensity = GLOW_INTENSITY;
    }
}

void skl_particles_draft_finish(skl_document *document, uint32_t place,
                                skl_particles_draft *draft) {
    skirl_particles_desc *desc = &draft->desc;
    finish_range(&desc->lifetime, draft->base.lifetime);
    choose(&desc->local_space, draft->space);
    choose(&desc->shape.surface, draft->emit_from);
    finish_emission(document, draft);
    finish_motion(document, draft);
    finish_size(document, draft);
    finish_color(document, draft);
    finish_renderer(draft);
    skirl_error error;
    if (skl_particles_validate(desc, &error) != SKIRL_OK) {
        bool is_interval = draft->said.interval && strstr(error.message, "burst_interval");
        skl_reject(document, is_interval ? draft->said.interval->value_place : place,
                   "out-of-range", "%s", error.message);
    }
}
