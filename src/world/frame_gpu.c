/* The two ends of a host's frame. */
#include "gpu/record.h"
#include "world/world.h"

skirl_result skirl_world_begin_frame(skirl_world *world, WGPUCommandEncoder encoder) {
    SKL_TRY(skl_world_need_device(world));
    SKL_TRY(SKL_REQUIRE(&world->error, encoder));
    return skl_gpu_begin_frame(world->gpu, encoder);
}

skirl_result skirl_world_submitted(skirl_world *world) {
    SKL_TRY(skl_world_need_device(world));
    return skl_gpu_submitted(world->gpu);
}
