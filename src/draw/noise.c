#include "draw/noise.h"

#include "base/alloc.h"
#include "base/error.h"
#include "draw/lists/texels.h"

#define MIPS 9U

_Static_assert(1U << (MIPS - 1) == SKL_NOISE_TEXELS, "the last mip is one texel");

skirl_result skl_noise_bake(skl_gpu *gpu, const skirl_allocator *allocator, skirl_error *error,
                            skl_texture *texture) {
    skl_texture_desc desc = {
        .label = "sprite noise",
        .width = SKL_NOISE_TEXELS,
        .height = SKL_NOISE_TEXELS,
        .format = WGPUTextureFormat_RGBA8Unorm,
        .usage = WGPUTextureUsage_TextureBinding | WGPUTextureUsage_CopyDst,
        .mips = MIPS,
    };
    SKL_TRY(skl_gpu_texture(gpu, &desc, texture));
    uint8_t *texels = skl_noise_texels(allocator);
    if (!texels) {
        return SKL_OUT_OF_MEMORY(error, desc.label);
    }
    for (uint32_t mip = 0; mip < MIPS; mip++) {
        skl_gpu_fill_texture(gpu, texture, mip, texels, SKL_TEXEL_BYTES);
        skl_halve_texels(texels, texels, SKL_NOISE_TEXELS >> (mip + 1));
    }
    skl_free(allocator, texels);
    return SKIRL_OK;
}
