/* Skirl's stage in a window: its picture goes to a texture of the host's. */
#ifndef SKIRL_STAGE_WEBGPU_H
#define SKIRL_STAGE_WEBGPU_H

#include "skirl/stage.h"
#include "skirl/webgpu.h"

/* Renders and submits, and does not wait. The picture is stretched over all of `target`, which has
 * one sample and RenderAttachment usage. `format` is RGBA8Unorm or BGRA8Unorm, Srgb or not. */
SKIRL_API skirl_result skirl_stage_draw(skirl_stage *stage, WGPUTextureView target,
                                        WGPUTextureFormat format);

#endif
