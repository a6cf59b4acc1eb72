/* The twins of skl_surface_near, for a point, and of skl_solid_near across lanes. */
#ifndef SKL_FIELDS_SOLIDS_LANES_H
#define SKL_FIELDS_SOLIDS_LANES_H

#include "base/lanes.h"
#include "fields/solids.h"

typedef struct wide_surface {
    wide3 normal;
    wide gap;
} wide_surface;

SKL_WIDE wide3 wide3_divide(wide3 a, wide3 b) {
    return (wide3){wide_div(a.x, b.x), wide_div(a.y, b.y), wide_div(a.z, b.z)};
}

SKL_WIDE wide wide_side_of(wide p) {
    return wide_select(wide_greater(wide_of(0), p), wide_of(-1), wide_of(1));
}

SKL_WIDE wide_surface wide_surface_select(wide_bits mask, wide_surface a, wide_surface b) {
    return (wide_surface){wide3_select(mask, a.normal, b.normal), wide_select(mask, a.gap, b.gap)};
}

SKL_WIDE wide_surface wide_further(wide_surface a, wide_surface b) {
    return wide_surface_select(wide_greater(b.gap, a.gap), b, a);
}

SKL_WIDE wide_surface wide_box_surface(skirl_vec3 half_size, wide3 p) {
    const wide zero = wide_of(0);
    const wide tiny = wide_of(SKL_SWEEP_TINY);
    wide3 sides = {wide_side_of(p.x), wide_side_of(p.y), wide_side_of(p.z)};
    wide3 past = wide3_sub(wide3_mul(p, sides), wide3_of(half_size));
    wide3 outside = {wide_positive(past.x), wide_positive(past.y), wide_positive(past.z)};
    wide distance = wide3_length(outside);
    wide_surface away = {
        wide3_scale(wide3_mul(outside, sides), wide_inverse(wide_max(distance, tiny))), distance};
    wide_bits is_outside = wide_greater(distance, tiny);
    if (bits_lanes(is_outside) == SKL_ALL_LANES) {
        return away;
    }
    wide_surface face = {{zero, sides.y, zero}, past.y};
    face = wide_further(face, (wide_surface){{sides.x, zero, zero}, past.x});
    face = wide_further(face, (wide_surface){{zero, zero, sides.z}, past.z});
    return wide_surface_select(is_outside, away, face);
}

SKL_WIDE wide_surface wide_round_surface(const skl_form *form, wide3 p) {
    float cap = form->half_size.y - form->straight;
    wide3 radii = wide3_of((skirl_vec3){form->half_size.x, cap <= 0 ? 1 : cap, form->half_size.z});
    p.y = cap <= 0 ? wide_of(0) : wide_sub(p.y, wide_clamp(p.y, -form->straight, form->straight));
    wide3 unit = wide3_divide(p, radii);
    wide3 gradient = wide3_divide(wide3_normalize(unit, (skirl_vec3){1, 0, 0}), radii);
    wide slope = wide_max(wide3_length(gradient), wide_of(SKL_SWEEP_TINY));
    return (wide_surface){wide3_normalize(gradient, (skirl_vec3){0, 1, 0}),
                          wide_div(wide_plus(-1, wide3_length(unit)), slope)};
}

/* `sampled` is the rows of a solid that has a grid, or NULL. */
static void wide_surface_by_lane(const skl_form *form, const skl_vec4 *sampled, const wide3 *p,
                                 uint32_t lanes, wide_surface *surface) {
    *surface = (wide_surface){wide3_zero(), wide_of(0)};
    for (uint32_t lane = 0; lane < SKL_LANES; lane++) {
        if (lanes >> lane & 1) {
            skirl_vec3 point = wide3_lane(p, lane);
            skl_surface own = sampled ? skl_sampled_surface(sampled, point, 0)
                                      : skl_surface_near(form, point, 0, (skirl_vec3){0, 0, 0});
            wide3_set_lane(&surface->normal, lane, own.normal);
            wide_set_lane(&surface->gap, lane, own.gap);
        }
    }
}

/* Only `lanes` are sure to be right. */
SKL_WIDE wide_surface wide_any_surface(const skl_form *form, const skl_vec4 *sampled, wide3 p,
                                       uint32_t lanes) {
    if (form->kind != SKL_FORM_BOX && form->kind != SKL_FORM_ROUND) {
        wide3 points = p;
        wide_surface surface;
        wide_surface_by_lane(form, sampled, &points, lanes, &surface);
        return surface;
    }
    wide_surface box = wide_box_surface(form->half_size, p);
    return form->kind == SKL_FORM_BOX ? box : wide_further(box, wide_round_surface(form, p));
}

SKL_WIDE wide_surface wide_surface_near(const skl_form *form, wide3 p, uint32_t lanes) {
    return wide_any_surface(form, NULL, p, lanes);
}

/* What skl_solid_near works out that is the same for every point. */
typedef struct skl_posed_solid {
    skl_form form;
    const skl_vec4 *sampled;
    skirl_vec3 origin; /* From its centre at the end of the tick. */
    skirl_quat rotation;
    bool is_turned, is_moving;
    skirl_vec3 still_to_go, velocity, spin;
} skl_posed_solid;

static inline skl_posed_solid skl_pose_solid(const skl_vec4 *solid, skirl_vec3 origin,
                                             float share) {
    skl_vec4 travel = solid[SKL_SOLID_TRAVEL];
    skl_posed_solid posed = {.form = skl_solid_form(solid),
                             .sampled = skl_is_sampled(solid) ? solid : NULL,
                             .origin = skl_from_centre(solid, origin, (skirl_vec3){0, 0, 0}),
                             .rotation = skl_row_rotation(solid[SKL_SOLID_ROTATION]),
                             .is_moving = travel.w > 0};
    if (posed.is_moving) {
        posed.still_to_go = skl_scale(skl_row_vector(travel), 1 - share);
        posed.velocity = skl_scale(skl_row_vector(travel), travel.w);
        posed.spin = skl_solid_spin(solid);
        posed.rotation =
            skl_quat_mix(skl_row_rotation(solid[SKL_SOLID_ROTATION_BEFORE]), posed.rotation, share);
    }
    posed.is_turned = !skl_quat_equal(posed.rotation, SKL_NO_ROTATION);
    return posed;
}

typedef struct wide_nearness {
    wide3 normal;
    wide gap;
    wide3 velocity;
    wide3 lever;
} wide_nearness;

SKL_WIDE wide_nearness wide_solid_near(const skl_posed_solid *solid, wide3 offset, uint32_t lanes) {
    wide3 lever = wide3_add(wide3_of(solid->origin), offset);
    wide3 velocity = wide3_zero();
    if (solid->is_moving) {
        lever = wide3_add(lever, wide3_of(solid->still_to_go));
        velocity = wide3_add(wide3_cross(wide3_of(solid->spin), lever), wide3_of(solid->velocity));
    }
    wide3 local = solid->is_turned ? wide3_rotate(skl_quat_inverse(solid->rotation), lever) : lever;
    wide_surface surface = wide_any_surface(&solid->form, solid->sampled, local, lanes);
    wide3 normal =
        solid->is_turned ? wide3_rotate(solid->rotation, surface.normal) : surface.normal;
    return (wide_nearness){normal, surface.gap, velocity, lever};
}

#endif
