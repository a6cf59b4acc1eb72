/* What the files of this folder share. */
#ifndef SKL_STAGE_MATERIALS_LIBRARY_H
#define SKL_STAGE_MATERIALS_LIBRARY_H

#include "base/handles.h"
#include "stage/materials/maps_shared.h"
#include "stage/materials/materials.h"

#define SKL_MAX_LAYERS 256U /* WebGPU's default limit. */
#define SKL_BANKS 2U        /* For colours, and for the rest. */

/* An image, for as long as a handle or a row has it. Its pixels follow it. */
typedef struct skl_picture {
    skl_image image; /* First, so that a map leads back to its picture. */
    uint32_t holds;
    struct skl_picture *next;
} skl_picture;

typedef struct skl_look_row {
    skirl_mesh_look_desc look; /* Its size is 0 while the row is free. */
    const skl_image *maps[SKIRL_MAX_MAPS];
    uint32_t holds; /* By the host's handle and instances. */
    bool is_shown;  /* By the scene. */
    uint64_t hash;  /* Of the scene's rows that start here; 0 if none do. */
} skl_look_row;

/* All that decides a layer's texels. */
typedef struct skl_layer_recipe {
    uint64_t hash; /* 0 is no layer. */
    uint32_t role;
    const skl_image *first, *second; /* Either may be NULL. */
    float cutout;
    bool has_alpha, repeats;
} skl_layer_recipe;

/* A texture array. Every layer is as large as the largest of its images. */
typedef struct skl_bank {
    skl_texture array;
    uint32_t capacity;
    uint64_t filled[SKL_MAX_LAYERS]; /* The hash of what each layer holds. */
    skl_layer_recipe wanted[SKL_MAX_LAYERS];
} skl_bank;

struct skl_materials {
    skl_handles textures;  /* Of pointers to images. */
    skl_handles materials; /* Of rows' numbers. */
    skl_picture *pictures;
    skl_look_row *rows;
    uint32_t row_count, row_capacity;
    bool has_changed;

    /* As the device has them. */
    skl_bank banks[SKL_BANKS];
    skl_texture table;
    uint32_t maps; /* The override. */
    uint32_t traits;
    skirl_texture_stats stats;
    WGPUSampler samplers[SKL_GRADES];
    skl_texture backdrop; /* Of the shot whose glass is being drawn. */
};

/* pictures.c. Holding finds an equal picture, or makes one; NULL if memory is short. Both take
 * NULL. */
const skl_image *skl_hold_picture(skirl_stage *stage, const skl_image *image);
void skl_drop_picture(skirl_stage *stage, const skl_image *image);

/* layers.c */
skl_layer_recipe skl_recipe_of(const skl_look_row *row, uint32_t role);

/* Fills every mip of a layer. */
skirl_result skl_fill_layer(skirl_stage *stage, const skl_texture *array, uint32_t layer,
                            const skl_layer_recipe *recipe);

uint32_t skl_mip_count(uint32_t width, uint32_t height);

#endif
