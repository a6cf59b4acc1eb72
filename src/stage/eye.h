/* A point of view: the camera, its mirror image, or a light that casts shadows. Depth is reversed,
 * and a perspective has no far plane. */
#ifndef SKL_STAGE_EYE_H
#define SKL_STAGE_EYE_H

#include "stage/stage_shared.h"

typedef struct skl_eye {
    skirl_vec3 position;
    skirl_vec3 right, up, forward;
    skl_vec2 half_span; /* What it sees at 1 m, or everywhere if it is orthographic. */
    bool is_orthographic;
    float near; /* If it is orthographic, it sees this far before and behind its position. */
    uint32_t width, height;
    skl_vec2 jitter; /* Where a pixel is sampled, in pixels from its centre. */
} skl_eye;

/* Sets its axes, upright unless it looks straight up or down. */
void skl_eye_aim(skl_eye *eye, skirl_vec3 direction);

/* What it sees in a level mirror, upside down so that triangles keep their winding. */
skl_eye skl_eye_mirrored(const skl_eye *eye, float height);

/* For positions relative to `origin`. */
skl_mat4 skl_eye_view_matrix(const skl_eye *eye, skirl_vec3 origin);
skl_mat4 skl_eye_projection(const skl_eye *eye);
skl_stage_view skl_eye_view(const skl_eye *eye, skirl_vec3 origin);

bool skl_eye_sees_sphere(const skl_eye *eye, skirl_vec3 centre, float radius);

/* The width of a pixel, so far along its axis. */
float skl_eye_pixel_metres(const skl_eye *eye, float distance);

#endif
