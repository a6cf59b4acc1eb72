/* Every mesh that props can have, in one run of words that one buffer mirrors. */
#ifndef SKL_STAGE_GEOMETRY_MESHES_H
#define SKL_STAGE_GEOMETRY_MESHES_H

#include "base/handles.h"
#include "stage/stage.h"

#define SKL_VERTEX_WORD_COUNT ((uint32_t)(sizeof(skl_prop_vertex) / sizeof(skl_uvec4)))

typedef struct skl_word_span {
    uint32_t first, count;
} skl_word_span;

/* Its vertices are about the centre of its box. */
typedef struct skl_stored_mesh {
    skl_word_span words;
    uint32_t triangles; /* At its finest. */
    skirl_vec3 centre, size;
    uint32_t users; /* The props of the host that have it, or 1 if the scene does. */
    uint64_t hash;  /* Of a scene's: its contents. */
    bool is_two_sided;
    bool is_scenes;
    bool is_kept;
} skl_stored_mesh;

typedef struct skl_meshes {
    skl_handles table; /* A primitive's slot is its number. */
    skl_uvec4 *words;
    uint32_t word_count, word_capacity;
    skl_word_span *gaps; /* In order. */
    uint32_t gap_count, gap_capacity;
    uint32_t first_unsent, end_unsent;
    WGPUBuffer buffer;
} skl_meshes;

static inline skl_stored_mesh *skl_mesh_at(const skl_meshes *meshes, uint32_t slot) {
    return skl_handles_item(&meshes->table, slot);
}

static inline skirl_vec3 skl_lesser(skirl_vec3 a, skirl_vec3 b) {
    return (skirl_vec3){skl_min(a.x, b.x), skl_min(a.y, b.y), skl_min(a.z, b.z)};
}

static inline skirl_vec3 skl_greater(skirl_vec3 a, skirl_vec3 b) {
    return (skirl_vec3){skl_max(a.x, b.x), skl_max(a.y, b.y), skl_max(a.z, b.z)};
}

/* meshes.c */

/* Room for the caller to fill. */
skirl_result skl_meshes_add(skl_meshes *meshes, skirl_world *world, uint32_t triangles,
                            uint32_t vertices, uint32_t *slot);
void skl_meshes_remove(skl_meshes *meshes, uint32_t slot);

/* Sets `buffer`, and sends it what is new. */
void skl_meshes_send(skl_meshes *meshes, skirl_stage *stage);
void skl_meshes_release(skl_meshes *meshes);

void skl_put_vertex(skl_uvec4 *words, const skl_shape_vertex *vertex);

/* primitives.c: they must be the first. */
skirl_result skl_meshes_add_primitives(skl_meshes *meshes, skirl_world *world);

/* models.c. With no `normals` it is welded, wound, and smoothed where it has no crease. */
skirl_result skl_meshes_add_model(skl_meshes *meshes, skirl_world *world, const skirl_mesh *mesh,
                                  const skirl_vec3 *normals, uint32_t *slot);

#endif
