#include "effects/step.h"

#ifdef SKL_X86_64
#include "base/lanes_sse2.h"

#include "effects/step_lanes.h"

void skl_fly_sse2(const skl_tick *tick, const skl_pool *pool, skl_batch *batch) {
    wide_fly_batch(tick, pool, batch);
}
#endif
