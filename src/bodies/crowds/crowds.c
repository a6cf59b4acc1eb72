/* The crowds' passes: all steer, and then all move. */
#include "bodies/crowds/crowds.h"

#include "bodies/crowds/crowd_move.wgsl.h"
#include "bodies/crowds/crowd_steer.h"
#include "bodies/crowds/crowd_steer.wgsl.h"

/* It turns as it goes, so one that is only jostled keeps facing the same way. */
static void show(const skl_crowd_law *law, float seconds, skirl_vec3 going, skl_shown *shown) {
    float radii = skl_length(going) * seconds / shown->radius;
    skirl_vec3 facing = skl_add_scaled(shown->normal, going, 1.5F * seconds / shown->radius);
    float phase = shown->pressure + (law->is_flock ? skl_min(radii / SKL_AGENT_WINGBEAT,
                                                             SKL_AGENT_FASTEST_BEAT * seconds)
                                                   : radii / SKL_AGENT_STRIDE);
    shown->normal = skl_normalize(facing, shown->normal);
    shown->pressure = phase - floorf(phase);
}

static void move_agents(const skl_body_work *work, uint32_t group) {
    const skl_arrays *at = &work->at;
    skl_run run = at->runs[group];
    const skl_crowd_law *law = &at->bodies[run.body].crowd;
    float seconds = work->tick->seconds;
    for (uint32_t i = run.first; i < run.first + run.count; i++) {
        const skl_agent *agent = &at->agents[i];
        skl_body_place *place = &at->places[i];
        skl_shown *shown = &at->shown[i];
        skirl_vec3 offset = skl_add_scaled(place->offset, agent->step, seconds);
        skirl_vec3 part = skl_lattice_part(offset);
        place->base = skl_add(place->base, part);
        place->offset = skl_sub(offset, part);
        shown->before = shown->position;
        shown->position = skl_add(place->base, place->offset);
        shown->velocity = agent->step;
        skirl_vec3 velocity =
            skl_add(agent->intent, skl_blast_at(work->tick, run.body, shown->position));
        if (skl_length(velocity) > SKL_TOP_SPEED) {
            velocity = skl_at_most(velocity, SKL_TOP_SPEED);
            skl_add_count(&at->counts[SKL_COUNT_CLAMPS], 1);
        }
        at->goings[i].velocity = velocity;
        show(law, seconds, law->is_flock ? agent->intent : skl_level(agent->intent), shown);
    }
}

static const skl_body_pass steer_pass = {"crowd steer",
                                         skl_bodies_crowds_crowd_steer_wgsl,
                                         {SKL_CELLS, SKL_ENTRIES, SKL_RESTS, SKL_BODIES, SKL_SOLIDS,
                                          SKL_PIECES, SKL_HULLS, SKL_WRITE(SKL_AGENTS)},
                                         skl_steer_agents,
                                         1};
static const skl_body_pass move_pass = {"crowd move",
                                        skl_bodies_crowds_crowd_move_wgsl,
                                        {SKL_RUNS, SKL_BODIES, SKL_AGENTS, SKL_WRITE(SKL_PLACES),
                                         SKL_WRITE(SKL_GOINGS), SKL_WRITE(SKL_SHOWN),
                                         SKL_WRITE(SKL_COUNTS)},
                                        move_agents,
                                        12};

const skl_body_pass *const skl_crowd_passes[] = {&steer_pass, &move_pass, NULL};

/* The agents' layers are the grid's last, and there are no more groups of their entries than there
 * are runs. */
void skl_step_crowds(skl_bodies *bodies) {
    const skl_grid_plan *plan = &bodies->tick.grid;
    skl_span runs = bodies->runs[SKL_CROWD];
    uint32_t layer = skl_layer_for(plan, SKL_CLASS_AGENTS, 0);
    skl_run_job(bodies, &steer_pass,
                &(skl_job){{0, runs.count}, {plan->layers[layer].first_cell, layer}});
    skl_run_pass(bodies, &move_pass, runs);
}

skirl_result skl_house_crowd(skl_bodies *bodies, skirl_body handle, skl_point position) {
    skl_body_item *item = NULL;
    SKL_TRY(skl_find_body(bodies, handle, SKL_CROWD, &item));
    skl_crowd_law *law = &skl_edit_body(bodies, item->slot)->crowd;
    law->home = skl_point_offset(skl_point_add(position, law->home), bodies->anchor);
    return SKIRL_OK;
}

skirl_result skl_set_crowd_goal(skl_bodies *bodies, skirl_body handle, const skl_point *goal) {
    skl_body_item *item = NULL;
    SKL_TRY(skl_find_body(bodies, handle, SKL_CROWD, &item));
    skl_crowd_law *law = &skl_edit_body(bodies, item->slot)->crowd;
    law->has_goal = goal != NULL;
    law->goal = goal ? skl_point_offset(*goal, bodies->anchor) : SKL_ZERO;
    return SKIRL_OK;
}
