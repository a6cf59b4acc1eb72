/* Skirl: the stage's textures and materials. Neither changes once it is made. */
#ifndef SKIRL_STAGE_MATERIALS_H
#define SKIRL_STAGE_MATERIALS_H

#include "skirl/models.h"
#include "skirl/stage.h"

#define SKIRL_MAX_STAGE_MATERIALS 8191U /* With those of the scene's that have maps. */

typedef struct skirl_texture {
    uint64_t id;
} skirl_texture;

/* Zero stands for skirl_mesh_look_defaults(). */
typedef struct skirl_stage_material {
    uint64_t id;
} skirl_stage_material;

/* Copies the image. It goes to the device with the first picture that has a material of it. */
SKIRL_API skirl_result skirl_texture_create(skirl_stage *stage, const skirl_image *image,
                                            skirl_texture *texture);

/* The materials that have it keep it. */
SKIRL_API skirl_result skirl_texture_destroy(skirl_stage *stage, skirl_texture texture);

typedef struct skirl_stage_material_desc {
    size_t size;
    const skirl_mesh_look_desc *look;   /* NULL: the defaults. */
    skirl_texture maps[SKIRL_MAX_MAPS]; /* By skirl_map. Zero is none. */
} skirl_stage_material_desc;
SKIRL_DEFAULTS(skirl_stage_material)

SKIRL_API skirl_result skirl_stage_material_create(skirl_stage *stage,
                                                   const skirl_stage_material_desc *desc,
                                                   skirl_stage_material *material);

/* The instances that have it keep it. */
SKIRL_API skirl_result skirl_stage_material_destroy(skirl_stage *stage,
                                                    skirl_stage_material material);

/* As of the last picture. */
typedef struct skirl_texture_stats {
    size_t size;      /* Set this to sizeof before the call. */
    uint32_t layers;  /* In the two arrays: of colours, and of normals and roughness. */
    uint32_t reduced; /* Layers that are smaller than their images. */
    uint32_t dropped; /* Maps that were left out, past the 256 layers of an array. */
    uint64_t bytes;   /* On the device. */
} skirl_texture_stats;

SKIRL_API void skirl_stage_get_texture_stats(const skirl_stage *stage, skirl_texture_stats *stats);

#endif
