/* The bodies' motion, for a live picture. */
#include "stage/figures/figures.h"

#include "stage/figures/travel_shared.h"
#include "world/world.h"

#include "bodies/state.h"

#include "stage/figures/mark.wgsl.h"

#define TRAVEL_FORMAT WGPUTextureFormat_RGBA32Float

void skl_stage_follow_bodies(skirl_stage *stage) {
    struct skl_cast *cast = stage->cast;
    const skirl_world *world = stage->world;
    const skl_bodies *bodies = world->bodies;
    cast->travels = stage->white;
    if (stage->quality != SKIRL_STAGE_LIVE ||
        !(cast->has_bodies[SKL_SOLID] || cast->has_bodies[SKL_CLEAR])) {
        return;
    }
    uint32_t forms = skl_world_figures(world)->forms;
    skl_stage_travels frame = {
        .particles = forms & ~SKL_RIGID_FORMS ? bodies->stock.lengths[SKL_SHOWN] : 0,
        .pieces = forms & SKL_RIGID_FORMS ? bodies->stock.lengths[SKL_POSES] : 0,
        .fraction = world->fraction,
        .ticks = stage->elapsed * world->tick_rate,
        .has_marks = stage->elapsed > 0 && cast->marked_version == bodies->version};
    cast->marked_version = bodies->version;

    uint32_t rows = skl_divide_up(frame.particles, SKL_TRAVELS_IN_A_ROW) +
                    skl_divide_up(frame.pieces, SKL_TRAVELS_IN_A_ROW);
    skl_texture_desc desc = {"bodies' travel", 2 * SKL_TRAVELS_IN_A_ROW, rows, TRAVEL_FORMAT,
                             SKL_COMPUTED};
    cast->travels = skl_stage_texture(stage, cast, &desc, NULL);
    WGPUBuffer marks = skl_stage_buffer(stage, cast, "bodies' marks",
                                        sizeof(skl_stage_mark[SKL_TRAVELS_IN_A_ROW]) * rows, NULL);
    skl_binding state[SKL_FIGURE_SLOTS];
    skl_figures_bind(world, state);
    skl_pass pass = {{"stage motion", skl_stage_figures_mark_wgsl},
                     {SKL_UNIFORM(skl_gpu_upload(stage->gpu, &frame, sizeof frame)),
                      SKL_BUFFER(SKL_SLOT_WRITE, marks), SKL_IMAGE(TRAVEL_FORMAT, cast->travels),
                      [SKL_FIGURE_SHOWN] = {{SKL_SLOT_TABLE}, state[SKL_FIGURE_SHOWN]},
                      [SKL_FIGURE_POSES] = {{SKL_SLOT_TABLE}, state[SKL_FIGURE_POSES]}}};
    uint32_t owners = skl_max_u32(frame.particles, frame.pieces);
    skl_stage_compute(stage, &pass, skl_min_u32(owners, SKL_TRAVELS_IN_A_ROW), rows);
}
