/* A particle's size and colour at its age. */
#include "base/maths.h"
#include "base/random.h"
#include "effects/tick.h"

/* Tints are stored as square roots, which spends their few bits where the eye sees them. */
static const struct { uint32_t levels, shift; } tint_channels[3] = {{31, 11}, {63, 5}, {31, 0}};

/* From 0 at birth to 1 at death. */
static float life_of(const skl_particle *particle) {
    float whole = (float)skl_max_u32(skl_whole_life(particle->clock), 1);
    return 1 - (float)skl_life_left(particle->clock) / whole;
}

static float share_between(const float *times, uint32_t key, float life) {
    float span = skl_max(times[key] - times[key - 1], 1.0e-6F);
    return skl_clamp((life - times[key - 1]) / span, 0, 1);
}

static float size_over_life(const skl_appearance *look, float life) {
    float value = look->size_count ? look->sizes[0] : 1;
    for (uint32_t key = 1; key < look->size_count && life > look->size_times[key - 1]; key++) {
        float share = share_between(look->size_times, key, life);
        share = look->smooth_size ? share * share * (3 - 2 * share) : share;
        value = skl_mix(look->sizes[key - 1], look->sizes[key], share);
    }
    return value;
}

static skirl_color color_over_life(const skl_appearance *look, float life) {
    skirl_color value = look->color_count ? look->colors[0] : (skirl_color){1, 1, 1, 1};
    for (uint32_t key = 1; key < look->color_count && life > look->color_times[key - 1]; key++) {
        float share = share_between(look->color_times, key, life);
        skirl_color a = look->colors[key - 1];
        skirl_color b = look->colors[key];
        value = (skirl_color){skl_mix(a.r, b.r, share), skl_mix(a.g, b.g, share),
                              skl_mix(a.b, b.b, share), skl_mix(a.a, b.a, share)};
    }
    return value;
}

float skl_particle_size(const skl_appearance *appearance, const skl_particle *particle) {
    skl_vec2 range = appearance->start_size;
    float start = particle->look >> 16
                      ? skl_unpack_half(particle->look >> 16)
                      : skl_mix(range.x, range.y, skl_random(particle->id, SKL_RANDOM_SIZE));
    uint32_t lived = skl_whole_life(particle->clock) - skl_life_left(particle->clock);
    float grown = appearance->growth * (float)lived * appearance->unit_seconds;
    return skl_min(start * size_over_life(appearance, life_of(particle)) + grown,
                   appearance->max_size);
}

skirl_color skl_particle_color(const skl_appearance *appearance, skirl_color emitter_color,
                               const skl_particle *particle) {
    skirl_color start = particle->tag & SKL_TAG_CHILD ? appearance->start_color : emitter_color;
    skirl_color now = color_over_life(appearance, life_of(particle));
    float channels[3] = {start.r * now.r, start.g * now.g, start.b * now.b};
    for (int i = 0; i < 3 && (particle->look & 0xFFFFU); i++) {
        uint32_t level = (particle->look >> tint_channels[i].shift) & tint_channels[i].levels;
        float root = (float)level / (float)tint_channels[i].levels;
        channels[i] *= root * root;
    }
    return (skirl_color){channels[0], channels[1], channels[2], start.a * now.a};
}

uint32_t skl_pack_tint(skirl_color color) {
    const float channels[3] = {color.r, color.g, color.b};
    uint32_t tint = 0;
    for (int i = 0; i < 3; i++) {
        float level = sqrtf(skl_clamp(channels[i], 0, 1)) * (float)tint_channels[i].levels;
        tint |= (uint32_t)floorf(level + 0.5F) << tint_channels[i].shift;
    }
    return skl_max_u32(tint, 1);
}

uint32_t skl_pack_size(float size) {
    return skl_max_u32(skl_pack_half(size), 1) << 16;
}
