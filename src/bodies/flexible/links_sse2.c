#include "bodies/flexible/links.h"

#ifdef SKL_X86_64
#include "base/lanes_sse2.h"

#include "bodies/flexible/links_lanes.h"

const skl_link_kernel skl_link_kernel_sse2 = SKL_WIDE_LINK_KERNEL;
#endif
