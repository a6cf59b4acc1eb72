/* The noise behind puffs and flames, as RGBA8 texels. It tiles, and a sprite shows a part of it.
 *
 * Red is the height of rounded billows, green and blue are its slopes along x and y, and alpha is
 * smooth noise. */
#ifndef SKL_DRAW_LISTS_TEXELS_H
#define SKL_DRAW_LISTS_TEXELS_H

#include "draw/draw_shared.h"

#define SKL_TEXEL_BYTES 4U

static inline uint8_t skl_to_byte(float value) {
    return (uint8_t)((double)(skl_clamp(value, 0, 1) * UINT8_MAX) + 0.5);
}

/* SKL_NOISE_TEXELS a side, for skl_free. NULL if memory is short. */
uint8_t *skl_noise_texels(const skirl_allocator *allocator);

/* Averages a square down to `side` texels across. `to` may be `from`. */
void skl_halve_texels(const uint8_t *from, uint8_t *to, size_t side);

#endif
