/* How anything meets a rigid piece. piece.wgsl and piece_sums.wgsl are its twins. */
#ifndef SKL_BODIES_PIECE_H
#define SKL_BODIES_PIECE_H

#include "bodies/place.h"

/* In the piece's own frame. `planes` are its own. */
static inline skl_surface skl_piece_surface(const skl_piece *piece, const skl_vec4 *planes,
                                            skirl_vec3 point) {
    skl_surface surface = {SKL_UP, -piece->radius};
    point = skl_scale(point, 1 / piece->scale);
    if (piece->form != SKL_NO_FORM) {
        skl_form form = {piece->form, piece->half_size, piece->straight};
        surface = skl_surface_near(&form, skl_sub(point, piece->form_centre), 0, SKL_ZERO);
    }
    for (uint32_t i = 0; piece->form == SKL_NO_FORM && i < piece->plane_count; i++) {
        float gap = skl_dot(skl_row_vector(planes[i]), point) - planes[i].w;
        surface = gap > surface.gap ? (skl_surface){skl_row_vector(planes[i]), gap} : surface;
    }
    surface.gap *= piece->scale;
    return surface;
}

static inline skirl_vec3 skl_piece_velocity_at(const skl_piece *piece, skirl_vec3 lever) {
    return skl_add(piece->velocity, skl_cross(piece->spin, lever));
}

/* How near a place is to it, as the substep begins. */
static inline skl_nearness skl_near_piece(const skl_arrays *at, const skl_piece *piece,
                                          skirl_vec3 base, skirl_vec3 offset) {
    skirl_vec3 lever = skl_between(base, offset, piece->base, piece->offset);
    uint32_t first = at->bodies[piece->body].first[SKL_PER_HULL_ROW] + piece->first_plane;
    skl_surface surface = skl_piece_surface(piece, at->hulls + first,
                                            skl_rotate(skl_quat_inverse(piece->rotation), lever));
    return (skl_nearness){skl_rotate(piece->rotation, surface.normal), surface.gap,
                          skl_piece_velocity_at(piece, lever), lever};
}

/* The change of spin that an angular impulse gives. */
static inline skirl_vec3 skl_piece_turn(const skl_piece *piece, skirl_vec3 impulse) {
    skirl_vec3 own = skl_rotate(skl_quat_inverse(piece->rotation), impulse);
    return skl_rotate(piece->rotation, skl_mul(own, piece->inverse_inertia));
}

/* The speed that a unit impulse gives a point, along itself. */
static inline float skl_piece_give(const skl_piece *piece, skirl_vec3 lever, skirl_vec3 along) {
    skirl_vec3 arm = skl_cross(lever, along);
    return piece->inverse_mass + skl_dot(arm, skl_piece_turn(piece, arm));
}

/* An anchored piece ignores its sums, but for the blow that they tell of. */
static inline void skl_push_piece(skl_piece_sum *sum, const skl_piece *piece, skirl_vec3 lever,
                                  skirl_vec3 impulse) {
    skl_add_units(sum->velocity, skl_scale(impulse, 1 / piece->mass));
    skl_add_units(sum->spin,
                  skl_scale(skl_piece_turn(piece, skl_cross(lever, impulse)), piece->radius));
}

#endif
