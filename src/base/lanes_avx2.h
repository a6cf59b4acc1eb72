/* Eight lanes of AVX2. See lanes.h. */
#ifndef SKL_BASE_LANES_AVX2_H
#define SKL_BASE_LANES_AVX2_H

#include <immintrin.h>
#include <stdint.h>

#define SKL_LANES 8
typedef __m256 wide;
typedef __m256i wide_bits;

#define wide_of _mm256_set1_ps
#define wide_load _mm256_loadu_ps
#define wide_store _mm256_storeu_ps
#define wide_add _mm256_add_ps
#define wide_sub _mm256_sub_ps
#define wide_mul _mm256_mul_ps
#define wide_div _mm256_div_ps
#define wide_sqrt _mm256_sqrt_ps
#define wide_min _mm256_min_ps
#define wide_max _mm256_max_ps
#define wide_greater(a, b) _mm256_castps_si256(_mm256_cmp_ps(a, b, _CMP_GT_OQ))
#define wide_truncate _mm256_cvttps_epi32
#define wide_from_bits _mm256_cvtepi32_ps
#define bits_of(value) _mm256_set1_epi32((int)(value))
#define bits_add _mm256_add_epi32
#define bits_mul _mm256_mullo_epi32
#define bits_and _mm256_and_si256
#define bits_xor _mm256_xor_si256
#define bits_right _mm256_srli_epi32
#define bits_left _mm256_slli_epi32
#define bits_sub _mm256_sub_epi32
#define bits_or _mm256_or_si256
#define bits_without(a, b) _mm256_andnot_si256(b, a)
#define bits_greater _mm256_cmpgt_epi32
#define bits_lanes(mask) ((uint32_t)_mm256_movemask_ps(bits_as_wide(mask)))
#define bits_store(to, a) _mm256_storeu_si256((wide_bits *)(to), a)
#define bits_load(from) _mm256_loadu_si256((const wide_bits *)(from))
#define bits_as_wide _mm256_castsi256_ps
#define wide_as_bits _mm256_castps_si256
#define wide_round _mm256_cvtps_epi32
#define wide_select(mask, a, b) _mm256_blendv_ps(b, a, bits_as_wide(mask))

static inline wide quads_load(const float *first, const float *second) {
    return _mm256_insertf128_ps(_mm256_castps128_ps256(_mm_loadu_ps(first)), _mm_loadu_ps(second),
                                1);
}

static inline void quads_store(float *first, float *second, wide quads) {
    _mm_storeu_ps(first, _mm256_castps256_ps128(quads));
    _mm_storeu_ps(second, _mm256_extractf128_ps(quads, 1));
}

static inline void quads_add_to(uint32_t *first, uint32_t *second, wide_bits quads) {
    __m128i *low = (__m128i *)first;
    __m128i *high = (__m128i *)second;
    _mm_storeu_si128(low, _mm_add_epi32(_mm_loadu_si128(low), _mm256_castsi256_si128(quads)));
    _mm_storeu_si128(high,
                     _mm_add_epi32(_mm_loadu_si128(high), _mm256_extracti128_si256(quads, 1)));
}

static inline wide quads_of_lane(const wide *lanes, uint32_t lane) {
    return _mm256_permutevar_ps(*lanes, bits_of(lane));
}

static inline void quads_transpose(wide rows[4]) {
    wide low = _mm256_unpacklo_ps(rows[0], rows[1]);
    wide high = _mm256_unpackhi_ps(rows[0], rows[1]);
    wide next_low = _mm256_unpacklo_ps(rows[2], rows[3]);
    wide next_high = _mm256_unpackhi_ps(rows[2], rows[3]);
    rows[0] = _mm256_shuffle_ps(low, next_low, _MM_SHUFFLE(1, 0, 1, 0));
    rows[1] = _mm256_shuffle_ps(low, next_low, _MM_SHUFFLE(3, 2, 3, 2));
    rows[2] = _mm256_shuffle_ps(high, next_high, _MM_SHUFFLE(1, 0, 1, 0));
    rows[3] = _mm256_shuffle_ps(high, next_high, _MM_SHUFFLE(3, 2, 3, 2));
}

#endif
