#include "bodies/flexible/links.h"

#ifdef SKL_ARM64
#include "base/lanes_neon.h"

#include "bodies/flexible/links_lanes.h"

const skl_link_kernel skl_link_kernel_neon = SKL_WIDE_LINK_KERNEL;
#endif
