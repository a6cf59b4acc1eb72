/* The baseline of a step: copying its bytes. */
#include "bench.h"
#include "command/messages.h"
#include "copy.wgsl.h"
#include "host.h"
#include "timing.h"

#include <inttypes.h>

#define GROUP_BYTES (256 * 16)
#define GROUPS_IN_A_ROW 256

typedef struct copy_work {
    WGPUDevice device;
    WGPUComputePipeline pipeline;
    WGPUBindGroup group;
    uint32_t rows;
} copy_work;

static bool copy_once(void *context) {
    const copy_work *copy = context;
    WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(copy->device, NULL);
    WGPUComputePassEncoder pass = wgpuCommandEncoderBeginComputePass(encoder, NULL);
    wgpuComputePassEncoderSetPipeline(pass, copy->pipeline);
    wgpuComputePassEncoderSetBindGroup(pass, 0, copy->group, 0, NULL);
    wgpuComputePassEncoderDispatchWorkgroups(pass, GROUPS_IN_A_ROW, copy->rows, 1);
    wgpuComputePassEncoderEnd(pass);
    wgpuComputePassEncoderRelease(pass);
    submit_encoder(copy->device, encoder);
    return true;
}

bool measure_copy(const bench_settings *settings, uint64_t bytes, double *milliseconds) {
    if (bytes > settings->adapter.max_buffer_bytes) {
        return fail("the copy needs a buffer of %" PRIu64 " bytes; the device's limit is %" PRIu64,
                    bytes, settings->adapter.max_buffer_bytes);
    }
    const uint64_t row_bytes = GROUP_BYTES * GROUPS_IN_A_ROW;
    WGPUDevice device = skirl_device_webgpu(settings->device);
    WGPUShaderModule module = compile_shader(device, skl_copy_wgsl);
    WGPUComputePipelineDescriptor pipeline = {
        .compute = {.module = module, .entryPoint = {"main", WGPU_STRLEN}},
    };
    WGPUBufferDescriptor buffer = {.usage = WGPUBufferUsage_Storage, .size = bytes};
    WGPUBuffer source = wgpuDeviceCreateBuffer(device, &buffer);
    WGPUBuffer destination = wgpuDeviceCreateBuffer(device, &buffer);
    copy_work copy = {
        .device = device,
        .pipeline = wgpuDeviceCreateComputePipeline(device, &pipeline),
        .rows = (uint32_t)((bytes + row_bytes - 1) / row_bytes),
    };
    WGPUBindGroupLayout layout = wgpuComputePipelineGetBindGroupLayout(copy.pipeline, 0);
    copy.group = bind_buffers(device, layout, source, destination);

    bool is_ok = time_to_idle(&(timed_work){copy_once, &copy, device}, milliseconds);
    wgpuBindGroupRelease(copy.group);
    wgpuComputePipelineRelease(copy.pipeline);
    wgpuBufferRelease(destination);
    wgpuBufferRelease(source);
    wgpuShaderModuleRelease(module);
    return is_ok;
}
