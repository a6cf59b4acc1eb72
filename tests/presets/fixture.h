/* Playing built-in effects and looking at their particles, through the public API. */
#ifndef TESTS_PRESETS_FIXTURE_H
#define TESTS_PRESETS_FIXTURE_H

#include "base/alloc.h"
#include "support/particles.h"

#define TICK_RATE 60
#define FULL_TURN 6.283185307179586

/* Ultra, high, medium, low. */
extern const skirl_tier all_tiers[4];

skirl_effect find_effect(skirl_world *world, const char *name);
skirl_particles_desc desc_of(skirl_world *world, const char *name);
skirl_instance play_with(skirl_world *world, const char *name, const skirl_play_desc *desc);
skirl_instance play_at(skirl_world *world, const char *name, skirl_vec3 position);

/* Plays an effect that emits nothing itself, and gives it these puffs. */
void emit_puffs(skirl_world *world, const char *name, const skirl_puff *puffs, uint32_t count);

/* The effect's particles, which last until the next census. */
test_particles take_census(skirl_world *world, const char *effect);

/* Takes the least and the greatest of some values. */
typedef struct extent {
    double min, max, sum;
    uint32_t count;
} extent;

void extend(extent *values, double value);

/* That the values look uniform from `min` to `max`: they fill it and centre on it. */
#define assert_uniform(values, min, max) test_assert_uniform(values, min, max, __FILE__, __LINE__)
void test_assert_uniform(extent values, double min, double max, const char *file, int line);

#define assert_position(particle, x, y, z, tolerance)                                              \
    (assert_near((particle).position[0], x, tolerance),                                            \
     assert_near((particle).position[1], y, tolerance),                                            \
     assert_near((particle).position[2], z, tolerance))

/* That a linear colour is this 0xRRGGBB of sRGB. */
#define assert_srgb(color, hex) assert_int_equal(srgb_of(color), hex)
uint32_t srgb_of(skirl_color color);

#endif
