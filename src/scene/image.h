/* Images and looks: what the scene reader and the stage both do with them. */
#ifndef SKL_SCENE_IMAGE_H
#define SKL_SCENE_IMAGE_H

#include "skirl/models.h"

#define SKL_TEXEL_BYTES 4U
#define SKL_ALPHA 3

/* A copy of an image. */
typedef struct skl_image {
    skirl_image plain;
    uint64_t hash;
    bool has_alpha; /* Some pixel is not opaque. */
} skl_image;

typedef enum skl_texels {
    SKL_TEXELS_DATA,
    SKL_TEXELS_SRGB,
    SKL_TEXELS_SRGB_ALPHA /* A pixel's colour counts for as much as its alpha. */
} skl_texels;

static inline size_t skl_image_bytes(const skirl_image *image) {
    return (size_t)image->width * image->height * SKL_TEXEL_BYTES;
}

skirl_result skl_check_image(const skirl_image *image, skirl_error *error);
skl_image skl_measure_image(skirl_image image);

/* Averages in linear light to reduce, and interpolates to enlarge. */
void skl_resample(const skirl_image *from, uint8_t *to, uint32_t width, uint32_t height,
                  skl_texels texels, bool repeats);

/* Checks a host's look, which may be NULL, and fills in what it lacks. */
skirl_result skl_take_mesh_look(const skirl_mesh_look_desc *given, skirl_mesh_look_desc *look,
                                skirl_error *error);

/* `maps` has SKIRL_MAX_MAPS, and any may be NULL. */
uint64_t skl_hash_look(const skirl_mesh_look_desc *look, const skl_image *const *maps,
                       uint64_t seed);

#endif
