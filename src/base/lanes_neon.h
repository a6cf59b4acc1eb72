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
#define bits_left vshlq_n_u32
#define bits_sub vsubq_u32
#define bits_or vorrq_u32
#define bits_without vbicq_u32
#define bits_greater(a, b) vcgtq_s32(vreinterpretq_s32_u32(a), vreinterpretq_s32_u32(b))
#define bits_store vst1q_u32
#define bits_load vld1q_u32
#define bits_as_wide vreinterpretq_f32_u32
#define wide_as_bits vreinterpretq_u32_f32
#define wide_round(a) vreinterpretq_u32_s32(vcvtnq_s32_f32(a))
#define wide_select vbslq_f32
#define quads_load(first, second)                                                                  \
    ((void)(second), vreinterpretq_f32_u8(vld1q_u8((const uint8_t *)(first))))
#define quads_store(first, second, quads)                                                          \
    ((void)(second), vst1q_u8((uint8_t *)(first), vreinterpretq_u8_f32(quads)))
#define quads_add_to(first, second, quads)                                                         \
    ((void)(second), bits_store(first, bits_add(bits_load(first), quads)))
#define quads_of_lane(lanes, lane) vld1q_dup_f32((const float *)(lanes) + (lane))

/* NEON's own minimum and maximum treat signed zeros otherwise than skl_min and skl_max do. */
static inline wide wide_min(wide a, wide b) {
    return vbslq_f32(vcltq_f32(a, b), a, b);
}

static inline wide wide_max(wide a, wide b) {
    return vbslq_f32(vcgtq_f32(a, b), a, b);
}

static inline uint32_t bits_lanes(wide_bits mask) {
    static const uint32_t flags[] = {1, 2, 4, 8};
    return vaddvq_u32(bits_and(mask, bits_load(flags)));
}

static inline void quads_transpose(wide rows[4]) {
    float32x4x2_t even = vzipq_f32(rows[0], rows[2]);
    float32x4x2_t odd = vzipq_f32(rows[1], rows[3]);
    float32x4x2_t low = vzipq_f32(even.val[0], odd.val[0]);
    float32x4x2_t high = vzipq_f32(even.val[1], odd.val[1]);
    rows[0] = low.val[0];
    rows[1] = low.val[1];
    rows[2] = high.val[0];
    rows[3] = high.val[1];
}

#endif
