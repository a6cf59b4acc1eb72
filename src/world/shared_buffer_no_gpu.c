/* A CPU-only core fills arrays, and has no buffer. */
#include "world/world.h"

void skl_shared_buffer_release(skirl_world *world) {
    (void)world;
}

skirl_result skl_shared_buffer_restart(skirl_world *world) {
    (void)world;
    return SKIRL_OK;
}

skirl_result skirl_shared_reserve(skirl_world *world, uint32_t capacity) {
    SKL_ENTER(world);
    return capacity > 0 ? skl_world_need_device(world) : SKIRL_OK;
}

skirl_result skirl_shared_fill_buffer(skirl_world *world) {
    return skl_world_need_device(world);
}
