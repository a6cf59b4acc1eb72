#include "bodies/grabs/grabs.h"

#include "bodies/place.h"

const skl_body_pass *const skl_grab_passes[] = {&skl_close_pass, &skl_pull_pass, NULL};

skirl_result skl_bodies_add_grab(skl_bodies *bodies, const skirl_grab_desc *desc,
                                 skl_point position, skirl_grab *handle) {
    skl_body_item *item = NULL;
    SKL_TRY(desc->body.id ? skl_find_body(bodies, desc->body, SKL_NO_BODY, &item) : SKIRL_OK);
    if (bodies->grabs.count == SKIRL_MAX_GRABS) {
        return SKL_FAIL(bodies->world.error, SKIRL_ERROR_LIMIT, "a world holds at most %d grabs",
                        SKIRL_MAX_GRABS);
    }
    SKL_TRY(skl_stock_fit(&bodies->stock, SKL_HANDS, bodies->grabs.count + 1));
    SKL_TRY(skl_stock_fit(&bodies->stock, SKL_GRASPS, bodies->grabs.count + 1));
    SKL_TRY(skl_compile_passes(bodies, skl_grab_passes));
    skl_grab *grab = skl_handles_add(&bodies->grabs, &handle->id);
    if (!grab) {
        return SKL_OUT_OF_MEMORY(bodies->world.error, "a grab");
    }
    *grab = (skl_grab){*desc, skl_motion_at((skl_pose){position, {0, 0, 0, 1}})};
    skl_stock_set(&bodies->stock, SKL_GRASPS, (skl_span){skl_handle_slot(handle->id), 1}, NULL);
    return SKIRL_OK;
}

static skirl_result find_grab(const skl_bodies *bodies, skirl_grab handle, skl_grab **grab) {
    *grab = skl_handles_find(&bodies->grabs, handle.id);
    return *grab ? SKIRL_OK
                 : SKL_FAIL(bodies->world.error, SKIRL_ERROR_STALE_HANDLE,
                            "the grab is gone, or never was");
}

skirl_result skl_bodies_move_grab(skl_bodies *bodies, skirl_grab handle, skl_point position) {
    skl_grab *grab = NULL;
    SKL_TRY(find_grab(bodies, handle, &grab));
    grab->motion.target.position = position;
    return SKIRL_OK;
}

skirl_result skl_bodies_remove_grab(skl_bodies *bodies, skirl_grab handle) {
    skl_grab *grab = NULL;
    SKL_TRY(find_grab(bodies, handle, &grab));
    skl_handles_remove(&bodies->grabs, skl_handle_slot(handle.id));
    return SKIRL_OK;
}

static skl_hand hand_of(const skl_bodies *bodies, const skl_grab *grab) {
    const skirl_grab_desc *desc = &grab->desc;
    const uint32_t *only = skl_handles_find(&bodies->handles, desc->body.id);
    skl_point from = grab->motion.before.position;
    skirl_vec3 travel = skl_point_offset(grab->motion.now.position, from);
    return (skl_hand){.position = skl_point_offset(from, bodies->anchor),
                      .reach = desc->body.id && !only ? -(float)SKL_MAX_MAGNITUDE : desc->reach,
                      .velocity = skl_scale(travel, bodies->world.tick_rate),
                      .radius = desc->radius,
                      .top_speed = desc->max_speed,
                      .strength = desc->strength,
                      .body = only ? *only : SKL_ANY_BODY};
}

void skl_bodies_tick_grabs(skl_bodies *bodies, const skl_moment *moment) {
    for (uint32_t slot = 0; slot < bodies->grabs.slots; slot++) {
        skl_grab *grab = skl_handles_at(&bodies->grabs, slot);
        if (grab) {
            skl_motion_tick(&grab->motion, moment->share);
            grab->ticks = skl_min_u32(grab->ticks + 1, 2);
            skl_hand hand = hand_of(bodies, grab);
            skl_stock_set(&bodies->stock, SKL_HANDS, (skl_span){slot, 1}, &hand);
        }
    }
}

void skl_close_grabs(skl_bodies *bodies) {
    uint32_t particles = bodies->stock.vacancies[SKL_PER_PARTICLE].end;
    for (uint32_t slot = 0; slot < bodies->grabs.slots; slot++) {
        const skl_grab *grab = skl_handles_at(&bodies->grabs, slot);
        if (grab && grab->ticks == 1) {
            skl_run_job(bodies, &skl_close_pass, &(skl_job){{0, 1}, {slot, particles}});
        }
    }
}

/* They take turns, since two may hold the same particle. */
void skl_pull_grabs(skl_bodies *bodies) {
    for (uint32_t slot = 0; slot < bodies->grabs.slots; slot++) {
        if (skl_handles_at(&bodies->grabs, slot)) {
            skl_run_job(bodies, &skl_pull_pass, &(skl_job){{0, 1}, {slot}});
        }
    }
}

void skl_end_grabs_step(skl_bodies *bodies) {
    for (uint32_t slot = 0; slot < bodies->grabs.slots; slot++) {
        skl_motion_end_step(&((skl_grab *)skl_handles_item(&bodies->grabs, slot))->motion);
    }
}

void skl_shift_grabs(skl_bodies *bodies, skl_point origin) {
    for (uint32_t slot = 0; slot < bodies->grabs.slots; slot++) {
        skl_grab *grab = skl_handles_item(&bodies->grabs, slot);
        skl_motion_shift_origin(&grab->motion, origin);
    }
}
