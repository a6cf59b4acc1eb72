#include "fluid/solver_cpu.h"

#ifdef SKL_ARM64
#include "base/lanes_neon.h"

#include "fluid/kernel_lanes.h"

const skl_fluid_kernel skl_fluid_kernel_neon = {wide_update_nodes, wide_step_blocks};
#endif
