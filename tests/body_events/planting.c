#include "planting.h"

#include "bodies/state.h"
#include "world/world.h"

#if SKIRL_WEBGPU
#include "gpu/record.h"
#endif

#include <string.h>

plot add_plot(skirl_world *world, skirl_vec3 position, uint32_t notices, uint32_t material) {
    skl_pose pose = {skl_point_in(&world->space, position), SKL_NO_ROTATION};
    skl_blueprint blueprint = skl_bodies_blueprint(world->bodies, SKIRL_BODY_RIGID, pose,
                                                   (skirl_material){.id = material});
    blueprint.body.count[SKL_PER_NOTICE] = notices;
    skirl_result built =
        skl_blueprint_use(&blueprint, (const skl_array_id[]){SKL_NOTICES, SKL_NO_ARRAY});
    skirl_body body = {0};
    assert_ok(world, skl_world_add_body(world, &blueprint, built, &body));
    return (plot){body, blueprint.body.first[SKL_PER_BODY], blueprint.body.first[SKL_PER_NOTICE]};
}

skl_notice notice_of(plot owner, skirl_event_type type, float impulse) {
    return (skl_notice){.happening = type,
                        .impulse = impulse,
                        .normal = {0, 1, 0},
                        .body = owner.slot,
                        .met = SKL_MET_NOTHING};
}

void plant(skirl_world *world, plot owner, const skl_notice *notices, uint32_t count) {
    skl_stock *stock = &world->bodies->stock;
    size_t bytes = count * sizeof *notices;
#if SKIRL_WEBGPU
    if (stock->gpu) {
        assert_ok(world, skl_gpu_open(stock->gpu));
        skl_stock_flush(stock);
        skl_gpu_copy(stock->gpu, skl_gpu_upload(stock->gpu, notices, bytes),
                     stock->buffers[SKL_NOTICES].buffer, owner.first_notice * sizeof *notices,
                     bytes);
        assert_ok(world, skl_gpu_close(stock->gpu));
        return;
    }
#endif
    memcpy(stock->host.notices + owner.first_notice, notices, bytes);
}
