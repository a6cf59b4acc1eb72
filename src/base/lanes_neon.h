/* Four lanes of 64-bit Arm's NEON. See lanes.h. */
#ifndef SKL_BASE_LANES_NEON_H
#define SKL_BASE_LANES_NEON_H

#include <arm_neon.h>

#define SKL_LANES 4
typedef float32x4_t wide;
typedef uint32x4_t wide_bits;

#define wide_of vdupq_n_f32
#define wide_load vld1q_f32
#define wide_store vst1q_f32
#define wide_add vaddq_f32
#define wide_sub vsubq_f32
#define wide_mul vmulq_f32
#define wide_div vdivq_f32
#define wide_sqrt vsqrtq_f32
#define wide_greater vcgtq_f32
#define wide_truncate(a) vreinterpretq_u32_s32(vcvtq_s32_f32(a))
#define wide_from_bits(a) vcvtq_f32_s32(vreinterpretq_s32_u32(a))
#define bits_of vdupq_n_u32
#define bits_add vaddq_u32
#define bits_mul vmulq_u32
#define bits_and vandq_u32
#define bits_xor veorq_u32
#define bits_right vshrq_n_u32

/* NEON's own minimum and maximum treat signed zeros otherwise than skl_min and skl_max do. */
static inline wide wide_min(wide a, wide b) {
    return vbslq_f32(vcltq_f32(a, b), a, b);
}

static inline wide wide_max(wide a, wide b) {
    return vbslq_f32(vcgtq_f32(a, b), a, b);
}

#endif
