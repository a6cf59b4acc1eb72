/* A host's camera, as the lists use it. Positions are relative to the eye, in Skirl's own axes, and
 * a depth is metres along the view: from the eye, or from an orthographic view's near plane. */
#ifndef SKL_DRAW_LISTS_SIGHT_H
#define SKL_DRAW_LISTS_SIGHT_H

#include "skirl/draw_lists.h"
#include "world/space.h"

#define SKL_DEFAULT_TO_SUN ((skirl_vec3){0.36F, 0.8F, 0.48F})
#define SKL_DEFAULT_SUN ((skirl_color){0.75F, 0.75F, 0.75F, 1})
#define SKL_DEFAULT_AMBIENT ((skirl_color){0.4F, 0.4F, 0.4F, 1})

/* The distance of p in front of it is normal . p + offset. */
typedef struct skl_plane {
    skirl_vec3 normal;
    float offset;
} skl_plane;

typedef struct skl_sight {
    skl_point eye;
    skirl_vec3 right, up;
    skl_plane depth; /* Its normal is the way that the camera looks. */
    skl_plane sides[4];
    float near_depth, far_depth;
    bool is_perspective;
    float pixel_metres; /* In perspective, at a depth of 1. */

    skirl_vec3 to_sun;
    float sun[3], ambient[3];

    /* To the host's space: scale each axis, exchange y and z if need be, and add the eye. */
    skirl_vec3 units;
    bool is_z_up;
    skirl_vec3 host_eye;
} skl_sight;

/* Checks the frame first. Its width and height must not be 0. */
skirl_result skl_check_not_transposed(const float view[16], const float projection[16],
                                      skirl_error *error);

skirl_result skl_sight_from_frame(const skl_space *space, const skirl_lists_frame_desc *frame,
                                  skl_sight *sight, skirl_error *error);

static inline skirl_vec3 skl_sight_out(const skl_sight *sight, skirl_vec3 vector) {
    skirl_vec3 scaled = skl_mul(vector, sight->units);
    return sight->is_z_up ? (skirl_vec3){scaled.x, scaled.z, scaled.y} : scaled;
}

#endif
