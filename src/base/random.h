/* Random numbers with no state: each is a hash of what it is for. random.wgsl is its twin. */
#ifndef SKL_BASE_RANDOM_H
#define SKL_BASE_RANDOM_H

#include <stdint.h>

/* The constants are those of Chris Wellons's lowbias32. */
static inline uint32_t skl_hash(uint32_t x) {
    x = (x ^ (x >> 16)) * 0x7FEB352DU;
    x = (x ^ (x >> 15)) * 0x846CA68BU;
    return x ^ (x >> 16);
}

static inline uint32_t skl_hash_pair(uint32_t a, uint32_t b) {
    return skl_hash(skl_hash(a) + (b + 1) * 0x9E3779B9U);
}

/* In [0, 1). Each channel of an id is independent of the others. */
static inline float skl_random(uint32_t id, uint32_t channel) {
    return (float)(skl_hash_pair(id, channel) >> 8) * 0x1p-24F;
}

/* The draw numbered `index`, from 0, of Tommy Ettinger's mulberry32, as 32 bits. */
static inline uint32_t skl_mulberry32(uint32_t seed, uint32_t index) {
    uint32_t x = seed + (index + 1) * 0x6D2B79F5U;
    x = (x ^ (x >> 15)) * (x | 1U);
    x ^= x + (x ^ (x >> 7)) * (x | 61U);
    return x ^ (x >> 14);
}

#endif
