/* Closes the tick for each body of free particles: its notices, its counts and its sleep. The turn
 * is given their span of the work list. review.wgsl is its twin. */
#include "bodies/particles/free.h"

#include "bodies/particles/review.wgsl.h"

static skl_notice notice_at(const skl_arrays *at, skl_run run, uint32_t within,
                            uint32_t happening) {
    const skl_shown *shown = &at->shown[run.first + within];
    return (skl_notice){.position = shown->position,
                        .happening = happening,
                        .velocity = shown->velocity,
                        .normal = shown->normal,
                        .size = shown->radius,
                        .body = run.body,
                        .met = SKL_MET_NOTHING};
}

/* What its fastest particle landed on is the nearest solid, or else a tank. A soft body arrives
 * with all its mass, though few of its particles have landed yet. */
static skl_notice impact_of(const skl_body_work *work, skl_run run, const skl_body_state *state) {
    const skl_body *body = &work->at.bodies[run.body];
    skl_notice notice =
        notice_at(&work->at, run, state->blow & ((1U << SKL_BLOW_SHIFT) - 1), SKL_NOTICE_IMPACT);
    float speed = (float)(state->blow >> SKL_BLOW_SHIFT) / SKL_BLOW_STEPS;
    float nearest = body->skin + speed * work->tick->seconds;
    skl_box box = skl_tree_box(work->tick, notice.position, nearest);
    skirl_vec3 drift = SKL_ZERO;
    uint32_t row = SKL_FIRST_NODE_ROW;
    const skl_vec4 *leaf = NULL;
    notice.normal = SKL_UP;
    while ((leaf = skl_next_leaf(work->colliders, &row, skl_nodes_end(work->colliders), box.min,
                                 box.max))) {
        const skl_vec4 *solid = skl_leaf_solid(work->colliders, leaf);
        skl_nearness near = skl_near_solid(work, solid, notice.position, SKL_ZERO);
        if (near.gap < nearest) {
            nearest = near.gap;
            drift = near.velocity;
            notice.normal = near.normal;
            notice.met = SKL_MET_COLLIDER | (uint32_t)solid[SKL_SOLID_NAME].x;
            notice.met_material = (uint32_t)solid[SKL_SOLID_MATERIAL].w;
        }
    }
    float whole =
        body->kind == SKL_SOFT ? skl_dot(skl_sub(drift, state->mean_velocity), notice.normal) : 0;
    notice.velocity = skl_scale(notice.normal, -speed);
    notice.impulse = body->mass * skl_max((float)state->blows / SKL_SUM_UNITS, whole);
    return notice;
}

static void review_body(const skl_body_work *work, skl_run run) {
    const skl_arrays *at = &work->at;
    const skl_body *body = &at->bodies[run.body];
    skl_body_state *state = &at->states[run.body];
    skl_notice *notices = &at->notices[body->first[SKL_PER_NOTICE]];
    if (state->blow != 0) {
        notices[0] = impact_of(work, run, state);
    }
    if (state->tears > 0) {
        notices[1] = notice_at(at, run, state->last_tear, SKL_NOTICE_TEAR);
        notices[1].impulse = body->mesh.tear_force * (float)state->tears * work->tick->seconds;
    }
    at->counts[SKL_COUNT_CLAMPS] += state->clamps;
    at->counts[SKL_COUNT_CONTACTS] += state->crowded_out;
    at->counts[SKL_COUNT_TEARS] += state->tears;
    float still_seconds = state->is_moving ? 0 : state->still_seconds + work->tick->seconds;
    *state = (skl_body_state){
        .mean_velocity = skl_from_units(state->momentum[0], state->momentum[1], state->momentum[2]),
        .still_seconds = still_seconds,
        .rotation = state->rotation,
        .is_asleep = still_seconds >= SKL_SLEEP_SECONDS && !state->is_stirred,
        .is_torn = state->is_torn || state->tears > 0,
        .is_newly_torn = state->tears > 0,
        .is_snapped = state->is_snapped,
        .was_grounded = state->is_grounded,
        .quiet_ticks = state->blow ? SKL_QUIET_TICKS : skl_max_u32(state->quiet_ticks, 1) - 1};
}

static void review_group(const skl_body_work *work, uint32_t group) {
    uint32_t end = skl_min_u32((group + 1) * SKL_GROUP, work->turn.given.y);
    for (uint32_t i = group * SKL_GROUP; i < end; i++) {
        review_body(work, work->at.runs[work->turn.given.x + i]);
    }
}

const skl_body_pass skl_review_pass = {"review",
                                       skl_bodies_particles_review_wgsl,
                                       {SKL_RUNS, SKL_BODIES, SKL_SHOWN, SKL_SOLIDS,
                                        SKL_WRITE(SKL_STATES), SKL_WRITE(SKL_NOTICES),
                                        SKL_WRITE(SKL_COUNTS)},
                                       review_group};
