/* The passes of free particles: those of cloth, ropes, soft bodies and grains. free.wgsl is the
 * twin of what they share. */
#ifndef SKL_BODIES_FREE_H
#define SKL_BODIES_FREE_H

#include "bodies/place.h"

static inline bool skl_is_dozing(const skl_body_state *state) {
    return state->is_asleep && !state->is_stirred;
}

/* Whether the passes of each substep are to move it. */
static inline bool skl_is_stepped(const skl_body_state *state) {
    return state->is_engaged && !skl_is_dozing(state);
}

static inline skirl_vec3 skl_position_of(const skl_body_place *place) {
    return skl_add(place->base, place->offset);
}

/* Where its velocity takes a particle in so many seconds, from a point on the lattice. */
static inline skirl_vec3 skl_ahead(const skl_body_place *place, skirl_vec3 velocity,
                                   skirl_vec3 origin, float seconds) {
    return skl_add(skl_sub(place->base, origin), skl_add_scaled(place->offset, velocity, seconds));
}

/* Adds to a particle's sum, in a pass whose tasks never share a particle. */
static inline void skl_add_to_sum(skl_sum *sum, skirl_vec3 change) {
    sum->x += skl_to_units(change.x);
    sum->y += skl_to_units(change.y);
    sum->z += skl_to_units(change.z);
}

/* settle.c: moves a run's particles on by a substep. */
void skl_settle_run(const skl_body_work *work, skl_run run);

/* As a tick begins. Preparing is given 1 if bodies may fly in it. */
extern const skl_body_pass skl_jump_pass, skl_hold_pass, skl_prepare_pass;

/* Once a round. A flight is given the substep that ends it. */
extern const skl_body_pass skl_search_particles_pass, skl_search_pieces_pass, skl_flight_pass;

/* In each substep. A patch's turn is given 1 in the first phase, and settling's if there are
 * sums. */
extern const skl_body_pass skl_patch_pass, skl_shape_pass;
extern const skl_body_pass skl_contact_pass, skl_hang_pass, skl_settle_pass;

/* In each substep, and once before them, given 1, to engage the ropes that are near a solid. */
extern const skl_body_pass skl_segment_pass;

/* As a tick ends. */
extern const skl_body_pass skl_fray_pass, skl_show_pass, skl_review_pass;

/* Those that any such body may need. NULL ends them. */
extern const skl_body_pass *const skl_free_passes[];

#endif
