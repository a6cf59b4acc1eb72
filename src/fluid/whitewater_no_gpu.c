/* A CPU-only core has no `skl_gpu` to call these with. */
#include "fluid/whitewater.h"

skirl_result skl_whitewater_compile(skl_whitewater *whitewater, skl_gpu *gpu) {
    (void)whitewater;
    (void)gpu;
    return SKIRL_ERROR_NO_DEVICE;
}

void skl_whitewater_dispatch(const skl_whitewater *whitewater, skl_breaking breaking,
                             const skl_spawns *spawns, skl_gpu *gpu) {
    (void)whitewater;
    (void)breaking;
    (void)spawns;
    (void)gpu;
}
