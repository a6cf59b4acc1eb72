#include "effects/step.h"

#ifdef SKL_X86_64
#include "base/lanes_avx2.h"

#include "effects/step_lanes.h"

void skl_fly_avx2(const skl_tick *tick, const skl_pool *pool, skl_batch *batch) {
    wide_fly_batch(tick, pool, batch);
}
#endif
