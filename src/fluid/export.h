/* A fluid's range of the shared buffer. */
#ifndef SKL_FLUID_EXPORT_H
#define SKL_FLUID_EXPORT_H

#include "fields/export.h"
#include "fluid/export_shared.h"
#include "fluid/outline.h"
#include "gpu/gpu.h"

struct skl_program;

skl_fluid_export skl_fluid_export_of(const skl_fluid_outline *fluid, const skl_export *to);

/* Of a fluid that the CPU simulates. `particles` is the whole array. */
void skl_fluid_export_array(const skl_fluid_outline *fluid, const skl_export *to,
                            skirl_shared_particle *particles);

/* export_gpu.c */
skirl_result skl_fluid_export_compile(skl_gpu *gpu, const struct skl_program **program);

/* From either back end, into a WGPUBuffer. `gpu` is open. */
void skl_fluid_export_buffer(skl_fluid_outline *fluid, const skl_export *to, skl_gpu *gpu,
                             const struct skl_program *program, struct WGPUBufferImpl *buffer);

#endif
