/* The one texture behind puffs and flames (see lists/texels.h). */
#ifndef SKL_DRAW_NOISE_H
#define SKL_DRAW_NOISE_H

#include "gpu/record.h"

skirl_result skl_noise_bake(skl_gpu *gpu, const skirl_allocator *allocator, skirl_error *error,
                            skl_texture *texture);

#endif
