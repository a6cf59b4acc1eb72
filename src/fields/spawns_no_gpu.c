/* A CPU-only core has no `skl_gpu` to call these with. */
#include "fields/spawns.h"

skirl_result skl_spawn_buffer_create(skl_gpu *gpu, uint64_t bytes, void **buffer) {
    (void)gpu;
    (void)bytes;
    (void)buffer;
    return SKIRL_ERROR_NO_DEVICE;
}

void skl_spawn_buffer_release(void *buffer) {
    (void)buffer;
}
