/* As a tick ends: drops the faces that have torn, and shows each free particle with its normal.
 * fray.wgsl and show.wgsl are its twins. */
#include "bodies/particles/free.h"

#include "bodies/particles/fray.wgsl.h"
#include "bodies/particles/show.wgsl.h"

static void fray_run(const skl_body_work *work, uint32_t group) {
    const skl_arrays *at = &work->at;
    skl_run run = at->runs[group];
    const skl_body_link *links = at->links + at->bodies[run.body].first[SKL_PER_LINK];
    for (uint32_t i = 0; at->states[run.body].tears > 0 && i < run.count; i++) {
        skl_face *face = &at->faces[run.first + i];
        face->is_torn = links[face->threads[0]].compliance < 0 ||
                        links[face->threads[1]].compliance < 0 ||
                        links[face->threads[2]].compliance < 0;
    }
}

const skl_body_pass skl_fray_pass = {
    "fray",
    skl_bodies_particles_fray_wgsl,
    {SKL_RUNS, SKL_BODIES, SKL_BODY_LINKS, SKL_WRITE(SKL_FACES), SKL_WRITE(SKL_STATES)},
    fray_run,
    64};

/* From one particle to another of its body, or nothing if a tear lies between them. */
static skirl_vec3 spoke(const skl_arrays *at, uint32_t from, uint32_t to, bool is_torn) {
    const skl_body_place *places = at->places;
    skirl_vec3 span =
        skl_between(places[to].base, places[to].offset, places[from].base, places[from].offset);
    if (!is_torn) {
        return span;
    }
    float rest = skl_length(skl_sub(at->rests[to].position, at->rests[from].position));
    return skl_length(span) > SKL_TORN_STRETCH * rest ? SKL_ZERO : span;
}

/* By area, a normal on a soft body's edge would lean to the side that has more triangles there. So
 * its triangles count by the chords of their angles. */
static skirl_vec3 corner_normal(uint32_t kind, skirl_vec3 next, skirl_vec3 previous) {
    if (kind != SKL_SOFT) {
        return kind == SKL_ROPE ? skl_sub(next, previous) : skl_cross(next, previous);
    }
    skirl_vec3 a = skl_normalize(next, SKL_ZERO);
    skirl_vec3 b = skl_normalize(previous, SKL_ZERO);
    return skl_scale(skl_normalize(skl_cross(a, b), SKL_ZERO), skl_length(skl_sub(a, b)));
}

/* What normal_of sums for the commonest body, with nothing to decide at each corner. */
static skirl_vec3 whole_cloth_normal(const skl_body_place *places, const skl_corner *corner,
                                     const skl_body_place *own) {
    skirl_vec3 sum = SKL_ZERO;
    for (bool is_last = false; !is_last; corner++) {
        const skl_body_place *next = &places[corner->next & ~SKL_LAST_CORNER];
        const skl_body_place *previous = &places[corner->previous];
        sum = skl_add(
            sum, skl_cross(skl_between(next->base, next->offset, own->base, own->offset),
                           skl_between(previous->base, previous->offset, own->base, own->offset)));
        is_last = corner->next & SKL_LAST_CORNER;
    }
    return sum;
}

static skirl_vec3 normal_of(const skl_arrays *at, const skl_body *body, uint32_t particle,
                            bool is_torn) {
    uint32_t first = body->first[SKL_PER_PARTICLE];
    const skl_corner *corner = at->corners + body->first[SKL_PER_CORNER] + at->rests[particle].fan;
    if (body->kind == SKL_CLOTH && !is_torn) {
        return skl_normalize(whole_cloth_normal(at->places + first, corner, &at->places[particle]),
                             at->shown[particle].normal);
    }
    skirl_vec3 sum = SKL_ZERO;
    for (bool is_last = false; !is_last; corner++) {
        skirl_vec3 next = spoke(at, particle, first + (corner->next & ~SKL_LAST_CORNER), is_torn);
        skirl_vec3 previous = spoke(at, particle, first + corner->previous, is_torn);
        sum = skl_add(sum, corner_normal(body->kind, next, previous));
        is_last = corner->next & SKL_LAST_CORNER;
    }
    return skl_normalize(sum, at->shown[particle].normal);
}

static void show_run(const skl_body_work *work, uint32_t group) {
    const skl_arrays *at = &work->at;
    skl_run run = at->runs[group];
    const skl_body *body = &at->bodies[run.body];
    skl_body_state *state = &at->states[run.body];
    bool is_dozing = skl_is_dozing(state);
    skirl_vec3 momentum = SKL_ZERO;
    float fastest = 0;
    for (uint32_t i = run.first; i < run.first + run.count; i++) {
        skl_shown *shown = &at->shown[i];
        skirl_vec3 velocity = is_dozing ? SKL_ZERO : at->goings[i].velocity;
        at->goings[i].velocity = shown->velocity = velocity;
        shown->wetness = skl_max(shown->wetness - work->tick->seconds / SKL_DRYING_SECONDS, 0);
        at->places[i].inverse_mass =
            skl_min(at->places[i].inverse_mass * SKL_BRACE_RELEASE, 1 / at->rests[i].mass);
        shown->before = shown->position;
        shown->position = skl_position_of(&at->places[i]);
        if (!is_dozing && body->kind != SKL_GRAINS) {
            shown->normal = normal_of(at, body, i, state->is_torn);
        }
        momentum = skl_add_scaled(momentum, velocity, at->rests[i].mass);
        fastest = skl_max(fastest, skl_dot(velocity, velocity));
    }
    skl_add_count(&state->momentum[0], skl_to_units(momentum.x / body->mass));
    skl_add_count(&state->momentum[1], skl_to_units(momentum.y / body->mass));
    skl_add_count(&state->momentum[2], skl_to_units(momentum.z / body->mass));
    skl_raise_count(&state->is_moving, fastest > SKL_STILL_SPEED * SKL_STILL_SPEED);
}

const skl_body_pass skl_show_pass = {"show",
                                     skl_bodies_particles_show_wgsl,
                                     {SKL_RUNS, SKL_BODIES, SKL_WRITE(SKL_PLACES), SKL_RESTS,
                                      SKL_CORNERS, SKL_WRITE(SKL_GOINGS), SKL_WRITE(SKL_SHOWN),
                                      SKL_WRITE(SKL_STATES)},
                                     show_run,
                                     6};
