/* Ends a free particle's substep: takes in its sums, keeps it out of solids and within tanks, and
 * moves it. settle.wgsl is its twin. */
#include "bodies/particles/free.h"

#include "bodies/particles/settle.wgsl.h"

#include <string.h>

typedef struct settling {
    const skl_body_work *work;
    const skl_body *body;
    skirl_vec3 velocity;
    float blow; /* The speed at which it landed. */
} settling;

/* It may close the gap in this substep, and no more. Whether it had to be held back. */
static bool meet_surface(settling *own, skirl_vec3 normal, float distance, skirl_vec3 drift,
                         skl_vec4 material) {
    float gap = distance - own->body->skin;
    skirl_vec3 relative = skl_sub(own->velocity, drift);
    float parting = skl_dot(relative, normal);
    float least = skl_min(-gap / own->work->tick->substep_seconds, SKL_PARTING_SPEED);
    if (parting >= least) {
        return false;
    }
    if (-parting > SKL_BLOW_SPEED && gap > SKL_BLOW_GAP) {
        own->blow = skl_max(own->blow, -parting);
        least = own->body->material.z > 0 ? -parting * own->body->material.z : least;
    }
    float push = least - parting;
    skirl_vec3 slip = skl_add_scaled(relative, normal, -parting);
    float held = skl_held_share(own->body->material, material, slip, push);
    own->velocity = skl_add_scaled(skl_add_scaled(own->velocity, normal, push), slip, -held);
    return true;
}

/* In a corner, one solid may turn it into another, so it goes through them twice. */
static void meet_solids(settling *own, const skl_body_place *place, uint32_t solids) {
    const skl_body_work *work = own->work;
    uint32_t first = solids & ((1U << SKL_SPAN_BITS) - 1);
    uint32_t length = solids >> SKL_SPAN_BITS;
    uint32_t end = length == SKL_LONGEST_SPAN ? skl_nodes_end(work->colliders) : first + length;
    bool was_held = true;
    for (int round = 0; round < (length > SKL_NODE_ROWS ? 2 : 1) && was_held; round++) {
        float reach = own->body->skin + skl_length(own->velocity) * work->tick->substep_seconds;
        skl_box box = skl_tree_box(work->tick, skl_position_of(place), reach);
        uint32_t row = first;
        const skl_vec4 *leaf = NULL;
        was_held = false;
        while ((leaf = skl_next_leaf(work->colliders, &row, end, box.min, box.max))) {
            const skl_vec4 *solid = skl_leaf_solid(work->colliders, leaf);
            skl_nearness near = skl_near_solid(work, solid, place->base, place->offset);
            was_held = meet_surface(own, near.normal, near.gap, near.velocity,
                                    solid[SKL_SOLID_MATERIAL]) ||
                       was_held;
        }
    }
}

static void meet_tanks(settling *own, const skl_body_place *place) {
    static const skl_vec4 lining = {SKL_TANK_FRICTION, SKL_TANK_FRICTION};
    const skl_body_tick *tick = own->work->tick;
    for (const skl_tank *tank = tick->tanks; tank < tick->tanks + tick->tank_count; tank++) {
        if (skl_tank_holds(tank, skl_position_of(place))) {
            skirl_vec3 low =
                skl_add(skl_sub(place->base, skl_row_vector(tank->low)), place->offset);
            skirl_vec3 high =
                skl_sub(skl_sub(skl_row_vector(tank->high), place->base), place->offset);
            meet_surface(own, SKL_UP, low.y, SKL_ZERO, lining);
            meet_surface(own, (skirl_vec3){low.x < high.x ? 1.0F : -1.0F, 0, 0},
                         skl_min(low.x, high.x), SKL_ZERO, lining);
            meet_surface(own, (skirl_vec3){0, 0, low.z < high.z ? 1.0F : -1.0F},
                         skl_min(low.z, high.z), SKL_ZERO, lining);
        }
    }
}

static skirl_vec3 meet_all(const skl_body_work *work, uint32_t slot, uint32_t particle,
                           skirl_vec3 velocity) {
    const skl_body_place *place = &work->at.places[particle];
    skl_body_state *state = &work->at.states[slot];
    settling own = {work, &work->at.bodies[slot], velocity};
    uint32_t solids = work->at.nodes[particle].solids;
    if (solids != 0) {
        meet_solids(&own, place, solids);
    }
    meet_tanks(&own, place);
    if (own.body->kind == SKL_SOFT && skl_length(skl_sub(own.velocity, velocity)) > 0) {
        skl_raise_count(&state->is_grounded, 1);
    }
    if (own.blow > 0 && state->quiet_ticks == 0) {
        uint32_t steps = skl_min_u32((uint32_t)(own.blow * SKL_BLOW_STEPS), SKL_MOST_BLOW);
        skl_raise_count(&state->blow,
                        steps << SKL_BLOW_SHIFT | (particle - own.body->first[SKL_PER_PARTICLE]));
        skl_add_count(&state->blows,
                      skl_to_units(own.blow / (place->inverse_mass * own.body->mass)));
    }
    return own.velocity;
}

/* `push` is what its sum gave it, and `rebuff` what solids then did. The added inertia starts at
 * the body's own velocity, or bracing would pump energy in. */
static void brace(const skl_body_work *work, uint32_t slot, uint32_t particle, skirl_vec3 push,
                  skirl_vec3 rebuff) {
    const skl_arrays *at = &work->at;
    skl_body_place *place = &at->places[particle];
    float square = skl_dot(push, push);
    float allowed = SKL_BRACING_SHARE * place->radius / work->tick->substep_seconds;
    allowed = skl_dot(rebuff, push) < -square / 2 ? skl_min(allowed, SKL_SQUEEZE_SPEED) : allowed;
    if (square <= allowed * allowed) {
        return;
    }
    float least = 1 / (SKL_BRACED_MASS * at->bodies[slot].mass * place->inverse_mass);
    float share =
        skl_min(skl_max(skl_max(allowed / sqrtf(square), 1 / SKL_MOST_BRACING), least), 1);
    place->inverse_mass *= share;
    at->goings[particle].velocity =
        skl_mix3(at->states[slot].mean_velocity, at->goings[particle].velocity, share);
}

static void take_sums(const skl_arrays *at, skl_run run) {
    for (uint32_t i = run.first; i < run.first + run.count; i++) {
        skl_sum sum = at->sums[i];
        if (at->places[i].inverse_mass > 0) {
            at->goings[i] =
                (skl_going){skl_add(at->goings[i].velocity, skl_from_units(sum.x, sum.y, sum.z)),
                            (float)sum.touches};
        }
    }
}

void skl_settle_run(const skl_body_work *work, skl_run run) {
    const skl_arrays *at = &work->at;
    float seconds = work->tick->substep_seconds;
    bool has_tanks = work->tick->tank_count > 0;
    bool may_brace = work->turn.given.x && at->states[run.body].is_engaged &&
                     at->bodies[run.body].kind != SKL_GRAINS;
    bool is_last = work->turn.substep + 1 == work->tick->substeps;
    for (uint32_t i = run.first; i < run.first + run.count; i++) {
        skl_body_place *place = &at->places[i];
        skirl_vec3 velocity = at->goings[i].velocity;
        float square = skl_dot(velocity, velocity);
        if (square > SKL_TOP_SPEED * SKL_TOP_SPEED && place->inverse_mass > 0) {
            velocity = at->goings[i].velocity = skl_scale(velocity, SKL_TOP_SPEED / sqrtf(square));
            skl_add_count(&at->states[run.body].clamps, 1);
        }
        skirl_vec3 unheld = velocity;
        if ((has_tanks || at->nodes[i].solids != 0) && place->inverse_mass > 0) {
            velocity = at->goings[i].velocity = meet_all(work, run.body, i, velocity);
        }
        if (may_brace && at->sums[i].touches > 0 && place->inverse_mass > 0) {
            skirl_vec3 push = skl_from_units(at->sums[i].x, at->sums[i].y, at->sums[i].z);
            brace(work, run.body, i, push, skl_sub(velocity, unheld));
        }
        place->offset = skl_add_scaled(place->offset, velocity, seconds);
        if (is_last) {
            skirl_vec3 part = skl_lattice_part(place->offset);
            place->base = skl_add(place->base, part);
            place->offset = skl_sub(place->offset, part);
        }
    }
}

static void settle_group(const skl_body_work *work, uint32_t group) {
    skl_run run = work->at.runs[group];
    const skl_body_state *state = &work->at.states[run.body];
    if (work->turn.given.x && skl_is_stepped(state)) {
        take_sums(&work->at, run);
    }
    if (skl_is_stepped(state)) {
        skl_settle_run(work, run);
    }
    if (work->turn.given.x && state->is_engaged) {
        memset(&work->at.sums[run.first], 0, run.count * sizeof *work->at.sums);
    }
}

const skl_body_pass skl_settle_pass = {"settle",
                                       skl_bodies_particles_settle_wgsl,
                                       {SKL_RUNS, SKL_BODIES, SKL_NODES, SKL_SOLIDS,
                                        SKL_WRITE(SKL_PLACES), SKL_WRITE(SKL_GOINGS),
                                        SKL_WRITE(SKL_BODY_SUMS), SKL_WRITE(SKL_STATES)},
                                       settle_group,
                                       12};
