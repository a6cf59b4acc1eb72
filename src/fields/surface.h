/* How far a ball is from a solid, in the solid's own frame. surface.wgsl is its twin. */
#ifndef SKL_FIELDS_SURFACE_H
#define SKL_FIELDS_SURFACE_H

#include "base/vector.h"
#include "fields/collider_shared.h"

typedef struct skl_form {
    uint32_t kind; /* SKL_FORM_* */
    skirl_vec3 half_size;
    float straight;
} skl_form;

/* A primitive of that full size. */
skl_form skl_form_of(skirl_primitive shape, skirl_vec3 size);

/* A bound that is exact on the surface: after a share u of `path`, the ball is clear for as long as
 * gap + dot(normal, path) u - bend u² is above 0. A convex form has no bend. */
typedef struct skl_surface {
    skirl_vec3 normal;
    float gap;
    float bend;
} skl_surface;

skl_surface skl_surface_near(const skl_form *form, skirl_vec3 centre, float radius,
                             skirl_vec3 path);

skl_surface skl_box_surface(skirl_vec3 half_size, skirl_vec3 p);

/* The plane where a function with this value and gradient would reach zero. */
static inline skl_surface skl_tangent_plane(float value, skirl_vec3 gradient) {
    float slope = skl_max(skl_length(gradient), SKL_SWEEP_TINY);
    return (skl_surface){skl_normalize(gradient, (skirl_vec3){0, 1, 0}), value / slope, 0};
}

static inline skl_surface skl_further(skl_surface a, skl_surface b) {
    return b.gap > a.gap ? b : a;
}

#endif
