/* Commands: dispatches, draws and copies. */
#include "base/error.h"
#include "gpu/frame.h"
#include "gpu/programs.h"

void skl_gpu_end_compute(skl_gpu *gpu) {
    if (gpu->compute_pass) {
        wgpuComputePassEncoderEnd(gpu->compute_pass);
        wgpuComputePassEncoderRelease(gpu->compute_pass);
        gpu->compute_pass = NULL;
        gpu->compute_program = NULL;
    }
}

WGPUCommandEncoder skl_gpu_encoder(skl_gpu *gpu) {
    skl_gpu_end_compute(gpu);
    if (!gpu->encoder && skl_gpu_can_record(gpu)) {
        WGPUCommandEncoderDescriptor descriptor = {.label = skl_string_view("skirl")};
        gpu->encoder = wgpuDeviceCreateCommandEncoder(gpu->device->handle, &descriptor);
    }
    return skl_gpu_can_record(gpu) ? gpu->encoder : NULL;
}

static bool find_bind_group(skl_gpu *gpu, const skl_program *program, const skl_binding *bindings,
                            skl_bound *bound) {
    return skl_gpu_can_record(gpu) &&
           skl_gpu_succeeds(gpu, skl_bind_groups_find(gpu, program, bindings, bound));
}

static bool begin_compute(skl_gpu *gpu, const char *label) {
    WGPUCommandEncoder encoder = skl_gpu_encoder(gpu);
    if (!encoder) {
        return false;
    }
    uint32_t query = 0;
    WGPUQuerySet queries = skl_timers_add_pass(gpu, label, &query);
    WGPUComputePassTimestampWrites timestamps = {queries, query, query + 1};
    WGPUComputePassDescriptor descriptor = {
        .label = skl_string_view(label),
        .timestampWrites = queries ? &timestamps : NULL,
    };
    gpu->compute_pass = wgpuCommandEncoderBeginComputePass(encoder, &descriptor);
    return true;
}

static bool prepare_dispatch(skl_gpu *gpu, const skl_program *program,
                             const skl_binding *bindings) {
    skl_bound bound;
    if (!find_bind_group(gpu, program, bindings, &bound)) {
        return false;
    }
    if (program != gpu->compute_program) {
        bool shares_pass = gpu->compute_pass && !gpu->timers;
        if (!shares_pass && !begin_compute(gpu, program->desc.label)) {
            return false;
        }
        wgpuComputePassEncoderSetPipeline(gpu->compute_pass, program->compute);
        gpu->compute_program = program;
    }
    wgpuComputePassEncoderSetBindGroup(gpu->compute_pass, 0, bound.group, bound.offset_count,
                                       bound.offsets);
    gpu->counts.dispatches++;
    return true;
}

void skl_gpu_dispatch(skl_gpu *gpu, const skl_program *program, const skl_binding *bindings,
                      uint32_t x, uint32_t y) {
    if (x == 0 || y == 0) {
        return;
    }
    uint32_t most = skl_gpu_max_groups(gpu);
    if (x > most || y > most) {
        skl_gpu_succeeds(gpu,
                         SKL_FAIL(gpu->error, SKIRL_ERROR_LIMIT,
                                  "%s needs %u x %u workgroups; the device's limit is %u a side",
                                  program->desc.label, x, y, most));
    } else if (prepare_dispatch(gpu, program, bindings)) {
        wgpuComputePassEncoderDispatchWorkgroups(gpu->compute_pass, x, y, 1);
    }
}

void skl_gpu_clear(skl_gpu *gpu, WGPUBuffer buffer, uint64_t offset, uint64_t bytes) {
    WGPUCommandEncoder encoder = bytes > 0 ? skl_gpu_encoder(gpu) : NULL;
    if (encoder) {
        wgpuCommandEncoderClearBuffer(encoder, buffer, offset, bytes);
    }
}

void skl_gpu_copy(skl_gpu *gpu, skl_binding from, WGPUBuffer to, uint64_t offset, uint64_t bytes) {
    WGPUCommandEncoder encoder = bytes > 0 ? skl_gpu_encoder(gpu) : NULL;
    if (encoder) {
        wgpuCommandEncoderCopyBufferToBuffer(encoder, from.buffer, from.offset, to, offset, bytes);
    }
}

WGPURenderPassEncoder skl_gpu_begin_render(skl_gpu *gpu, const char *label,
                                           const WGPURenderPassDescriptor *desc) {
    WGPUCommandEncoder encoder = skl_gpu_encoder(gpu);
    if (!encoder) {
        return NULL;
    }
    uint32_t query = 0;
    WGPUQuerySet queries = skl_timers_add_pass(gpu, label, &query);
    WGPURenderPassTimestampWrites timestamps = {queries, query, query + 1};
    WGPURenderPassDescriptor descriptor = *desc;
    descriptor.label = skl_string_view(label);
    descriptor.timestampWrites = queries ? &timestamps : NULL;
    return wgpuCommandEncoderBeginRenderPass(encoder, &descriptor);
}

void skl_gpu_end_render(skl_gpu *gpu, WGPURenderPassEncoder pass) {
    (void)gpu;
    if (pass) {
        wgpuRenderPassEncoderEnd(pass);
        wgpuRenderPassEncoderRelease(pass);
    }
}

static bool prepare_draw(skl_gpu *gpu, WGPURenderPassEncoder pass, const skl_program *program,
                         const skl_binding *bindings) {
    skl_bound bound;
    if (!pass || !find_bind_group(gpu, program, bindings, &bound)) {
        return false;
    }
    wgpuRenderPassEncoderSetPipeline(pass, program->render);
    wgpuRenderPassEncoderSetBindGroup(pass, 0, bound.group, bound.offset_count, bound.offsets);
    gpu->counts.draw_calls++;
    return true;
}

void skl_gpu_draw(skl_gpu *gpu, WGPURenderPassEncoder pass, const skl_program *program,
                  const skl_binding *bindings, uint32_t vertices, uint32_t instances) {
    if (vertices > 0 && instances > 0 && prepare_draw(gpu, pass, program, bindings)) {
        wgpuRenderPassEncoderDraw(pass, vertices, instances, 0, 0);
    }
}

void skl_gpu_draw_indirect(skl_gpu *gpu, WGPURenderPassEncoder pass, const skl_program *program,
                           const skl_binding *bindings, WGPUBuffer arguments, uint64_t offset) {
    if (prepare_draw(gpu, pass, program, bindings)) {
        wgpuRenderPassEncoderDrawIndirect(pass, arguments, offset);
    }
}
