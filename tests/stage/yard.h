/* A stage with no scene, for props that the tests add. */
#ifndef TESTS_STAGE_YARD_H
#define TESTS_STAGE_YARD_H

#include "photo.h"
#include "skirl/stage_props.h"

/* Its camera is 10 m along z, and looks at the origin. */
studio open_yard(skirl_stage_quality quality, uint32_t without);
void look_from(const studio *yard, skirl_vec3 position, skirl_vec3 look_at);

/* Renders, and says what was drawn. `picture` may be NULL. */
skirl_stage_stats snap(const studio *yard, photo *picture);

skirl_prop_pose pose_at(float x, float y, float z, float size);
skirl_prop add_shape(const studio *yard, skirl_primitive shape, skirl_color tint,
                     skirl_prop_pose pose);

/* A unit square of so many cells a side, which faces +z. */
skirl_stage_mesh make_sheet(const studio *yard, uint32_t cells);

#endif
