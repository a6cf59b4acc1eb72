#include "bodies/reports/export.h"

#include "bodies/reports/reports.h"
#include "gpu/record.h"

#include "bodies/reports/export.wgsl.h"

skirl_result skl_bodies_export_compile(skl_gpu *gpu, const skl_program **program) {
    skl_program_desc desc = {.label = "shared buffer",
                             .source = skl_bodies_reports_export_wgsl,
                             .slots = {{SKL_SLOT_UNIFORM},
                                       {SKL_SLOT_TABLE},
                                       {SKL_SLOT_READ},
                                       {SKL_SLOT_READ},
                                       {SKL_SLOT_WRITE}}};
    return skl_gpu_program(gpu, &desc, program);
}

/* The places are smaller than what they are made from, so the CPU sends them ready made. */
static void upload(skl_bodies *bodies, const skl_export *to, skl_gpu *gpu, WGPUBuffer buffer) {
    size_t bytes = to->count * sizeof(skirl_shared_particle);
    skl_binding room;
    skirl_shared_particle *places = skl_gpu_reserve(gpu, bytes, &room);
    if (places) {
        skl_bodies_export_array(bodies, to, places);
        skl_gpu_copy(gpu, room, buffer, to->first * sizeof *places, bytes);
    }
}

static void dispatch(skl_bodies *bodies, const skl_export *to, skl_gpu *gpu,
                     const skl_program *program, WGPUBuffer buffer) {
    const skl_body_reports *reports = bodies->reports;
    skl_body_export job = skl_body_export_of(to, bodies->anchor, reports->last_step.fraction);
    job.range_count = skl_bodies_list_ranges(bodies);
    skl_stock_flush(&bodies->stock);
    skl_binding bindings[] = {
        skl_gpu_upload(gpu, &job, sizeof job),
        skl_gpu_upload(gpu, reports->ranges, job.range_count * sizeof *reports->ranges),
        {bodies->stock.buffers[SKL_SHOWN].buffer},
        {bodies->stock.buffers[SKL_RESTS].buffer},
        {buffer}};
    uint32_t groups = skl_divide_up(to->count, SKL_GROUP);
    skl_gpu_dispatch(gpu, program, bindings, skl_min_u32(groups, skl_gpu_max_groups(gpu)), 1);
}

void skl_bodies_export_buffer(skl_bodies *bodies, const skl_export *to, skl_gpu *gpu,
                              const skl_program *program, WGPUBuffer buffer) {
    if (to->count > 0 && bodies->stock.gpu) {
        dispatch(bodies, to, gpu, program, buffer);
    } else if (to->count > 0) {
        upload(bodies, to, gpu, buffer);
    }
}
