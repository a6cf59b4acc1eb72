/* What the world reads of its bodies for the host. All is in Skirl's own axes and units. */
#ifndef SKL_BODIES_READOUT_H
#define SKL_BODIES_READOUT_H

#include "bodies/bodies.h"
#include "skirl/inspect.h"
#include "skirl/rigid.h"

/* capture.c. As for fluids. */

skirl_result skl_bodies_capture(skl_bodies *bodies);
bool skl_bodies_capture_is_pending(const skl_bodies *bodies);
skirl_result skl_bodies_visit(const skl_bodies *bodies, skirl_body handle, skirl_summary *summary,
                              void (*visit)(const skirl_particle *particle, void *user),
                              void *user);
uint64_t skl_bodies_hash(const skl_bodies *bodies);

/* reports.c */

/* After each step, and before its report: how far through the last tick the drawn moment is. */
void skl_bodies_note_step(skl_bodies *bodies, float fraction);

/* Fills the fields about bodies. */
void skl_bodies_get_stats(const skl_bodies *bodies, skirl_stats *stats);

/* `position` stands for the transform's. */
skirl_result skl_bodies_get_transform(const skl_bodies *bodies, skirl_body handle, uint32_t piece,
                                      skirl_transform *transform, skl_point *position);

#endif
