/* Turns the host's steps into ticks. */
#include "fields/wind.h"
#include "world/world.h"

/* Steps that are meant to make a whole tick may fall short of it by their rounding. */
#define TICK_SLACK 1.0e-5

/* The ticks of one step. Tick i ends at first_share + i * share_per_tick of it. */
typedef struct step {
    uint32_t ticks;
    double first_share, share_per_tick;
    bool host_interpolates;
} step;

static void run_tick(skirl_world *world, double seconds, double share) {
    world->ticks += seconds > 0;
    skl_air air = {0};
    skl_air_from_winds(&world->winds, (double)world->ticks / world->tick_rate, world->origin, &air);
    skl_colliders_tick(world->colliders, share, 1 / world->tick_rate);
    skl_moment moment = {world->ticks,   seconds, share,
                         world->gravity, &air,    skl_colliders_table(world->colliders),
                         &world->spawns};
    world->spawns.run_count = 0;
    skl_world_run_matter(world, &moment);
    skl_world_throw_whitewater(world, &moment);
    skl_world_react(world, &moment);
    skl_effects_tick(world->effects, &moment);
}

static skirl_result open_step(skirl_world *world) {
    (void)skl_world_poll(world);
    SKL_TRY(skl_world_check_device(world));
    return world->backend == SKIRL_BACKEND_GPU ? skl_gpu_open(world->gpu) : SKIRL_OK;
}

static skirl_result close_step(skirl_world *world, step plan) {
    /* A tick of no length shows the world's first moment: its layers, prewarming and bursts. */
    if (world->ticks == 0 && skl_effects_have_news(world->effects)) {
        run_tick(world, 0, 0);
    }
    for (uint32_t i = 0; i < plan.ticks; i++) {
        double share = plan.first_share + i * plan.share_per_tick;
        run_tick(world, 1.0 / world->tick_rate, share > 1 - TICK_SLACK ? 1 : share);
    }
    skl_colliders_end_step(world->colliders);
    skl_effects_end_step(world->effects, plan.host_interpolates);
    skl_fluids_report(world->fluids);
    skl_bodies_end_step(world->bodies);
    skl_bodies_note_step(world->bodies, world->fraction);
    skl_bodies_report(world->bodies);
    return world->backend == SKIRL_BACKEND_GPU ? skl_gpu_close(world->gpu) : SKIRL_OK;
}

skirl_result skirl_world_step(skirl_world *world, double seconds) {
    SKL_ENTER(world);
    SKL_TRY(skl_check_range(&world->error, "seconds", seconds, 0, SKL_MAX_MAGNITUDE));
    SKL_TRY(open_step(world));
    double length = seconds * world->tick_rate;
    double whole = floor(world->ticks_due + length + TICK_SLACK);
    double given_up = fmax(whole - world->max_ticks_per_step, 0);
    double kept = fmax(length - given_up, TICK_SLACK);
    step plan = {(uint32_t)(whole - given_up), (1 - world->ticks_due) / kept, 1 / kept, false};
    world->seconds_given_up += given_up / world->tick_rate;
    world->ticks_due += length - whole;
    world->fraction = (float)fmax(world->ticks_due, 0);
    return close_step(world, plan);
}

skirl_result skirl_world_step_ticks(skirl_world *world, uint32_t ticks, float fraction) {
    SKL_ENTER(world);
    SKL_TRY(skl_check_range(&world->error, "ticks", ticks, 0, SKL_MOST_TICKS_PER_STEP));
    SKL_TRY(skl_check_range(&world->error, "fraction", fraction, 0, 1));
    SKL_TRY(open_step(world));
    double share = 1.0 / skl_max_u32(ticks, 1);
    world->fraction = fraction;
    return close_step(world, (step){ticks, share, share, true});
}

skirl_result skirl_world_shift_origin(skirl_world *world, skirl_vec3 origin) {
    SKL_ENTER(world);
    SKL_TRY(skl_check_vec3(&world->error, "origin", origin));
    skl_point shift = skl_point_in(&world->space, origin);
    world->origin = skl_point_sum(world->origin, shift);
    skl_colliders_shift_origin(world->colliders, shift);
    skl_effects_shift_origin(world->effects, shift);
    skl_fluids_shift_origin(world->fluids, shift);
    skl_bodies_shift_origin(world->bodies, shift);
    return SKIRL_OK;
}

skirl_result skirl_world_set_gravity(skirl_world *world, skirl_vec3 gravity) {
    SKL_ENTER(world);
    SKL_TRY(skl_check_vec3(&world->error, "gravity", gravity));
    world->gravity = gravity;
    return SKIRL_OK;
}
