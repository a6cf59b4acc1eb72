/* Skirl's stage in a window: its picture goes to a texture of the host's. */
#ifndef SKIRL_STAGE_WEBGPU_H
#define SKIRL_STAGE_WEBGPU_H

#include "skirl/stage.h"
#include "skirl/webgpu.h"

/* Renders and submits, and does not wait. `target` has one sample of RGBA8Unorm or BGRA8Unorm, Srgb
 * or not. If it has the stage's size and CopyDst usage, the picture is copied, which is fastest.
 * Otherwise it needs RenderAttachment usage, and the picture is stretched over it. */
SKIRL_API skirl_result skirl_stage_draw(skirl_stage *stage, WGPUTexture target);

#endif
