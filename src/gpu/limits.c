/* What Skirl asks of a device. */
#include "base/alloc.h"
#include "base/error.h"
#include "gpu/device.h"
#include "skirl/particles.h"
#include "skirl/webgpu.h"

#define DEFAULT_BUFFER_BYTES (UINT64_C(256) << 20)
#define DEFAULT_BINDING_BYTES (UINT64_C(128) << 20)

/* No buffer takes more than this for each particle: drawing a ribbon needs 96, and a view
 * keeps a quarter more as spare room. */
#define MOST_BYTES_PER_PARTICLE 120

skirl_result skl_check_limits(const WGPULimits *limits, skirl_error *error) {
#define NEED(name, least)                                                                          \
    { #name, limits->name, least }
    const struct {
        const char *name;
        uint32_t value;
        uint32_t least;
    } needs[] = {
        NEED(maxStorageBuffersPerShaderStage, 8),
        NEED(maxDynamicStorageBuffersPerPipelineLayout, 4),
        NEED(maxStorageTexturesPerShaderStage, 4),
        NEED(maxComputeWorkgroupStorageSize, 16384),
        NEED(maxComputeInvocationsPerWorkgroup, 256),
        NEED(maxComputeWorkgroupSizeX, 256),
    };
#undef NEED
    for (size_t i = 0; i < SKL_COUNT(needs); i++) {
        if (needs[i].value < needs[i].least) {
            return SKL_FAIL(error, SKIRL_ERROR_LIMIT,
                            "the device's %s is %u; Skirl needs WebGPU's default, %u",
                            needs[i].name, needs[i].value, needs[i].least);
        }
    }
    return SKIRL_OK;
}

static void raise_limit(uint64_t *limit, uint64_t by_default, uint64_t wanted, uint64_t most) {
    uint64_t now = *limit == WGPU_LIMIT_U64_UNDEFINED ? by_default : *limit;
    uint64_t possible = wanted < most ? wanted : most;
    if (possible > now) {
        *limit = possible;
    }
}

skirl_result skirl_device_raise_limits(WGPUAdapter adapter, uint32_t particles,
                                       WGPULimits *limits) {
    if (!adapter || !limits || particles > SKIRL_MAX_PARTICLES) {
        return SKIRL_ERROR_INVALID;
    }
    WGPULimits most = {0};
    if (wgpuAdapterGetLimits(adapter, &most) != WGPUStatus_Success) {
        return SKIRL_ERROR_DEVICE;
    }
    uint64_t bytes = (uint64_t)particles * MOST_BYTES_PER_PARTICLE;
    raise_limit(&limits->maxBufferSize, DEFAULT_BUFFER_BYTES, bytes, most.maxBufferSize);
    raise_limit(&limits->maxStorageBufferBindingSize, DEFAULT_BINDING_BYTES, bytes,
                most.maxStorageBufferBindingSize);
    return SKIRL_OK;
}
