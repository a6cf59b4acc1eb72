#include "fields/spawns.h"

#include "base/error.h"
#include "gpu/record.h"

skirl_result skl_spawn_buffer_create(skl_gpu *gpu, uint64_t bytes, void **buffer) {
    WGPUBuffer made = NULL;
    SKL_TRY(skl_gpu_buffer(gpu, "the spawn queue", bytes, WGPUBufferUsage_Storage, &made));
    *buffer = made;
    return SKIRL_OK;
}

void skl_spawn_buffer_release(void *buffer) {
    wgpuBufferRelease(buffer);
}
