#include "bodies/flexible/links.h"

#ifdef SKL_X86_64
#include "base/lanes_avx2.h"

#include "bodies/flexible/links_lanes.h"

const skl_link_kernel skl_link_kernel_avx2 = SKL_WIDE_LINK_KERNEL;
#endif
