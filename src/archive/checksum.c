#include "archive/checksum.h"

#include <string.h>

#define LANES 8
#define GOLDEN_RATIO UINT64_C(0x9E3779B97F4A7C15)

/* For a given word it is one to one in the state, and the other way round. */
static inline uint64_t absorb(uint64_t state, const unsigned char *bytes) {
    uint64_t word = 0;
    memcpy(&word, bytes, sizeof word);
    state = (state ^ word) * GOLDEN_RATIO;
    return state << 29 | state >> 35;
}

/* Lanes keep the multiplier busy. The last word holds the sum of every state that they have had,
 * since a change in one word's top bit could otherwise be cancelled by one bit of the next. */
static inline void absorb_stripe(uint64_t state[LANES + 1], const unsigned char *stripe) {
    state[0] = absorb(state[0], stripe);
    state[1] = absorb(state[1], stripe + 8);
    state[2] = absorb(state[2], stripe + 16);
    state[3] = absorb(state[3], stripe + 24);
    state[4] = absorb(state[4], stripe + 32);
    state[5] = absorb(state[5], stripe + 40);
    state[6] = absorb(state[6], stripe + 48);
    state[7] = absorb(state[7], stripe + 56);
    state[LANES] +=
        state[0] + state[1] + state[2] + state[3] + state[4] + state[5] + state[6] + state[7];
}

uint64_t skl_checksum(const void *data, size_t bytes, uint64_t seed) {
    uint64_t state[LANES + 1] = {seed, seed, seed, seed, seed, seed, seed, seed, 0};
    unsigned char last[LANES * sizeof seed] = {0};
    const unsigned char *stripe = data;
    size_t left = bytes;
    for (; left >= sizeof last; left -= sizeof last, stripe += sizeof last) {
        absorb_stripe(state, stripe);
    }
    memcpy(last, stripe, left);
    absorb_stripe(state, last);
    uint64_t sum = bytes;
    for (size_t i = 0; i <= LANES; i++) {
        sum = (sum ^ state[i]) * GOLDEN_RATIO;
        sum ^= sum >> 32;
    }
    return sum;
}
