#include "fluid/solver_cpu.h"

#ifdef SKL_X86_64
#include "base/lanes_sse2.h"

#include "fluid/kernel_lanes.h"

const skl_fluid_kernel skl_fluid_kernel_sse2 = {wide_update_nodes, wide_step_blocks};
#endif
