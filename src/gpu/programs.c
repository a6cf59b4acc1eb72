#include "gpu/programs.h"

#include "base/alloc.h"
#include "base/error.h"
#include "base/random.h"
#include "gpu/frame.h"

#include <string.h>

#define TEXTURE_2D(type, is_multisampled)                                                          \
    {                                                                                              \
        .sampleType = WGPUTextureSampleType_##type, .viewDimension = WGPUTextureViewDimension_2D,  \
        .multisampled = (is_multisampled)                                                          \
    }

static const WGPUBindGroupLayoutEntry slot_layouts[] = {
    [SKL_SLOT_UNIFORM] = {.buffer.type = WGPUBufferBindingType_Uniform},
    [SKL_SLOT_TABLE] = {.buffer.type = WGPUBufferBindingType_ReadOnlyStorage},
    [SKL_SLOT_READ] = {.buffer.type = WGPUBufferBindingType_ReadOnlyStorage},
    [SKL_SLOT_WRITE] = {.buffer.type = WGPUBufferBindingType_Storage},
    [SKL_SLOT_TEXTURE] = {.texture = TEXTURE_2D(Float, false)},
    [SKL_SLOT_TEXELS] = {.texture = TEXTURE_2D(UnfilterableFloat, false)},
    [SKL_SLOT_TEXELS_MULTISAMPLED] = {.texture = TEXTURE_2D(UnfilterableFloat, true)},
    [SKL_SLOT_TEXELS_UINT] = {.texture = TEXTURE_2D(Uint, false)},
    [SKL_SLOT_IMAGE] = {.storageTexture = {.access = WGPUStorageTextureAccess_WriteOnly,
                                           .viewDimension = WGPUTextureViewDimension_2D}},
    [SKL_SLOT_VOLUME] = {.texture = {.sampleType = WGPUTextureSampleType_Float,
                                     .viewDimension = WGPUTextureViewDimension_3D}},
    [SKL_SLOT_VOLUME_IMAGE] = {.storageTexture = {.access = WGPUStorageTextureAccess_WriteOnly,
                                                  .viewDimension = WGPUTextureViewDimension_3D}},
    [SKL_SLOT_LAYERS] = {.texture = {.sampleType = WGPUTextureSampleType_Float,
                                     .viewDimension = WGPUTextureViewDimension_2DArray}},
    [SKL_SLOT_DEPTHS] = {.texture = TEXTURE_2D(Depth, false)},
    [SKL_SLOT_COMPARISON] = {.sampler.type = WGPUSamplerBindingType_Comparison},
    [SKL_SLOT_SAMPLER] = {.sampler.type = WGPUSamplerBindingType_Filtering},
};

#define BLEND(destination)                                                                         \
    { WGPUBlendOperation_Add, WGPUBlendFactor_One, WGPUBlendFactor_##destination }

static const WGPUBlendState blend_states[] = {
    [SKL_BLEND_OVER] = {BLEND(OneMinusSrcAlpha), BLEND(OneMinusSrcAlpha)},
    [SKL_BLEND_ADD] = {BLEND(One), BLEND(One)},
};

/* What the stages of one pipeline share while it is made. */
typedef struct pipeline_parts {
    WGPUShaderModule module;
    WGPUPipelineLayout layout;
    WGPUConstantEntry constants[SKL_MAX_CONSTANTS];
    size_t constant_count;
} pipeline_parts;

static bool renders(const skl_program_desc *desc) {
    return desc->targets[0] || desc->depth_format;
}

static WGPUShaderStage slot_visibility(const skl_program_desc *desc, skl_slot slot) {
    if (!renders(desc)) {
        return WGPUShaderStage_Compute;
    }
    bool writes = slot.kind == SKL_SLOT_WRITE || slot.kind == SKL_SLOT_IMAGE;
    return (slot.stages == SKL_VERTEX_STAGE ? 0 : WGPUShaderStage_Fragment) |
           (writes || slot.stages == SKL_FRAGMENT_STAGE ? 0 : WGPUShaderStage_Vertex);
}

static void make_layout(WGPUDevice device, skl_program *program) {
    const skl_program_desc *desc = &program->desc;
    WGPUBindGroupLayoutEntry entries[SKL_MAX_SLOTS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < SKL_MAX_SLOTS; i++) {
        skl_slot slot = desc->slots[i];
        if (slot.kind == SKL_SLOT_NONE) {
            continue;
        }
        entries[count] = slot_layouts[slot.kind];
        entries[count].binding = i;
        entries[count].visibility = slot_visibility(desc, slot);
        entries[count].buffer.hasDynamicOffset = skl_slot_is_dynamic(slot);
        entries[count].storageTexture.format = slot.format;
        program->used_slots[count++] = (uint8_t)i;
    }
    WGPUBindGroupLayoutDescriptor descriptor = {
        .label = skl_string_view(desc->label),
        .entryCount = count,
        .entries = entries,
    };
    program->slot_count = count;
    program->layout = wgpuDeviceCreateBindGroupLayout(device, &descriptor);
}

static pipeline_parts make_parts(WGPUDevice device, const skl_program *program) {
    const skl_program_desc *desc = &program->desc;
    WGPUShaderSourceWGSL source = {
        .chain.sType = WGPUSType_ShaderSourceWGSL,
        .code = skl_string_view((const char *)desc->source),
    };
    WGPUShaderModuleDescriptor module = {
        .nextInChain = &source.chain,
        .label = skl_string_view(desc->label),
    };
    WGPUPipelineLayoutDescriptor layout = {
        .label = module.label,
        .bindGroupLayoutCount = 1,
        .bindGroupLayouts = &program->layout,
    };
    pipeline_parts parts = {.module = wgpuDeviceCreateShaderModule(device, &module)};
    parts.layout = wgpuDeviceCreatePipelineLayout(device, &layout);
    for (size_t i = 0; i < SKL_MAX_CONSTANTS && desc->constants[i].name; i++) {
        parts.constants[parts.constant_count++] = (WGPUConstantEntry){
            .key = skl_string_view(desc->constants[i].name),
            .value = desc->constants[i].value,
        };
    }
    return parts;
}

static WGPUComputePipeline make_compute(WGPUDevice device, const skl_program_desc *desc,
                                        const pipeline_parts *parts) {
    WGPUComputePipelineDescriptor descriptor = {
        .label = skl_string_view(desc->label),
        .layout = parts->layout,
        .compute = {.module = parts->module,
                    .entryPoint = skl_string_view("main"),
                    .constantCount = parts->constant_count,
                    .constants = parts->constants},
    };
    return wgpuDeviceCreateComputePipeline(device, &descriptor);
}

static WGPUDepthStencilState depth_state(const skl_program_desc *desc) {
    WGPUStencilFaceState untouched = {WGPUCompareFunction_Always, WGPUStencilOperation_Keep,
                                      WGPUStencilOperation_Keep, WGPUStencilOperation_Keep};
    return (WGPUDepthStencilState){
        .format = desc->depth_format,
        .depthWriteEnabled = desc->writes_depth ? WGPUOptionalBool_True : WGPUOptionalBool_False,
        .depthCompare = desc->depth_compare ? desc->depth_compare : WGPUCompareFunction_Always,
        .stencilFront = untouched,
        .stencilBack = untouched,
    };
}

static size_t list_targets(const skl_program_desc *desc, WGPUColorTargetState *targets) {
    size_t count = 0;
    for (; count < SKL_MAX_TARGETS && desc->targets[count]; count++) {
        targets[count] = (WGPUColorTargetState){
            .format = desc->targets[count],
            .blend = desc->blending == SKL_BLEND_NONE ? NULL : &blend_states[desc->blending],
            .writeMask = WGPUColorWriteMask_All,
        };
    }
    return count;
}

static WGPURenderPipeline make_render(WGPUDevice device, const skl_program_desc *desc,
                                      const pipeline_parts *parts) {
    WGPUColorTargetState targets[SKL_MAX_TARGETS];
    WGPUFragmentState fragment = {
        .module = parts->module,
        .entryPoint = skl_string_view("fragment"),
        .constantCount = parts->constant_count,
        .constants = parts->constants,
        .targetCount = list_targets(desc, targets),
        .targets = targets,
    };
    WGPUDepthStencilState depth = depth_state(desc);
    WGPURenderPipelineDescriptor descriptor = {
        .label = skl_string_view(desc->label),
        .layout = parts->layout,
        .vertex = {.module = parts->module,
                   .entryPoint = skl_string_view("vertex"),
                   .constantCount = parts->constant_count,
                   .constants = parts->constants},
        .primitive.topology = desc->topology ? desc->topology : WGPUPrimitiveTopology_TriangleList,
        .primitive.frontFace = WGPUFrontFace_CCW,
        .primitive.cullMode = desc->cull ? desc->cull : WGPUCullMode_None,
        .depthStencil = desc->depth_format ? &depth : NULL,
        .multisample = {.count = desc->samples ? desc->samples : 1, .mask = UINT32_MAX},
        .fragment = fragment.targetCount > 0 || desc->discards ? &fragment : NULL,
    };
    return wgpuDeviceCreateRenderPipeline(device, &descriptor);
}

static skirl_result compile(skirl_device *device, skl_program *program, skirl_error *error) {
    skl_device_begin_catching(device);
    make_layout(device->handle, program);
    pipeline_parts parts = make_parts(device->handle, program);
    if (renders(&program->desc)) {
        program->render = make_render(device->handle, &program->desc, &parts);
    } else {
        program->compute = make_compute(device->handle, &program->desc, &parts);
    }
    wgpuPipelineLayoutRelease(parts.layout);
    wgpuShaderModuleRelease(parts.module);
    return skl_device_end_catching(device, program->desc.label, error);
}

static void release_program(skirl_device *device, skl_program *program) {
    if (program->render) {
        wgpuRenderPipelineRelease(program->render);
    }
    if (program->compute) {
        wgpuComputePipelineRelease(program->compute);
    }
    wgpuBindGroupLayoutRelease(program->layout);
    skl_free(&device->allocator, program);
}

static bool same_constants(const skl_constant *a, const skl_constant *b) {
    for (size_t i = 0; i < SKL_MAX_CONSTANTS; i++) {
        if (!a[i].name || !b[i].name) {
            return a[i].name == b[i].name;
        }
        if (a[i].value != b[i].value || strcmp(a[i].name, b[i].name) != 0) {
            return false;
        }
    }
    return true;
}

static bool same_desc(const skl_program_desc *a, const skl_program_desc *b) {
    return a->source == b->source && strcmp(a->label, b->label) == 0 &&
           memcmp(a->slots, b->slots, sizeof a->slots) == 0 &&
           same_constants(a->constants, b->constants) &&
           memcmp(a->targets, b->targets, sizeof a->targets) == 0 && a->blending == b->blending &&
           a->depth_format == b->depth_format && a->depth_compare == b->depth_compare &&
           a->writes_depth == b->writes_depth && a->samples == b->samples &&
           a->topology == b->topology && a->cull == b->cull && a->discards == b->discards;
}

skirl_result skl_gpu_program(skl_gpu *gpu, const skl_program_desc *desc,
                             const skl_program **program) {
    skirl_device *device = gpu->device;
    SKL_TRY(skl_device_check_alive(device, gpu->error));
    /* The stage asks for every program in every frame. */
    skl_program **list =
        &device
             ->programs[skl_hash((uint32_t)(uintptr_t)desc->source) % SKL_COUNT(device->programs)];
    for (const skl_program *known = *list; known; known = known->next) {
        if (same_desc(&known->desc, desc)) {
            *program = known;
            return SKIRL_OK;
        }
    }
    skl_program *made = skl_alloc(&device->allocator, 1, sizeof *made);
    if (!made) {
        return SKL_OUT_OF_MEMORY(gpu->error, desc->label);
    }
    made->desc = *desc;
    skirl_result result = compile(device, made, gpu->error);
    if (result != SKIRL_OK) {
        release_program(device, made);
        return result;
    }
    made->next = *list;
    *list = made;
    *program = made;
    return SKIRL_OK;
}

void skl_programs_release(skirl_device *device) {
    for (size_t i = 0; i < SKL_COUNT(device->programs); i++) {
        while (device->programs[i]) {
            skl_program *program = device->programs[i];
            device->programs[i] = program->next;
            release_program(device, program);
        }
    }
}
