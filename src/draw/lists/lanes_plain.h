/* Four lanes in plain C, with the operations that the lists use. See base/lanes.h. */
#ifndef SKL_DRAW_LISTS_LANES_PLAIN_H
#define SKL_DRAW_LISTS_LANES_PLAIN_H

#include "base/vector.h"

#include <string.h>

#define SKL_LANES 4

typedef union wide {
    float value[SKL_LANES];
    uint32_t bits[SKL_LANES];
} wide, wide_bits;

/* Defines a function that sets `member` of each lane i. */
#define SKL_EACH_LANE(signature, member, expression)                                               \
    static inline wide signature {                                                                 \
        wide result;                                                                               \
        for (int i = 0; i < SKL_LANES; i++) {                                                      \
            result.member[i] = (expression);                                                       \
        }                                                                                          \
        return result;                                                                             \
    }

/* Culled lanes may hold anything, and converting that to an integer must not be undefined. */
static inline uint32_t skl_whole_bits(float value) {
    return fabsf(value) < 0x1p31F ? (uint32_t)(int32_t)value : 0x80000000U;
}

SKL_EACH_LANE(wide_of(float a), value, a)
SKL_EACH_LANE(wide_add(wide a, wide b), value, a.value[i] + b.value[i])
SKL_EACH_LANE(wide_sub(wide a, wide b), value, a.value[i] - b.value[i])
SKL_EACH_LANE(wide_mul(wide a, wide b), value, a.value[i] * b.value[i])
SKL_EACH_LANE(wide_div(wide a, wide b), value, a.value[i] / b.value[i])
SKL_EACH_LANE(wide_sqrt(wide a), value, sqrtf(a.value[i]))
SKL_EACH_LANE(wide_min(wide a, wide b), value, skl_min(a.value[i], b.value[i]))
SKL_EACH_LANE(wide_max(wide a, wide b), value, skl_max(a.value[i], b.value[i]))
SKL_EACH_LANE(wide_greater(wide a, wide b), bits, 0U - (a.value[i] > b.value[i]))
SKL_EACH_LANE(wide_truncate(wide a), bits, skl_whole_bits(a.value[i]))
SKL_EACH_LANE(wide_round(wide a), bits, skl_whole_bits(rintf(a.value[i])))
SKL_EACH_LANE(wide_from_bits(wide a), value, (float)(int32_t)a.bits[i])
SKL_EACH_LANE(wide_select(wide mask, wide a, wide b), bits, mask.bits[i] ? a.bits[i] : b.bits[i])
SKL_EACH_LANE(bits_of(uint32_t a), bits, a)
SKL_EACH_LANE(bits_load(const uint32_t *from), bits, from[i])
SKL_EACH_LANE(bits_add(wide a, wide b), bits, a.bits[i] + b.bits[i])
SKL_EACH_LANE(bits_sub(wide a, wide b), bits, a.bits[i] - b.bits[i])
SKL_EACH_LANE(bits_mul(wide a, wide b), bits, a.bits[i] * b.bits[i])
SKL_EACH_LANE(bits_and(wide a, wide b), bits, a.bits[i] & b.bits[i])
SKL_EACH_LANE(bits_or(wide a, wide b), bits, a.bits[i] | b.bits[i])
SKL_EACH_LANE(bits_xor(wide a, wide b), bits, a.bits[i] ^ b.bits[i])
SKL_EACH_LANE(bits_without(wide a, wide b), bits, a.bits[i] & ~b.bits[i])
SKL_EACH_LANE(bits_right(wide a, int count), bits, a.bits[i] >> count)
SKL_EACH_LANE(bits_left(wide a, int count), bits, a.bits[i] << count)
SKL_EACH_LANE(bits_greater(wide a, wide b), bits, 0U - ((int32_t)a.bits[i] > (int32_t)b.bits[i]))

#define bits_as_wide(a) (a)
#define wide_as_bits(a) (a)

static inline uint32_t bits_lanes(wide mask) {
    return (mask.bits[0] & 1) | (mask.bits[1] & 2) | (mask.bits[2] & 4) | (mask.bits[3] & 8);
}

static inline void bits_store(void *to, wide a) {
    memcpy(to, &a, sizeof a);
}

static inline wide quads_load(const void *first, const void *second) {
    (void)second;
    wide quad;
    memcpy(&quad, first, sizeof quad);
    return quad;
}

#define quads_store(first, second, quads) ((void)(second), bits_store(first, quads))

static inline void quads_transpose(wide rows[4]) {
    const wide old[4] = {rows[0], rows[1], rows[2], rows[3]};
    for (int i = 0; i < 16; i++) {
        rows[i / 4].bits[i % 4] = old[i % 4].bits[i / 4];
    }
}

#endif
