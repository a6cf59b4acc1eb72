#include "stage/pass.h"

bool skl_stage_check(skirl_stage *stage, skirl_result result) {
    if (stage->failure == SKIRL_OK) {
        stage->failure = result;
    }
    return stage->failure == SKIRL_OK;
}

/* A variant is compiled when a scene first needs it; after that the device remembers it. */
static const skl_program *find_program(skirl_stage *stage, const skl_pass *pass,
                                       skl_binding *bindings) {
    skl_program_desc desc = pass->program;
    for (uint32_t i = 0; i < SKL_MAX_SLOTS; i++) {
        desc.slots[i] = pass->inputs[i].slot;
        bindings[i] = pass->inputs[i].binding;
    }
    const skl_program *program = NULL;
    if (stage->failure == SKIRL_OK) {
        stage->failure = skl_gpu_program(stage->gpu, &desc, &program);
    }
    return stage->failure == SKIRL_OK ? program : NULL;
}

void skl_stage_compute(skirl_stage *stage, const skl_pass *pass, uint32_t width, uint32_t height) {
    skl_binding bindings[SKL_MAX_SLOTS];
    const skl_program *program = find_program(stage, pass, bindings);
    if (program) {
        skl_gpu_dispatch(stage->gpu, program, bindings, skl_divide_up(width, SKL_STAGE_GROUP),
                         skl_divide_up(height, SKL_STAGE_GROUP));
    }
}

void skl_stage_draw(skirl_stage *stage, WGPURenderPassEncoder encoder, const skl_pass *pass,
                    uint32_t vertices, uint32_t instances) {
    skl_binding bindings[SKL_MAX_SLOTS];
    const skl_program *program = find_program(stage, pass, bindings);
    if (program) {
        skl_gpu_draw(stage->gpu, encoder, program, bindings, vertices, instances);
    }
}

void skl_stage_draw_indirect(skirl_stage *stage, WGPURenderPassEncoder encoder,
                             const skl_pass *pass, WGPUBuffer arguments, uint64_t offset) {
    skl_binding bindings[SKL_MAX_SLOTS];
    const skl_program *program = find_program(stage, pass, bindings);
    if (program) {
        skl_gpu_draw_indirect(stage->gpu, encoder, program, bindings, arguments, offset);
    }
}

void skl_pass_set(skl_pass *pass, const char *constant, double value) {
    skl_constant *unused = pass->program.constants;
    while (unused->name) {
        unused++;
    }
    *unused = (skl_constant){constant, value};
}

void skl_stage_add_gbuffer(const skl_shot *shot, skl_pass *pass) {
    pass->inputs[0] = SKL_UNIFORM(shot->view);
    pass->inputs[1] = SKL_TEXELS(shot->albedo);
    pass->inputs[2] = SKL_TEXELS(shot->normal);
    pass->inputs[3] = SKL_TEXELS(shot->glow);
    pass->inputs[4] = SKL_TEXELS(shot->depth);
}

skl_texture skl_shot_image(skirl_stage *stage, const skl_shot *shot, const char *label,
                           WGPUTextureFormat format, uint32_t shrink) {
    skl_texture_desc desc = {label, skl_divide_up(shot->eye.width, shrink),
                             skl_divide_up(shot->eye.height, shrink), format, SKL_COMPUTED};
    return skl_stage_texture(stage, shot, &desc, NULL);
}

WGPURenderPassEncoder skl_stage_begin_render(skirl_stage *stage, const char *label,
                                             skl_attachments attachments) {
    if (stage->failure != SKIRL_OK) {
        return NULL;
    }
    bool clears = attachments.access == SKL_ACCESS_CLEAR;
    WGPULoadOp load =
        clears || attachments.access == SKL_ACCESS_KEEP_DEPTH ? WGPULoadOp_Clear : WGPULoadOp_Load;
    WGPURenderPassDepthStencilAttachment depth = {
        .view = attachments.depth ? attachments.depth->view : NULL};
    if (attachments.access == SKL_ACCESS_READ_DEPTH) {
        depth.depthReadOnly = true;
    } else {
        clears |= attachments.access == SKL_ACCESS_KEEP_COLORS;
        depth.depthLoadOp = clears ? WGPULoadOp_Clear : WGPULoadOp_Load;
        depth.depthStoreOp = WGPUStoreOp_Store;
    }
    WGPURenderPassColorAttachment colors[SKL_MAX_TARGETS];
    WGPURenderPassDescriptor desc = {.colorAttachments = colors,
                                     .depthStencilAttachment = depth.view ? &depth : NULL};
    for (uint32_t i = 0; i < SKL_MAX_TARGETS && attachments.colors[i]; i++) {
        colors[desc.colorAttachmentCount++] =
            (WGPURenderPassColorAttachment){.view = attachments.colors[i]->view,
                                            .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
                                            .loadOp = load,
                                            .storeOp = WGPUStoreOp_Store};
    }
    return skl_gpu_begin_render(stage->gpu, label, &desc);
}
