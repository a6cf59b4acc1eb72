#include "presets/fixture.h"

#include <stdlib.h>

const skirl_tier all_tiers[4] = {SKIRL_TIER_ULTRA, SKIRL_TIER_HIGH, SKIRL_TIER_MEDIUM,
                                 SKIRL_TIER_LOW};

skirl_effect find_effect(skirl_world *world, const char *name) {
    skirl_effect effect = {0};
    assert_ok(world, skirl_effect_find(world, name, &effect));
    return effect;
}

skirl_particles_desc desc_of(skirl_world *world, const char *name) {
    skirl_particles_desc desc = skirl_particles_defaults();
    assert_ok(world, skirl_particles_get_desc(world, find_effect(world, name), &desc));
    return desc;
}

skirl_instance play_with(skirl_world *world, const char *name, const skirl_play_desc *desc) {
    skirl_instance instance = {0};
    assert_ok(world, skirl_effect_play(world, find_effect(world, name), desc, &instance));
    return instance;
}

skirl_instance play_at(skirl_world *world, const char *name, skirl_vec3 position) {
    return test_play(world, find_effect(world, name), position);
}

void emit_puffs(skirl_world *world, const char *name, const skirl_puff *puffs, uint32_t count) {
    skirl_play_desc desc = skirl_play_defaults();
    desc.position = puffs[0].position;
    desc.emits = false;
    assert_ok(world, skirl_instance_emit(world, play_with(world, name, &desc), puffs, count));
}

test_particles take_census(skirl_world *world, const char *effect) {
    static test_particles latest;
    free(latest.at);
    latest.at = NULL;
    latest = test_capture(world, find_effect(world, effect));
    return latest;
}

void extend(extent *values, double value) {
    values->min = values->count ? fmin(values->min, value) : value;
    values->max = values->count ? fmax(values->max, value) : value;
    values->sum += value;
    values->count++;
}

void test_assert_uniform(extent values, double min, double max, const char *file, int line) {
    /* n uniform draws leave a share k / n empty at an end with probability exp(-k). */
    double end_gap = 12 * (max - min) / values.count;
    double rounding = 1e-3 * (max - min);
    double mean_deviation = (max - min) / sqrt(12.0 * values.count);
    test_assert_near(values.count > 100, true, 0, "having enough values", file, line);
    test_assert_near(values.min, min + end_gap / 2, end_gap / 2 + rounding, "the least", file,
                     line);
    test_assert_near(values.max, max - end_gap / 2, end_gap / 2 + rounding, "the most", file, line);
    test_assert_near(values.sum / values.count, (min + max) / 2, 4.5 * mean_deviation, "the mean",
                     file, line);
}

static uint32_t srgb_level(double light) {
    double encoded = light < 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055;
    return (uint32_t)lround(255 * encoded);
}

uint32_t srgb_of(skirl_color color) {
    return srgb_level(color.r) << 16U | srgb_level(color.g) << 8U | srgb_level(color.b);
}
