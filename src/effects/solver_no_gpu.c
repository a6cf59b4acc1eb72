#include "base/error.h"
#include "effects/state.h"

skirl_result skl_solver_gpu_create(skl_effects *effects, skl_engine engine, skl_solver **solver) {
    (void)engine;
    (void)solver;
    return SKL_FAIL(effects->world.error, SKIRL_ERROR_NO_DEVICE, "this build has no WebGPU");
}
