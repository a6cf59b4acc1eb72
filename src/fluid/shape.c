/* Measuring the primitives that fluids start as, and that taps are. */
#include "base/maths.h"
#include "fluid/state.h"

/* Of an icosahedron with its corners on the unit sphere. */
#define ICOSAHEDRON_VOLUME 2.53615071
#define ICOSAHEDRON_LONG_CORNER 0.85065081F
#define ICOSAHEDRON_SHORT_CORNER 0.52573111F

float skl_form_volume(const skl_form *form) {
    double straight = form->straight / form->half_size.y;
    const double unit_volumes[] = {
        [SKL_FORM_BOX] = 8,
        [SKL_FORM_ROUND] = SKL_PI * (2 * straight + (1 - straight) * 4 / 3),
        [SKL_FORM_CONE] = SKL_PI * 2 / 3,
        [SKL_FORM_TORUS] = 2 * SKL_PI * SKL_PI * SKL_TORUS_RING * SKL_TORUS_TUBE,
        [SKL_FORM_OCTAHEDRON] = 4.0 / 3,
        [SKL_FORM_ICOSAHEDRON] = ICOSAHEDRON_VOLUME,
    };
    skirl_vec3 half = form->half_size;
    return (float)(unit_volumes[form->kind] * half.x * half.y * half.z);
}

float skl_form_reach(const skl_form *form, skirl_vec3 direction) {
    skirl_vec3 scaled = skl_mul(direction, form->half_size);
    skirl_vec3 size = {fabsf(scaled.x), fabsf(scaled.y), fabsf(scaled.z)};
    float across = sqrtf(size.x * size.x + size.z * size.z);
    float straight = form->straight * fabsf(direction.y);
    switch (form->kind) {
    case SKL_FORM_ROUND:
        return straight + skl_length((skirl_vec3){across, size.y - straight, 0});
    case SKL_FORM_CONE:
        return skl_max(scaled.y, across - scaled.y);
    case SKL_FORM_TORUS:
        return SKL_TORUS_RING * across +
               skl_length((skirl_vec3){SKL_TORUS_TUBE * across, size.y, 0});
    case SKL_FORM_OCTAHEDRON:
        return skl_peak(size);
    case SKL_FORM_ICOSAHEDRON:
        return skl_peak(skl_add_scaled(skl_scale(size, ICOSAHEDRON_SHORT_CORNER),
                                       (skirl_vec3){size.y, size.z, size.x},
                                       ICOSAHEDRON_LONG_CORNER));
    default:
        return size.x + size.y + size.z;
    }
}

static skirl_vec3 reaches(const skl_form *form, skirl_quat rotation, float sign) {
    skirl_quat inward = skl_quat_inverse(rotation);
    return (skirl_vec3){sign * skl_form_reach(form, skl_rotate(inward, (skirl_vec3){sign, 0, 0})),
                        sign * skl_form_reach(form, skl_rotate(inward, (skirl_vec3){0, sign, 0})),
                        sign * skl_form_reach(form, skl_rotate(inward, (skirl_vec3){0, 0, sign}))};
}

skl_box skl_form_bounds(const skl_form *form, skirl_quat rotation) {
    return (skl_box){reaches(form, rotation, -1), reaches(form, rotation, 1)};
}

float skl_form_gap(const skl_form *form, skirl_vec3 place) {
    return skl_surface_near(form, place, 0, (skirl_vec3){0, 0, 0}).gap;
}

float skl_side_of_volume(double volume) {
    return (float)skl_exp(skl_log(volume) / 3);
}
