/* Eight lanes of AVX2. See lanes.h. */
#ifndef SKL_BASE_LANES_AVX2_H
#define SKL_BASE_LANES_AVX2_H

#include <immintrin.h>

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

#endif
