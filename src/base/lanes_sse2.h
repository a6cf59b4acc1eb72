/* Four lanes of SSE2. See lanes.h. */
#ifndef SKL_BASE_LANES_SSE2_H
#define SKL_BASE_LANES_SSE2_H

#include <emmintrin.h>
#include <stdint.h>

#define SKL_LANES 4
typedef __m128 wide;
typedef __m128i wide_bits;

#define wide_of _mm_set1_ps
#define wide_load _mm_loadu_ps
#define wide_store _mm_storeu_ps
#define wide_add _mm_add_ps
#define wide_sub _mm_sub_ps
#define wide_mul _mm_mul_ps
#define wide_div _mm_div_ps
#define wide_sqrt _mm_sqrt_ps
#define wide_min _mm_min_ps
#define wide_max _mm_max_ps
#define wide_greater(a, b) _mm_castps_si128(_mm_cmpgt_ps(a, b))
#define wide_truncate _mm_cvttps_epi32
#define wide_from_bits _mm_cvtepi32_ps
#define bits_of(value) _mm_set1_epi32((int)(value))
#define bits_add _mm_add_epi32
#define bits_and _mm_and_si128
#define bits_xor _mm_xor_si128
#define bits_right _mm_srli_epi32
#define bits_left _mm_slli_epi32
#define bits_sub _mm_sub_epi32
#define bits_or _mm_or_si128
#define bits_without(a, b) _mm_andnot_si128(b, a)
#define bits_greater _mm_cmpgt_epi32
#define bits_lanes(mask) ((uint32_t)_mm_movemask_ps(bits_as_wide(mask)))
#define bits_store(to, a) _mm_storeu_si128((wide_bits *)(to), a)
#define bits_load(from) _mm_loadu_si128((const wide_bits *)(from))
#define bits_as_wide _mm_castsi128_ps
#define wide_as_bits _mm_castps_si128
#define wide_round _mm_cvtps_epi32
#define quads_load(first, second) ((void)(second), wide_load(first))
#define quads_store(first, second, quads) ((void)(second), wide_store(first, quads))
#define quads_add_to(first, second, quads)                                                         \
    ((void)(second), bits_store(first, bits_add(bits_load(first), quads)))
#define quads_of_lane(lanes, lane) wide_of(((const float *)(lanes))[lane])
#define quads_transpose(rows) _MM_TRANSPOSE4_PS((rows)[0], (rows)[1], (rows)[2], (rows)[3])

/* SSE2 multiplies only the even lanes. */
static inline wide_bits bits_mul(wide_bits a, wide_bits b) {
    wide_bits even = _mm_mul_epu32(a, b);
    wide_bits odd = _mm_mul_epu32(_mm_srli_epi64(a, 32), _mm_srli_epi64(b, 32));
    return _mm_unpacklo_epi32(_mm_shuffle_epi32(even, _MM_SHUFFLE(0, 0, 2, 0)),
                              _mm_shuffle_epi32(odd, _MM_SHUFFLE(0, 0, 2, 0)));
}

static inline wide wide_select(wide_bits mask, wide a, wide b) {
    return _mm_or_ps(_mm_and_ps(bits_as_wide(mask), a), _mm_andnot_ps(bits_as_wide(mask), b));
}

#endif
