#include "base/processor.h"

#if defined(SKL_X86_64) && defined(_MSC_VER)
#include <intrin.h>

/* The processor must have it, and the system must save its registers. */
static bool has_avx2(void) {
    enum { SAVES_STATE = 1 << 27, AVX2 = 1 << 5, WIDE_REGISTERS = 6 };
    int basic[4];
    int extended[4];
    __cpuid(basic, 1);
    __cpuidex(extended, 7, 0);
    return (basic[2] & SAVES_STATE) && (extended[1] & AVX2) &&
           (_xgetbv(0) & WIDE_REGISTERS) == WIDE_REGISTERS;
}
#elif defined(SKL_X86_64)
static bool has_avx2(void) {
    return __builtin_cpu_supports("avx2");
}
#endif

skirl_kernel skl_widest_kernel(void) {
#if defined(SKL_X86_64)
    return has_avx2() ? SKIRL_KERNEL_AVX2 : SKIRL_KERNEL_SSE2;
#elif defined(SKL_ARM64)
    return SKIRL_KERNEL_NEON;
#else
    return SKIRL_KERNEL_REFERENCE;
#endif
}

bool skl_processor_runs(skirl_kernel kernel) {
    skirl_kernel widest = skl_widest_kernel();
    return kernel == widest || kernel == SKIRL_KERNEL_REFERENCE ||
           (kernel == SKIRL_KERNEL_SSE2 && widest == SKIRL_KERNEL_AVX2);
}
