#include "effects/step.h"

#ifdef SKL_ARM64
#include "base/lanes_neon.h"

#include "effects/step_lanes.h"

void skl_fly_neon(const skl_tick *tick, const skl_pool *pool, skl_batch *batch) {
    wide_fly_batch(tick, pool, batch);
}
#endif
