/* What the parts of the land share. */
#ifndef SKL_STAGE_LAND_STATE_H
#define SKL_STAGE_LAND_STATE_H

#include "base/handles.h"
#include "fields/colliders_gpu.h"
#include "skirl/land.h"
#include "stage/land/land.h"
#include "stage/land/land_shared.h"

#define SKL_SHADOW_SIGHTS 24U

/* A height field, in the words that land_shared.h describes. */
typedef struct skl_heights {
    uint32_t *words;
    uint32_t word_count;
    uint32_t columns, rows;
    uint32_t first_level;
    skl_vec2 size;
    float lowest, highest;
    /* How far the samples stray from quads that are 2, 4, 8 and so on cells across. */
    float errors[SKL_LAND_LEVELS];
} skl_heights;

typedef struct skl_ground {
    skl_heights field;
    skirl_terrain_desc desc; /* With no pointers. */
    skirl_grass_desc grass;
    bool has_heights, has_grass, is_hidden;
    uint64_t scene_hash;
    uint32_t first_word; /* On the GPU. */
} skl_ground;

/* What one eye sees of the land, in this frame. */
typedef struct skl_sight {
    uint32_t patch_count;
    skl_binding patches;
    WGPUBuffer vertices;
    bool has_blades;
} skl_sight;

struct skl_land {
    skl_handles grounds;
    uint64_t scene_ids[SKIRL_MAX_TERRAINS];
    uint32_t scene_count;
    uint64_t version;
    bool has_new_fields;
    skl_stage_patch *patches;
    uint32_t patch_capacity;
    skl_collider_copy colliders;
    uint64_t horizon_version;
    skirl_vec3 horizon_sun;

    /* Of the frame being recorded: the grounds that show. */
    uint32_t count;
    const skl_ground *shown[SKIRL_MAX_TERRAINS];
    skl_stage_ground rows[SKIRL_MAX_TERRAINS];
    skl_stage_land frame;
    skl_binding frame_binding, rows_binding;
    WGPUBuffer words;
    bool has_grass;
    skl_texture horizons; /* With no view unless the sun is marched to. */
    skl_sight main, mirror, shadows[SKL_SHADOW_SIGHTS];
    WGPUBuffer blades, blade_vertices, blade_draws;
};

/* A vector of the world, along a ground's axes; and back. */
static inline skirl_vec3 skl_onto_ground(skl_vec2 turn, skirl_vec3 vector) {
    return (skirl_vec3){turn.x * vector.x - turn.y * vector.z, vector.y,
                        turn.y * vector.x + turn.x * vector.z};
}

static inline skirl_vec3 skl_off_ground(skl_vec2 turn, skirl_vec3 vector) {
    return skl_onto_ground((skl_vec2){turn.x, -turn.y}, vector);
}

/* From the ground's corner. */
static inline skl_vec2 skl_camera_place(const skl_stage_ground *row) {
    return (skl_vec2){row->camera.x + row->half_size.x, row->camera.z + row->half_size.y};
}

/* Sizes of work space go up in doublings, so that a moving camera seldom changes them. */
static inline uint64_t skl_room_for(uint32_t count, uint32_t least) {
    uint64_t room = least;
    while (room < count) {
        room *= 2;
    }
    return room;
}

static inline skl_sight *skl_land_sight(const skirl_stage *stage, const skl_shot *shot) {
    return shot->is_mirror ? &stage->land->mirror : &stage->land->main;
}

/* land.c: binds what ground.wgsl needs. */
void skl_stage_add_land(const skirl_stage *stage, skl_pass *pass);

/* drawing.c: fills whichever of the land's debug views is asked for. */
void skl_land_debug(skirl_stage *stage, const skl_shot *shot);

/* field.c. Places are from the field's corner. Free `words` whatever the result. */

skirl_result skl_heights_fill(skl_heights *field, const skirl_terrain_desc *desc,
                              const skirl_allocator *allocator, skirl_error *error);
float skl_heights_at(const skl_heights *field, skl_vec2 place);

/* Heights that bound those within `reach` of a place, along either axis. */
skl_vec2 skl_heights_span(const skl_heights *field, skl_vec2 place, float reach);

/* patches.c */

/* Fills what a ground's row says of its levels of detail. */
void skl_patches_describe(const skl_heights *field, skl_stage_ground *row);
void skl_patches_build(skirl_stage *stage, const skl_layer_pass *pass, skl_sight *sight);

/* grass.c */

skl_stage_grass skl_grass_describe(const skirl_stage *stage, const skl_ground *ground);

/* False if the shot can see none. */
bool skl_grass_grow(skirl_stage *stage, const skl_shot *shot);

/* horizons.c: once a frame. */
void skl_horizons_update(skirl_stage *stage, const skl_lamp *sun);

#endif
