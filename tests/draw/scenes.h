/* What the tests put in front of the camera. */
#ifndef TESTS_DRAW_SCENES_H
#define TESTS_DRAW_SCENES_H

#include "host.h"
#include "support/particles.h"

#define WHITE ((skirl_color){1, 1, 1, 1})
#define ORIGIN ((skirl_vec3){0, 0, 0})
#define MEDLEY_TICKS 30U
#define MEDLEY_MESHES "meshes"

/* One particle that stays where it is born, with a hard edge against surfaces. */
skirl_particles_desc still_particle(skirl_blend blend, skirl_look look, float size,
                                    skirl_color color);

/* `count` of them, of sizes from half of `size` up, anywhere in a box 8 m across. */
skirl_particles_desc cloud(skirl_blend blend, skirl_look look, float size, skirl_color color,
                           uint32_t count);

skirl_instance play_named(skirl_world *world, const char *name, skirl_vec3 position);

/* A world in which that one effect has run for a tick. */
skirl_world *world_with(const skirl_particles_desc *desc, skirl_vec3 position);

/* Its light, with the world destroyed afterwards. */
test_light light_of(const skirl_particles_desc *desc, skirl_vec3 position, const test_shot *shot);

/* From above and in front, over a floor with pillars and thin poles. */
test_shot arena_shot(skirl_draw_path path);

/* Every form, look and blend, round the origin. The second also runs MEDLEY_TICKS. */
void play_medley(skirl_world *world);
skirl_world *medley_world(const skirl_world_desc *desc);

#endif
