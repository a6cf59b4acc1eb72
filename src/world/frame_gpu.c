/* The two ends of a host's frame. */
#include "gpu/record.h"
#include "world/world.h"

static skirl_result need_device(skirl_world *world) {
    SKL_ENTER(world);
    if (!world->gpu) {
        return SKL_FAIL(&world->error, SKIRL_ERROR_NO_DEVICE,
                        "the world has no device; give it one in skirl_world_desc.device");
    }
    return SKIRL_OK;
}

skirl_result skirl_world_begin_frame(skirl_world *world, WGPUCommandEncoder encoder) {
    SKL_TRY(need_device(world));
    SKL_TRY(SKL_REQUIRE(&world->error, encoder));
    return skl_gpu_begin_frame(world->gpu, encoder);
}

skirl_result skirl_world_submitted(skirl_world *world) {
    SKL_TRY(need_device(world));
    return skl_gpu_submitted(world->gpu);
}
