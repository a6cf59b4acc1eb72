/* Which instruction sets this build has, and this processor runs. */
#ifndef SKL_BASE_PROCESSOR_H
#define SKL_BASE_PROCESSOR_H

#include "skirl/world.h"

#if defined(__x86_64__) || defined(_M_X64)
#define SKL_X86_64
#elif defined(__aarch64__) || defined(_M_ARM64)
#define SKL_ARM64
#endif

bool skl_processor_runs(skirl_kernel kernel);
skirl_kernel skl_widest_kernel(void);

#endif
