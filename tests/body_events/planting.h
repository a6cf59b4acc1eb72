/* Bodies that do nothing, and notices put in their names: exact inputs for what follows the solver.
 */
#ifndef TESTS_BODY_EVENTS_PLANTING_H
#define TESTS_BODY_EVENTS_PLANTING_H

#include "bodies/reports/notice_shared.h"
#include "fixture.h"

typedef struct plot {
    skirl_body body;
    uint32_t slot;
    uint32_t first_notice;
} plot;

plot add_plot(skirl_world *world, skirl_vec3 position, uint32_t notices, uint32_t material);

/* Of that body, with nothing met. */
skl_notice notice_of(plot owner, skirl_event_type type, float impulse);

/* For the next tick to gather. */
void plant(skirl_world *world, plot owner, const skl_notice *notices, uint32_t count);

#endif
