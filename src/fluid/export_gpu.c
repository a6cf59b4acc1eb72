#include "fluid/export.h"

#include "fluid/drops_gpu.h"

#include "fluid/export.wgsl.h"

skirl_result skl_fluid_export_compile(skl_gpu *gpu, const skl_program **program) {
    skl_program_desc desc = {.label = "shared buffer",
                             .source = skl_fluid_export_wgsl,
                             .slots = {{SKL_SLOT_UNIFORM}, {SKL_SLOT_TABLE}, {SKL_SLOT_WRITE}}};
    return skl_gpu_program(gpu, &desc, program);
}

void skl_fluid_export_buffer(skl_fluid_outline *fluid, const skl_export *to, skl_gpu *gpu,
                             const skl_program *program, WGPUBuffer buffer) {
    skl_fluid_export job = skl_fluid_export_of(fluid, to);
    skl_binding bindings[] = {
        skl_gpu_upload(gpu, &job, sizeof job), skl_fluid_drops(fluid, gpu), {buffer}};
    uint32_t groups = skl_divide_up(to->count, SKL_EXPORT_THREADS);
    skl_gpu_dispatch(gpu, program, bindings, skl_min_u32(groups, skl_gpu_max_groups(gpu)), 1);
}
