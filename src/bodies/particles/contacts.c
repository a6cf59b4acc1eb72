/* Free particles against each other and against pieces. All contacts are solved at once, and each
 * end's mass is split among those that it has (Tonge, Benevolenski and Voroshilov 2012).
 * It is given the particles' end, and how many soft bodies there are. contacts.wgsl is its twin. */
#include "bodies/particles/free.h"
#include "bodies/rigid/piece.h"

#include "bodies/particles/contacts.wgsl.h"

typedef struct meeting {
    skirl_vec3 normal;
    float gap;
    skirl_vec3 relative; /* The particle's velocity. */
    float friction;
    float give;       /* The speed that a unit impulse gives, with the masses split... */
    float whole_give; /* ...and with the particles' whole. */
} meeting;

/* The impulse on the particle. False if there is none. */
static bool resolve(const meeting *met, float seconds, skirl_vec3 *impulse) {
    float parting = skl_dot(met->relative, met->normal);
    float wanted = -met->gap / seconds - parting;
    float allowed = SKL_PARTING_SPEED - parting;
    if (wanted <= 0 || allowed <= 0 || met->whole_give == 0) {
        return false;
    }
    float push = skl_min(wanted / met->give, allowed / met->whole_give);
    skirl_vec3 slip = skl_add_scaled(met->relative, met->normal, -parting);
    float held =
        skl_min(1 / met->give, met->friction * push / skl_max(skl_length(slip), SKL_LEAST_LENGTH));
    *impulse = skl_add_scaled(skl_scale(met->normal, push), slip, -held);
    return true;
}

static float split_give(const skl_arrays *at, uint32_t particle) {
    return at->places[particle].inverse_mass *
           skl_max(at->goings[particle].touches, SKL_LEAST_TOUCHES);
}

static void push_particle(const skl_arrays *at, uint32_t particle, skirl_vec3 impulse, float sign) {
    skl_add_to_sum(&at->sums[particle],
                   skl_scale(impulse, sign * at->places[particle].inverse_mass));
    at->sums[particle].touches++;
}

/* From a particle to the centre of its ball. */
static skirl_vec3 recess_of(const skl_arrays *at, uint32_t particle) {
    uint32_t bytes = at->near[particle].recess;
    skirl_vec3 steps = {(int8_t)bytes, (int8_t)(bytes >> 8), (int8_t)(bytes >> 16)};
    return skl_scale(steps, -SKL_RECESS_SHARE / SKL_RECESS_STEPS * at->places[particle].radius);
}

static void meet_particle(const skl_body_work *work, uint32_t own, uint32_t other, float friction) {
    const skl_arrays *at = &work->at;
    const skl_body_place *a = &at->places[own];
    const skl_body_place *b = &at->places[other];
    skirl_vec3 span = skl_between(a->base, a->offset, b->base, b->offset);
    skirl_vec3 sunk =
        work->turn.given.y ? skl_sub(recess_of(at, own), recess_of(at, other)) : SKL_ZERO;
    span = skl_add(span, sunk);
    meeting met = {skl_normalize(span, SKL_UP),
                   skl_length(span) - a->radius - b->radius,
                   skl_sub(at->goings[own].velocity, at->goings[other].velocity),
                   friction,
                   split_give(at, own) + split_give(at, other),
                   a->inverse_mass + b->inverse_mass};
    /* Two skins that have crossed would lock, were their balls to push sideways. */
    if (work->turn.given.y && at->near[own].recess && at->near[other].recess) {
        met.normal = skl_normalize(sunk, met.normal);
    }
    skirl_vec3 impulse;
    if (resolve(&met, work->tick->substep_seconds, &impulse)) {
        push_particle(at, own, impulse, 1);
        push_particle(at, other, impulse, -1);
    }
}

/* In any direction, since friction acts across the normal. */
static float most_give(const skl_piece *piece, skirl_vec3 lever) {
    return piece->inverse_mass + skl_peak(piece->inverse_inertia) * skl_dot(lever, lever);
}

static void meet_piece(const skl_body_work *work, uint32_t own, uint32_t index, float friction) {
    const skl_arrays *at = &work->at;
    const skl_body_place *place = &at->places[own];
    const skl_piece *piece = &at->pieces[index];
    if (piece->state == SKL_PIECE_ABSENT) {
        return;
    }
    skl_nearness near = skl_near_piece(at, piece, place->base, place->offset);
    float leaners = piece->state == SKL_PIECE_AWAKE ? (float)at->piece_sums[index].leaners : 0;
    float give = leaners * most_give(piece, near.lever);
    meeting met = {near.normal,
                   near.gap - at->bodies[at->near[own].body].skin,
                   skl_sub(at->goings[own].velocity, near.velocity),
                   friction,
                   split_give(at, own) + give,
                   place->inverse_mass + give};
    skirl_vec3 impulse;
    if (resolve(&met, work->tick->substep_seconds, &impulse)) {
        push_particle(at, own, impulse, 1);
        skl_push_piece(&at->piece_sums[index], piece, near.lever, skl_scale(impulse, -1));
    }
}

static void meet_group(const skl_body_work *work, uint32_t group) {
    uint32_t end = skl_min_u32((group + 1) * SKL_GROUP, work->turn.given.x);
    for (uint32_t own = group * SKL_GROUP; own < end; own++) {
        const skl_contacts *near = &work->at.near[own];
        for (uint32_t i = 0; i < near->count; i++) {
            uint32_t item = near->items[i] & SKL_ITEM_MASK;
            float friction = (float)((near->items[i] & ~SKL_ITEM_MASK) >> SKL_FRICTION_SHIFT) /
                             SKL_FRICTION_STEPS;
            if (item & SKL_PIECE_ITEM) {
                meet_piece(work, own, item & ~SKL_PIECE_ITEM, friction);
            } else {
                meet_particle(work, own, item, friction);
            }
        }
    }
}

const skl_body_pass skl_contact_pass = {"contacts",
                                        skl_bodies_particles_contacts_wgsl,
                                        {SKL_NEAR, SKL_BODIES, SKL_PLACES, SKL_GOINGS, SKL_PIECES,
                                         SKL_HULLS, SKL_WRITE(SKL_BODY_SUMS),
                                         SKL_WRITE(SKL_PIECE_SUMS)},
                                        meet_group};
