/* Meshes of known shapes, and colliders baked from them through the public API. */
#ifndef TESTS_FIELDS_BAKING_H
#define TESTS_FIELDS_BAKING_H

#include "base/vector.h"
#include "support/particles.h"

/* Each mesh is turned about y, and lasts until the next is made. As an exporter's might, it has a
 * seam of doubled vertices, and triangles with no area wherever it meets the axis. */

/* `profile` is distances from the axis, and heights. */
const skirl_mesh *lathe_mesh(const skl_vec2 *profile, uint32_t count, uint32_t sides);

/* Of an arc about (`ring`, 0), which starts at its bottom and goes so many turns. */
const skirl_mesh *arc_mesh(float ring, float radius, float turns);

#define ball_mesh(radius) arc_mesh(0, radius, 0.5F)
#define bowl_mesh(radius) arc_mesh(0, radius, 0.25F) /* Open, with its rim at y = 0. */
#define ring_mesh(ring, tube) arc_mesh(ring, tube, 1)

const skirl_mesh *cube_mesh(float half);

skirl_surface bake_mesh(skirl_world *world, const skirl_mesh *mesh, uint32_t resolution);

/* `height` is given x and z from -0.5 to 0.5. */
skirl_surface bake_ground(skirl_world *world, float (*height)(float x, float z), uint32_t side);

skirl_collider place_surface(skirl_world *world, skirl_surface surface, skirl_vec3 position,
                             skirl_vec3 scale);

/* From -1 to 1, with two waves each way. */
float hills(float x, float z);

#endif
