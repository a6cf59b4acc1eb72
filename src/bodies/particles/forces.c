/* Works out once a tick what acts on each free particle, and which solids it may meet. forces.wgsl
 * is its twin. */
#include "base/noise.h"
#include "bodies/particles/free.h"
#include "fields/wind.h"

#include "bodies/particles/forces.wgsl.h"

static skirl_vec3 wind_on_cloth(const skl_body_tick *tick, skirl_vec3 position) {
    skirl_vec3 place = skl_add(skl_add(tick->anchor, tick->anchor_error), position);
    skl_breeze breeze = skl_breeze_at(&tick->air, place);
    float flutter =
        SKL_FLUTTER_EDDIES * breeze.eddy_speed + SKL_FLUTTER_BREEZE * skl_length(breeze.velocity);
    if (flutter == 0) {
        return SKL_ZERO;
    }
    float drift = tick->eddy_seconds * SKL_FLUTTER_DRIFT;
    skirl_vec3 phase =
        skl_add_scaled((skirl_vec3){-drift, 0, -drift / 2}, position, SKL_FLUTTER_FREQUENCY);
    return skl_add_scaled(skl_wind_at(&tick->air, place), skl_curl_noise(phase, 1), flutter);
}

/* The change of velocity in a tick. A surface is pressed along its normal, which gives both lift
 * and drag, and a rope across its tangent. It is implicit, so the lightest cloth never passes the
 * wind. */
static skirl_vec3 air_change(const skl_body *body, const skl_rest *rest, skirl_vec3 normal,
                             skirl_vec3 flow, float seconds) {
    float grip = body->mesh.air_drag * rest->area * skl_length(flow) * seconds / rest->mass;
    float across = grip / (1 + grip);
    float along =
        body->kind == SKL_GRAINS ? across : SKL_SKIN_DRAG * grip / (1 + SKL_SKIN_DRAG * grip);
    float of_normal = body->kind == SKL_ROPE ? along : across;
    float of_rest = body->kind == SKL_ROPE ? across : along;
    return skl_add_scaled(skl_scale(flow, of_rest), normal,
                          skl_dot(flow, normal) * (of_normal - of_rest));
}

static bool is_buried(const skl_body_work *work, const skl_body *body, const skl_body_node *node,
                      const skl_vec4 *solid) {
    if (node->tether_reach[0] < 0 || !(body->flags & SKL_HAS_PINS)) {
        return false;
    }
    const skl_body_place *pin =
        &work->at.places[body->first[SKL_PER_PARTICLE] + node->tether_ends[0]];
    float depth = body->skin - skl_near_solid(work, solid, pin->base, pin->offset).gap;
    return pin->inverse_mass == 0 && node->tether_reach[0] < SKL_BURIED_REACH * depth;
}

/* Whether one of them moves. */
static bool find_solids(const skl_body_work *work, const skl_body *body, skl_box box,
                        skl_body_node *node) {
    const skl_vec4 *rows = work->colliders;
    uint32_t row = SKL_FIRST_NODE_ROW;
    skl_node_span span = {0, 0};
    bool moves = false;
    bool passes = false;
    const skl_vec4 *leaf = NULL;
    while ((leaf = skl_next_leaf(rows, &row, skl_nodes_end(rows), box.min, box.max))) {
        const skl_vec4 *solid = skl_leaf_solid(rows, leaf);
        span = (skl_node_span){span.end == 0 ? row - SKL_NODE_ROWS : span.first, row};
        moves = moves || solid[SKL_SOLID_TRAVEL].w > 0;
        passes = passes || is_buried(work, body, node, solid);
    }
    node->solids = passes ? 0
                          : span.first | skl_min_u32(span.end - span.first, SKL_LONGEST_SPAN)
                                             << SKL_SPAN_BITS;
    return moves;
}

/* Whether something is to wake its body. */
static bool prepare_particle(const skl_body_work *work, uint32_t slot, uint32_t particle) {
    const skl_body_tick *tick = work->tick;
    const skl_body *body = &work->at.bodies[slot];
    const skl_shown *shown = &work->at.shown[particle];
    const skl_rest *rest = &work->at.rests[particle];
    skl_body_node *node = &work->at.nodes[particle];

    skirl_vec3 calm = body->flags & SKL_HAS_PINS ? SKL_ZERO : work->at.states[slot].mean_velocity;
    skirl_vec3 change =
        skl_scale(skl_sub(calm, shown->velocity), skl_min(body->mesh.damping * tick->seconds, 1));
    if (work->at.states[slot].was_grounded) {
        skirl_vec3 mean = work->at.states[slot].mean_velocity;
        float loss = SKL_ROLLING_LOSS * tick->seconds;
        change = skl_add_scaled(change, mean, -loss / skl_max(skl_length(mean), 2 * loss));
    }
    skirl_vec3 wind = SKL_ZERO;
    if (body->mesh.air_drag > 0) {
        wind = tick->air.zone_count > 0 ? wind_on_cloth(tick, shown->position) : wind;
        skirl_vec3 flow = skl_sub(wind, skl_add(shown->velocity, change));
        change = skl_add(change, air_change(body, rest, shown->normal, flow, tick->seconds));
    }
    skirl_vec3 blast = skl_blast_at(tick, slot, shown->position);
    change = skl_add(change, blast);
    float seconds = tick->seconds - tick->substep_seconds + skl_kick_seconds(tick, body, 0);
    node->force = skl_scale(skl_add_scaled(tick->gravity, change, 1 / seconds), rest->mass);

    float speed = skl_length(shown->velocity) + skl_length(change) + SKL_SUDDEN_SPEED;
    skl_box box = skl_tree_box(tick, shown->position, body->skin + speed * tick->seconds);
    return find_solids(work, body, box, node) || skl_dot(blast, blast) > 0 ||
           skl_dot(wind, wind) > SKL_STILL_AIR * SKL_STILL_AIR;
}

static void prepare_run(const skl_body_work *work, uint32_t group) {
    skl_run run = work->at.runs[group];
    bool stirs =
        work->tick->wakes_all || work->at.bodies[run.body].woken_tick == work->tick->number;
    bool engages = !work->turn.given.x || !(work->at.bodies[run.body].flags & SKL_CAN_FLY);
    for (uint32_t i = run.first; i < run.first + run.count; i++) {
        stirs = prepare_particle(work, run.body, i) || stirs;
        engages = engages || work->at.nodes[i].solids != 0;
    }
    skl_raise_count(&work->at.states[run.body].is_engaged, engages);
    skl_raise_count(&work->at.states[run.body].is_stirred, stirs);
}

const skl_body_pass skl_prepare_pass = {"forces",
                                        skl_bodies_particles_forces_wgsl,
                                        {SKL_RUNS, SKL_BODIES, SKL_RESTS, SKL_SHOWN, SKL_PLACES,
                                         SKL_SOLIDS, SKL_WRITE(SKL_NODES), SKL_WRITE(SKL_STATES)},
                                        prepare_run,
                                        4};
