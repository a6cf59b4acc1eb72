#include "bodies/rigid/pieces.h"

#include "base/jobs.h"
#include "bodies/rigid/piece_pass.h"

const skl_body_pass *const skl_piece_passes[] = {
    &skl_piece_begin_pass, &skl_pair_search_pass,  &skl_pair_touch_pass, &skl_pair_solve_pass,
    &skl_piece_move_pass,  &skl_piece_review_pass, &skl_piece_show_pass, NULL};

static skl_span groups_of(const skl_bodies *bodies, uint32_t size) {
    return (skl_span){0, skl_divide_up(bodies->tick.piece_end, size)};
}

void skl_begin_pieces(skl_bodies *bodies) {
    uint32_t forces_end = SKL_COUNT_FORCES + bodies->colliders->sensor_count * SKL_FORCE_WORDS;
    skl_run_job(bodies, &skl_piece_begin_pass,
                &(skl_job){groups_of(bodies, SKL_PIECE_GROUP), {forces_end}});
    if (bodies->tick.piece_end > bodies->wholes[SKL_RIGID].count) {
        skl_run_pass(bodies, &skl_piece_review_pass, groups_of(bodies, SKL_PIECE_GROUP));
    }
}

void skl_search_pieces(skl_bodies *bodies) {
    skl_run_pass(bodies, &skl_pair_search_pass, groups_of(bodies, SKL_SEARCH_GROUP));
    skl_run_pass(bodies, &skl_pair_touch_pass, groups_of(bodies, SKL_PAIR_GROUP));
}

void skl_step_pieces(skl_bodies *bodies) {
    uint32_t done = bodies->turn.substep % bodies->round_substeps;
    skl_job pairs = {groups_of(bodies, SKL_PAIR_GROUP), {done == 0}};
    pairs.given.y = pairs.groups.count >= 2 * skl_pair_solve_pass.groups_per_task &&
                    skl_jobs_threads(bodies->engine.jobs) > 1;
    skl_run_job(bodies, &skl_pair_solve_pass, &pairs);
    skl_run_pass(bodies, &skl_piece_move_pass, groups_of(bodies, SKL_PIECE_GROUP));
    if (done + 1 == bodies->round_substeps || bodies->turn.substep + 1 == bodies->tick.substeps) {
        skl_run_pass(bodies, &skl_piece_review_pass, groups_of(bodies, SKL_PIECE_GROUP));
    }
}

void skl_finish_pieces(skl_bodies *bodies) {
    skl_run_pass(bodies, &skl_piece_show_pass, groups_of(bodies, SKL_PIECE_GROUP));
}

skirl_result skl_break_body(skl_bodies *bodies, skirl_body handle) {
    skl_body_item *item = NULL;
    SKL_TRY(skl_find_body(bodies, handle, SKL_RIGID, &item));
    if (skl_body_at(bodies, item->slot)->count[SKL_PER_PIECE] < 2) {
        return SKL_FAIL(bodies->world.error, SKIRL_ERROR_INVALID,
                        "the body cannot break: its fragment_count is under 2");
    }
    skl_edit_body(bodies, item->slot)->rigid.is_asked = true;
    return SKIRL_OK;
}
