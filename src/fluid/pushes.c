/* The host's pushes and stirs. */
#include "fluid/state.h"

void skirl_push_init(skirl_push_desc *desc, size_t size) {
    skirl_push_desc defaults = {.radius = 1};
    skl_give_struct(desc, size, &defaults, sizeof defaults);
}

skirl_result skl_fluids_push(skl_fluids *fluids, skirl_fluid handle, const skirl_push_desc *desc,
                             skl_point position) {
    skl_fluid *fluid = NULL;
    SKL_TRY(skl_find_fluid(fluids, handle, &fluid));
    if (fluid->push_count == SKIRL_MAX_PUSHES) {
        return SKL_FAIL(fluids->world.error, SKIRL_ERROR_LIMIT,
                        "at most %d pushes act on a fluid at once", SKIRL_MAX_PUSHES);
    }
    uint32_t ticks = skl_max_u32((uint32_t)(desc->duration * fluids->world.tick_rate + 0.5F), 1);
    skl_push *push = &fluid->pushes[fluid->push_count++];
    *push = (skl_push){*desc, ticks, ticks};
    push->desc.position = skl_point_offset(position, fluid->outline.corner);
    return SKIRL_OK;
}

/* A push that goes on and on cannot add speed for ever: the fluid leaves its ball. */
void skl_feel_pushes(skl_fluid *fluid, float seconds) {
    float longest = skl_length(skl_box_size(fluid->outline.walls));
    float gain = 0;
    float radius = 0;
    for (const skl_push *push = fluid->pushes; push < fluid->pushes + fluid->push_count; push++) {
        const skirl_push_desc *desc = &push->desc;
        float reach = skl_min(desc->radius, longest);
        gain += (skl_length(desc->velocity) + fabsf(desc->outward) +
                 skl_length(desc->spin) * reach / 2) /
                (float)push->ticks;
        radius = skl_max(radius, reach);
    }
    float *stirring = &fluid->drive.stirring;
    float leaving_speed = gain + sqrtf(4 * radius * gain / seconds);
    *stirring = skl_max(*stirring, skl_min(*stirring + gain, leaving_speed));
}

void skl_list_pushes(skl_fluid *fluid) {
    skl_fluid_tick *tick = &fluid->tick;
    uint32_t kept = 0;
    for (skl_push *push = fluid->pushes; push < fluid->pushes + fluid->push_count; push++) {
        const skirl_push_desc *desc = &push->desc;
        float share = 1 / ((float)push->ticks * (float)fluid->pace.substeps * tick->top_speed);
        tick->zones[tick->zone_count++] =
            (skl_fluid_zone){.centre = skl_scale(desc->position, 1 / tick->cell_size),
                             .radius = desc->radius / tick->cell_size,
                             .shove = skl_scale(desc->velocity, share),
                             .outward = desc->outward * share,
                             .spin = skl_scale(desc->spin, share * tick->cell_size)};
        if (--push->ticks_left > 0) {
            fluid->pushes[kept++] = *push;
        }
    }
    fluid->push_count = kept;
    tick->push_end = tick->zone_count;
}
