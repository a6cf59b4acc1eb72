/* Recording a pass from one description, with each slot beside what fills it. */
#ifndef SKL_STAGE_PASS_H
#define SKL_STAGE_PASS_H

#include "stage/stage.h"

/* A pass's own slots come first. What several share has slots of its own, and a call that fills
 * them: glazing from 12, shadows from 16, lights from 20, materials from 24, land from 28, and
 * shadows again at 31. */
typedef struct skl_input {
    skl_slot slot;
    skl_binding binding;
} skl_input;

#define SKL_UNIFORM(upload) ((skl_input){{SKL_SLOT_UNIFORM}, upload})
#define SKL_BUFFER(kind, whole) ((skl_input){{kind}, {.buffer = (whole)}})
#define SKL_TEXTURE(kind, image) ((skl_input){{kind}, {.texture = (image).view}})
#define SKL_TEXELS(image) SKL_TEXTURE(SKL_SLOT_TEXELS, image)
#define SKL_FILTERED(image) SKL_TEXTURE(SKL_SLOT_TEXTURE, image)
#define SKL_IMAGE(format, image) ((skl_input){{SKL_SLOT_IMAGE, format}, {.texture = (image).view}})
#define SKL_LINEAR(stage)                                                                          \
    ((skl_input){{SKL_SLOT_SAMPLER},                                                               \
                 {.sampler = skl_gpu_sampler((stage)->gpu, WGPUAddressMode_ClampToEdge)}})

typedef struct skl_pass {
    skl_program_desc program; /* Its slots come from the inputs. */
    skl_input inputs[SKL_MAX_SLOTS];
} skl_pass;

/* Keeps the frame's first failure, and says whether all is still well. */
bool skl_stage_check(skirl_stage *stage, skirl_result result);

/* One thread for each of width * height. */
void skl_stage_compute(skirl_stage *stage, const skl_pass *pass, uint32_t width, uint32_t height);

void skl_stage_draw(skirl_stage *stage, WGPURenderPassEncoder encoder, const skl_pass *pass,
                    uint32_t vertices, uint32_t instances);

/* Its four arguments are in a buffer. */
void skl_stage_draw_indirect(skirl_stage *stage, WGPURenderPassEncoder encoder,
                             const skl_pass *pass, WGPUBuffer arguments, uint64_t offset);

void skl_pass_set(skl_pass *pass, const char *constant, double value);

/* Fills slot 0, and those of gbuffer.wgsl. */
void skl_stage_add_gbuffer(const skl_shot *shot, skl_pass *pass);

/* A texture of the shot's for compute passes, so many times smaller than its picture. */
skl_texture skl_shot_image(skirl_stage *stage, const skl_shot *shot, const char *label,
                           WGPUTextureFormat format, uint32_t shrink);

typedef enum skl_access {
    SKL_ACCESS_CLEAR,
    SKL_ACCESS_KEEP,
    SKL_ACCESS_KEEP_COLORS, /* Clears the depth. */
    SKL_ACCESS_KEEP_DEPTH,  /* Clears the colours. */
    SKL_ACCESS_READ_DEPTH   /* Keeps the colours. */
} skl_access;

typedef struct skl_attachments {
    const skl_texture *colors[SKL_MAX_TARGETS];
    const skl_texture *depth;
    skl_access access;
} skl_attachments;

/* NULL after a failure; otherwise end it with skl_gpu_end_render. */
WGPURenderPassEncoder skl_stage_begin_render(skirl_stage *stage, const char *label,
                                             skl_attachments attachments);

#endif
