/* A flight: a body of one patch that is near nothing takes a whole round of substeps in one go, so
 * that its particles stay in registers or in the cache. flight.wgsl is its twin. */
#include "bodies/flexible/links.h"

#include "bodies/flexible/flight.wgsl.h"

static void fly(const skl_body_work *work, uint32_t group) {
    skl_run run = work->at.runs[group];
    const skl_body_state *state = &work->at.states[run.body];
    if (state->is_engaged || skl_is_dozing(state)) {
        return;
    }
    const skl_patch *patch = &work->at.patches[run.first];
    skl_body_work step = *work;
    step.turn.given.x = 1;
    for (; step.turn.substep < work->turn.given.x; step.turn.substep++) {
        skl_solve_patch(&step, run);
        skl_settle_run(&step, (skl_run){run.body, patch->first_particle, patch->count});
    }
}

const skl_body_pass skl_flight_pass = {"flight",
                                       skl_bodies_flexible_flight_wgsl,
                                       {SKL_RUNS, SKL_PATCHES, SKL_MEMBERS, SKL_WRITE(SKL_PLACES),
                                        SKL_NODES, SKL_WRITE(SKL_BODY_LINKS), SKL_WRITE(SKL_GOINGS),
                                        SKL_WRITE(SKL_STATES)},
                                       fly,
                                       1};
