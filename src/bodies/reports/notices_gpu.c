/* Gathering notices on the GPU, and reacting to them. */
#include "bodies/reports/reports_gpu.h"

#include "bodies/reports/notices.wgsl.h"
#include "bodies/reports/reactions.wgsl.h"

skirl_result skl_journal_create(skl_report_device *device) {
    skl_program_desc desc = {.label = "notices",
                             .source = skl_bodies_reports_notices_wgsl,
                             .slots = {{SKL_SLOT_UNIFORM},
                                       {SKL_SLOT_READ},
                                       {SKL_SLOT_WRITE},
                                       {SKL_SLOT_WRITE},
                                       {SKL_SLOT_WRITE}},
                             .constants = {{"WRITES", 0}}};
    SKL_TRY(skl_gpu_program(device->gpu, &desc, &device->counting));
    desc.constants[0].value = 1;
    SKL_TRY(skl_gpu_program(device->gpu, &desc, &device->gathering));
    return skl_gpu_buffer(device->gpu, "bodies' journal", SKL_JOURNAL_BYTES(SKL_JOURNAL_ENTRIES),
                          WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc |
                              WGPUBufferUsage_CopyDst,
                          &device->journal);
}

void skl_journal_forget_reported(skl_report_device *device) {
    if (device->is_reported && device->reported_frame != skl_gpu_frame_number(device->gpu)) {
        device->is_reported = false;
        device->most_entries = 0;
    }
}

void skl_report_device_gather(const skl_bodies *bodies, skl_harvest harvest) {
    skl_report_device *device = bodies->reports->device;
    if (harvest.notice_end == 0) {
        return;
    }
    skl_journal_forget_reported(device);
    harvest.chunks = skl_min_u32(skl_divide_up(harvest.notice_end, SKL_GROUP),
                                 skl_min_u32(SKL_NOTICE_CHUNKS, skl_gpu_max_groups(device->gpu)));
    harvest.starts_afresh = device->most_entries == 0;
    skl_point anchor = bodies->reports->last_tick.anchor;
    device->anchor = harvest.starts_afresh ? anchor : device->anchor;
    harvest.anchor = skl_point_offset(anchor, device->anchor);
    device->most_entries =
        skl_min_u32(device->most_entries + harvest.notice_end, SKL_JOURNAL_ENTRIES);
    skl_binding bindings[] = {skl_gpu_upload(device->gpu, &harvest, sizeof harvest),
                              skl_array_binding(bodies, SKL_BODIES),
                              skl_array_binding(bodies, SKL_NOTICES),
                              skl_array_binding(bodies, SKL_GATHERED),
                              {device->journal}};
    skl_gpu_dispatch(device->gpu, device->counting, bindings, harvest.chunks, 1);
    skl_gpu_dispatch(device->gpu, device->gathering, bindings, harvest.chunks, 1);
}

skirl_result skl_report_device_compile_reactions(skl_report_device *device) {
    skl_program_desc desc = {.label = "reactions",
                             .source = skl_bodies_reports_reactions_wgsl,
                             .slots = {{SKL_SLOT_TABLE},
                                       {SKL_SLOT_TABLE},
                                       {SKL_SLOT_WRITE},
                                       {SKL_SLOT_READ},
                                       {SKL_SLOT_READ},
                                       {SKL_SLOT_READ},
                                       {SKL_SLOT_READ},
                                       {SKL_SLOT_WRITE}}};
    return skl_gpu_program(device->gpu, &desc, &device->reacting);
}

void skl_report_device_react(const skl_bodies *bodies, const skl_outlet *outlets, uint32_t count,
                             const skl_rule *rules, const skl_spawns *spawns) {
    const skl_report_device *device = bodies->reports->device;
    skl_gpu *gpu = device->gpu;
    /* With no rigid body nothing reads pieces, and another buffer fills their slots. */
    bool has_pieces = bodies->tick.piece_end > 0;
    skl_binding gathered = skl_array_binding(bodies, SKL_GATHERED);
    const skl_rule no_rule = {0};
    size_t rule_bytes = skl_max_u32(outlets->rule_count, 1) * sizeof no_rule;
    skl_binding bindings[] = {{0},
                              skl_gpu_upload(gpu, rules ? rules : &no_rule, rule_bytes),
                              {device->journal},
                              gathered,
                              skl_array_binding(bodies, SKL_BODIES),
                              has_pieces ? skl_array_binding(bodies, SKL_PIECES) : gathered,
                              has_pieces ? skl_array_binding(bodies, SKL_POSES) : gathered,
                              {spawns->buffer}};
    for (uint32_t done = 0, groups = 0; done < count; done += groups) {
        groups = skl_min_u32(count - done, skl_gpu_max_groups(gpu));
        bindings[0] = skl_gpu_upload(gpu, outlets + done, groups * sizeof *outlets);
        skl_gpu_dispatch(gpu, device->reacting, bindings, groups, 1);
    }
}
