/* The bodies' ranges of the shared buffer. Their indices and places count from the first of them.
 */
#ifndef SKL_BODIES_EXPORT_H
#define SKL_BODIES_EXPORT_H

#include "bodies/bodies.h"
#include "bodies/reports/export_shared.h"
#include "fields/export.h"

struct skl_program;

uint32_t skl_bodies_shared_count(const skl_bodies *bodies);

/* False past the last. */
bool skl_bodies_get_range(skl_bodies *bodies, uint32_t index, skirl_shared_range *range);

/* Brings the list of ranges up to date, and returns its length. */
uint32_t skl_bodies_list_ranges(skl_bodies *bodies);

/* `to` has the host's own origin, and this has the solver's. */
skl_body_export skl_body_export_of(const skl_export *to, skl_point anchor, float fraction);

/* On the GPU it gives the last capture, and empty places for bodies that are newer. */
void skl_bodies_export_array(skl_bodies *bodies, const skl_export *to,
                             skirl_shared_particle *places);

/* export_gpu.c */
skirl_result skl_bodies_export_compile(skl_gpu *gpu, const struct skl_program **program);

/* From either back end, into the whole WGPUBuffer. `gpu` is open. */
void skl_bodies_export_buffer(skl_bodies *bodies, const skl_export *to, skl_gpu *gpu,
                              const struct skl_program *program, struct WGPUBufferImpl *buffer);

#endif
