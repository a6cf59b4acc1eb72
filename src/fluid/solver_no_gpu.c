/* A CPU-only core has no device, so nothing reaches these. */
#include "fluid/solver.h"

skirl_result skl_fluid_fits_gpu(const skl_fluid *fluid, const skl_gpu *gpu) {
    (void)gpu;
    return SKL_FAIL(fluid->owner->world.error, SKIRL_ERROR_NO_DEVICE, "this build has no WebGPU");
}

skirl_result skl_fluid_solver_gpu_create(skl_fluid *fluid, skl_engine engine,
                                         skl_fluid_solver **made) {
    *made = NULL;
    return skl_fluid_fits_gpu(fluid, engine.gpu);
}
