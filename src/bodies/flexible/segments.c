/* Keeps a rope's segments out of solids that would slip between its particles. Even segments go
 * first and odd ones after, so that no two change one particle at once. segments.wgsl is its twin.
 */
#include "bodies/particles/free.h"

#include "bodies/flexible/segments.wgsl.h"

typedef struct segment {
    const skl_body_work *work;
    const skl_body *body;
    const skl_body_place *ends; /* Two, as are the next. */
    skl_going *goings;
    skirl_vec3 span;
} segment;

typedef struct probe {
    float share; /* Of the way along. */
    float slope; /* Of the gap. */
    skl_nearness near;
} probe;

static probe probe_at(const segment *own, const skl_vec4 *solid, float share) {
    skl_nearness near = skl_near_solid(own->work, solid, own->ends[0].base,
                                       skl_add_scaled(own->ends[0].offset, own->span, share));
    return (probe){share, skl_dot(near.normal, own->span), near};
}

/* A pin at the surface or below it would fight the solid for ever. */
static bool is_buried(const segment *own, uint32_t end, float gap) {
    return gap < (own->ends[end].inverse_mass == 0 ? own->body->skin : 0);
}

/* The nearest point, if it lies between the ends. Otherwise an end meets the solid first. */
static bool find_nearest(const segment *own, const skl_vec4 *solid, probe *nearest) {
    probe low = probe_at(own, solid, 0);
    probe high = probe_at(own, solid, 1);
    if (low.slope >= 0 || high.slope <= 0 || is_buried(own, 0, low.near.gap) ||
        is_buried(own, 1, high.near.gap)) {
        return false;
    }
    for (uint32_t i = 0; i < SKL_SEGMENT_HALVINGS; i++) {
        probe middle = probe_at(own, solid, (low.share + high.share) / 2);
        *(middle.slope < 0 ? &low : &high) = middle;
    }
    /* This mix of the normals is square to the segment. They cancel if it goes right through. */
    float mix = low.slope / (low.slope - high.slope);
    skirl_vec3 normal = skl_add_scaled(skl_scale(low.near.normal, 1 - mix), high.near.normal, mix);
    *nearest = low;
    nearest->share = skl_mix(low.share, high.share, mix);
    nearest->near.gap = skl_min(low.near.gap, high.near.gap);
    nearest->near.normal = skl_normalize(normal, SKL_UP);
    return skl_length(normal) > SKL_LEAST_SEGMENT_NORMAL;
}

/* As a particle does, it may close the gap in this substep, and no more. */
static void hold_back(const segment *own, const probe *nearest, skl_vec4 material) {
    float shares[2] = {1 - nearest->share, nearest->share};
    float gives[2] = {own->ends[0].inverse_mass, own->ends[1].inverse_mass};
    skirl_vec3 normal = nearest->near.normal;
    skirl_vec3 relative = skl_sub(skl_add_scaled(skl_scale(own->goings[0].velocity, shares[0]),
                                                 own->goings[1].velocity, shares[1]),
                                  nearest->near.velocity);
    float parting = skl_dot(relative, normal);
    float gap = nearest->near.gap - own->body->skin;
    float push = skl_min(-gap / own->work->tick->substep_seconds, SKL_PARTING_SPEED) - parting;
    float give = skl_max(shares[0] * shares[0] * gives[0] + shares[1] * shares[1] * gives[1],
                         SKL_LEAST_SEGMENT_GIVE * (gives[0] + gives[1]));
    if (push <= 0 || give == 0) {
        return;
    }
    skirl_vec3 slip = skl_add_scaled(relative, normal, -parting);
    float held = skl_held_share(own->body->material, material, slip, push);
    skirl_vec3 change = skl_add_scaled(skl_scale(normal, push), slip, -held);
    for (uint32_t end = 0; end < 2; end++) {
        own->goings[end].velocity =
            skl_add_scaled(own->goings[end].velocity, change, shares[end] * gives[end] / give);
    }
}

static void meet_solids(const skl_body_work *work, uint32_t slot, uint32_t particle) {
    const skl_body_tick *tick = work->tick;
    const skl_body_place *ends = &work->at.places[particle];
    segment own = {work, &work->at.bodies[slot], ends, &work->at.goings[particle],
                   skl_between(ends[1].base, ends[1].offset, ends[0].base, ends[0].offset)};
    bool only_looks = work->turn.given.x;
    float speed = skl_max(skl_length(own.goings[0].velocity), skl_length(own.goings[1].velocity));
    float travel =
        only_looks ? (speed + SKL_SUDDEN_SPEED) * tick->seconds : speed * tick->substep_seconds;
    skirl_vec3 middle = skl_add_scaled(skl_position_of(ends), own.span, 0.5F);
    skirl_vec3 half = skl_scale(skl_magnitudes(own.span), 0.5F);
    skl_box box = skl_tree_box(tick, middle, own.body->skin + travel);
    uint32_t row = SKL_FIRST_NODE_ROW;
    const skl_vec4 *leaf = NULL;
    while ((leaf = skl_next_leaf(work->colliders, &row, skl_nodes_end(work->colliders),
                                 skl_sub(box.min, half), skl_add(box.max, half)))) {
        const skl_vec4 *solid = skl_leaf_solid(work->colliders, leaf);
        probe nearest;
        if (only_looks) {
            work->at.states[slot].is_engaged = 1;
            work->at.states[slot].is_stirred |= solid[SKL_SOLID_TRAVEL].w > 0;
        } else if (find_nearest(&own, solid, &nearest)) {
            hold_back(&own, &nearest, solid[SKL_SOLID_MATERIAL]);
        }
    }
}

static void meet_rope(const skl_body_work *work, uint32_t group) {
    skl_run run = work->at.runs[group];
    const skl_face *faces = work->at.faces + work->at.bodies[run.body].first[SKL_PER_FACE];
    if (!work->turn.given.x && !skl_is_stepped(&work->at.states[run.body])) {
        return;
    }
    for (uint32_t parity = 0; parity < 2; parity++) {
        for (uint32_t i = parity; i + 1 < run.count; i += 2) {
            if (!faces[i].is_torn) {
                meet_solids(work, run.body, run.first + i);
            }
        }
    }
}

const skl_body_pass skl_segment_pass = {"rope segments",
                                        skl_bodies_flexible_segments_wgsl,
                                        {SKL_RUNS, SKL_BODIES, SKL_PLACES, SKL_FACES, SKL_SOLIDS,
                                         SKL_WRITE(SKL_GOINGS), SKL_WRITE(SKL_STATES)},
                                        meet_rope,
                                        32};
