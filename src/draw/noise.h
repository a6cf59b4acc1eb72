/* The one texture behind puffs and flames. It tiles, and each sprite shows its own part of it.
 *
 * Red is the height of rounded billows, green and blue are its slopes along x and y, and alpha is
 * smooth noise. */
#ifndef SKL_DRAW_NOISE_H
#define SKL_DRAW_NOISE_H

#include "gpu/record.h"

skirl_result skl_noise_bake(skl_gpu *gpu, const skirl_allocator *allocator, skirl_error *error,
                            skl_texture *texture);

#endif
