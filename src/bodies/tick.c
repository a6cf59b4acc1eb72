/* The order of a tick's passes, the same for either back end. */
#include "bodies/crowds/crowds.h"
#include "bodies/grabs/grabs.h"
#include "bodies/grains/density.h"
#include "bodies/grains/grain_sand.h"
#include "bodies/grid/grid.h"
#include "bodies/particles/free.h"
#include "bodies/reports/reports.h"
#include "bodies/rigid/pieces.h"

/* Contacts are searched for at least so often, and after at most so many substeps. */
#define LONGEST_ROUND (1 / 60.0F)
#define MOST_ROUND_SUBSTEPS 10U
#define EDDY_PERIOD 1024.0 /* Seconds. */

const skl_body_pass *const skl_free_passes[] = {&skl_jump_pass,
                                                &skl_hold_pass,
                                                &skl_prepare_pass,
                                                &skl_search_particles_pass,
                                                &skl_search_pieces_pass,
                                                &skl_flight_pass,
                                                &skl_patch_pass,
                                                &skl_shape_pass,
                                                &skl_contact_pass,
                                                &skl_hang_pass,
                                                &skl_settle_pass,
                                                &skl_fray_pass,
                                                &skl_show_pass,
                                                &skl_review_pass,
                                                NULL};

void skl_bodies_clear_tanks(skl_bodies *bodies) {
    bodies->tick.tank_count = 0;
}

void skl_bodies_add_tank(skl_bodies *bodies, skl_point corner, skl_box walls) {
    skirl_vec3 low = skl_point_offset(skl_point_add(corner, walls.min), bodies->anchor);
    skirl_vec3 high = skl_point_offset(skl_point_add(corner, walls.max), bodies->anchor);
    bodies->tick.tanks[bodies->tick.tank_count++] =
        (skl_tank){{low.x, low.y, low.z}, {high.x, high.y, high.z}};
}

uint32_t skl_bodies_substeps(skl_bodies *bodies) {
    skl_plan_bodies(bodies);
    return bodies->count > 0 && bodies->world.substeps > 0 ? bodies->world.substeps
                                                           : bodies->substeps;
}

static void fill_tick(skl_bodies *bodies, const skl_moment *moment, uint32_t substeps) {
    skl_body_tick *tick = &bodies->tick;
    float seconds = (float)moment->seconds;
    uint32_t rounds = skl_max_u32(skl_divide_up(substeps, MOST_ROUND_SUBSTEPS),
                                  (uint32_t)ceilf(seconds / LONGEST_ROUND - 0.01F));
    uint64_t upheavals = moment->colliders->upheavals + bodies->removals + tick->tank_count;
    bodies->round_substeps = skl_divide_up(substeps, rounds);
    tick->wakes_all =
        upheavals != bodies->upheavals || skl_length(skl_sub(moment->gravity, tick->gravity)) > 0;
    bodies->upheavals = upheavals;
    tick->air = *moment->air;
    skl_split_on_lattice(bodies->anchor, &tick->anchor, &tick->anchor_error);
    tick->gravity = moment->gravity;
    tick->seconds = seconds;
    tick->substep_seconds = seconds / (float)substeps;
    tick->round_seconds = tick->substep_seconds * (float)bodies->round_substeps;
    tick->eddy_seconds = (float)fmod((double)moment->number * moment->seconds, EDDY_PERIOD);
    tick->number++;
    tick->substeps = substeps;
}

void skl_bodies_begin_tick(skl_bodies *bodies, const skl_moment *moment, uint32_t substeps,
                           bool intervenes) {
    fill_tick(bodies, moment, substeps);
    bodies->has_sums = intervenes || bodies->has_contacts || bodies->has_liquid ||
                       bodies->wholes[SKL_SOFT].count > 0 || bodies->wholes[SKL_GRAINS].count > 0 ||
                       bodies->hung_runs.count > 0;
    bodies->may_fly = !intervenes && bodies->tick.tank_count == 0 && bodies->grabs.count == 0;
    bodies->turn = (skl_body_turn){0};
    skl_tick_pins(bodies, moment);
    skl_make_jumps(bodies);
    skl_begin_passes(bodies);
    skl_begin_pieces(bodies);
    skl_run_pass(bodies, &skl_hold_pass, bodies->pin_runs);
    skl_close_grabs(bodies);
}

static bool needs_searches(const skl_bodies *bodies) {
    return bodies->has_contacts || bodies->has_liquid || bodies->has_sand ||
           bodies->tick.piece_end > 0;
}

/* Both passes go through the grid's entries, of which free particles are the first. */
static void search_contacts(skl_bodies *bodies) {
    skl_span groups = skl_groups_for(bodies->free_particles + bodies->tick.piece_end);
    skl_run_pass(bodies, &skl_search_particles_pass, groups);
    if (bodies->tick.piece_end > 0) {
        skl_run_pass(bodies, &skl_search_pieces_pass, skl_groups_for(bodies->free_particles));
    }
}

static void search(skl_bodies *bodies, bool is_first) {
    bool moves_agents = is_first && bodies->runs[SKL_CROWD].count > 0;
    if (moves_agents || needs_searches(bodies)) {
        skl_build_grid(bodies, moves_agents);
    }
    if (moves_agents) {
        skl_step_crowds(bodies);
    }
    if (bodies->has_contacts) {
        search_contacts(bodies);
    }
    skl_search_liquids(bodies);
    skl_search_sand(bodies);
    skl_search_pieces(bodies);
}

static void meet_segments(skl_bodies *bodies, bool only_looks) {
    if (skl_nodes_end(bodies->colliders->rows) > SKL_FIRST_NODE_ROW) {
        skl_run_job(bodies, &skl_segment_pass, &(skl_job){bodies->wholes[SKL_ROPE], {only_looks}});
    }
}

void skl_bodies_substep(skl_bodies *bodies, uint32_t number) {
    bodies->turn.substep = number;
    bodies->turn.share = (float)number / (float)bodies->tick.substeps;
    if (number % bodies->round_substeps == 0) {
        search(bodies, number == 0);
    }
    if (number == 0) {
        skl_run_job(bodies, &skl_prepare_pass,
                    &(skl_job){skl_free_runs(bodies), {bodies->may_fly}});
        meet_segments(bodies, true);
    }
    if (number % bodies->round_substeps == 0 && bodies->may_fly) {
        uint32_t end = skl_min_u32(number + bodies->round_substeps, bodies->tick.substeps);
        skl_run_job(bodies, &skl_flight_pass, &(skl_job){bodies->fliers, {end}});
    }
    for (uint32_t phase = 0; phase < SKL_PHASES; phase++) {
        skl_run_job(bodies, &skl_patch_pass, &(skl_job){bodies->patches[phase], {phase == 0}});
    }
    skl_pull_grabs(bodies);
    skl_run_pass(bodies, &skl_shape_pass, bodies->wholes[SKL_SOFT]);
    skl_solve_liquids(bodies);
    skl_solve_sand(bodies);
    if (bodies->has_contacts) {
        uint32_t end = bodies->stock.lengths[SKL_NEAR];
        skl_run_job(bodies, &skl_contact_pass,
                    &(skl_job){skl_groups_for(end), {end, bodies->wholes[SKL_SOFT].count}});
    }
    skl_run_pass(bodies, &skl_hang_pass, bodies->hung_runs);
    meet_segments(bodies, false);
    skl_run_job(bodies, &skl_settle_pass, &(skl_job){skl_free_runs(bodies), {bodies->has_sums}});
    skl_step_pieces(bodies);
}

void skl_bodies_end_tick(skl_bodies *bodies, const skl_moment *moment) {
    bodies->turn.share = 1;
    skl_span wholes = skl_spans(bodies->wholes[SKL_CLOTH], bodies->wholes[SKL_GRAINS]);
    skl_run_pass(bodies, &skl_fray_pass, bodies->face_runs);
    skl_run_pass(bodies, &skl_show_pass, skl_free_runs(bodies));
    skl_run_job(bodies, &skl_review_pass,
                &(skl_job){skl_groups_for(wholes.count), {wholes.first, wholes.count}});
    skl_finish_pieces(bodies);
    skl_gather_notices(bodies, moment);
    bodies->tick.blast_count = 0;
    bodies->ticks++;
}
