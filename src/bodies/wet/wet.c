/* The order of the passes by which bodies meet a fluid. */
#include "bodies/wet/wet.h"

#include "bodies/state.h"
#include "bodies/wet/wet_water.h"

skl_berth_room skl_bodies_room(const skl_bodies *bodies) {
    return bodies->room;
}

skirl_result skl_bodies_prepare_to_meet(skl_bodies *bodies) {
    static const skl_body_pass *const of_particles[] = {&skl_soak_pass, &skl_feel_particles_pass,
                                                        &skl_pose_particles_pass,
                                                        &skl_mark_faces_pass, NULL};
    static const skl_body_pass *const of_pieces[] = {&skl_feel_pieces_pass, &skl_pose_pieces_pass,
                                                     &skl_mark_pieces_pass, NULL};
    skl_berth_room room = skl_bodies_room(bodies);
    SKL_TRY(skl_compile_passes(bodies, room.vertices > 0 ? of_particles : NULL));
    return skl_compile_passes(bodies, room.pieces > 0 ? of_pieces : NULL);
}

bool skl_bodies_meet_fluids(skl_bodies *bodies) {
    skl_plan_bodies(bodies);
    return bodies->free_particles > 0 || bodies->tick.piece_end > 0;
}

skl_point skl_bodies_anchor(const skl_bodies *bodies) {
    return bodies->anchor;
}

static void run(skl_bodies *bodies, const skl_body_pass *pass, skl_span groups, skl_shore shore,
                bool is_start) {
    skl_job job = {
        groups,
        {shore.table_start, is_start},
        {{shore.berth, shore.berth}, {shore.nodes, shore.nodes}, {shore.table, shore.table}}};
    skl_run_job(bodies, pass, &job);
}

void skl_bodies_enter_fluid(skl_bodies *bodies, skl_shore shore) {
    uint32_t pieces = bodies->tick.piece_end;
    run(bodies, &skl_pose_pieces_pass, skl_groups_for(pieces), shore, true);
    run(bodies, &skl_mark_pieces_pass, (skl_span){0, pieces}, shore, true);
    run(bodies, &skl_soak_pass, skl_free_runs(bodies), shore, true);
    run(bodies, &skl_pose_particles_pass, skl_free_runs(bodies), shore, true);
    run(bodies, &skl_mark_faces_pass, skl_spans(bodies->face_runs, bodies->lasting_face_runs),
        shore, true);
}

void skl_bodies_feel_fluid(skl_bodies *bodies, skl_shore shore) {
    run(bodies, &skl_feel_pieces_pass, skl_groups_for(bodies->tick.piece_end), shore, false);
    run(bodies, &skl_feel_particles_pass, skl_free_runs(bodies), shore, false);
}

void skl_bodies_answer_fluid(skl_bodies *bodies, skl_shore shore) {
    run(bodies, &skl_pose_pieces_pass, skl_groups_for(bodies->tick.piece_end), shore, false);
    run(bodies, &skl_pose_particles_pass, skl_free_runs(bodies), shore, false);
}
