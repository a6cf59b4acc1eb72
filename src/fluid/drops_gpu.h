/* A fluid's drops for shaders, the same from either back end. */
#ifndef SKL_FLUID_DROPS_GPU_H
#define SKL_FLUID_DROPS_GPU_H

#include "fluid/outline.h"
#include "gpu/record.h"

/* For a SKL_SLOT_TABLE slot that holds `array<skl_drop>`, in this frame. Only the outline's `most`
 * may be read. Drops that the CPU simulates are uploaded once for all readers. Call it while `gpu`
 * is open. It records nothing, so the host may have a pass open. */
skl_binding skl_fluid_drops(skl_fluid_outline *outline, skl_gpu *gpu);

#endif
