#include "stage/geometry/meshes.h"

#include "base/alloc.h"
#include "base/error.h"
#include "skirl/stage_props.h"
#include "stage/pass.h"
#include "world/world.h"

#include <string.h>

#define MOST_WORDS (SKIRL_MAX_STAGE_MESH_BYTES / sizeof(skl_uvec4))

_Static_assert(sizeof(skl_mesh_header) == SKL_MESH_HEADER_WORDS * sizeof(skl_uvec4),
               "shaders read a header as words");

static void drop_gap(skl_meshes *meshes, uint32_t index) {
    meshes->gap_count--;
    memmove(&meshes->gaps[index], &meshes->gaps[index + 1],
            (meshes->gap_count - index) * sizeof *meshes->gaps);
}

/* The first gap that is long enough, or else the end. */
static skirl_result take_words(skl_meshes *meshes, skirl_world *world, uint64_t count,
                               uint32_t *first) {
    for (uint32_t i = 0; i < meshes->gap_count; i++) {
        skl_word_span *gap = &meshes->gaps[i];
        if (gap->count >= count) {
            *first = gap->first;
            *gap = (skl_word_span){gap->first + (uint32_t)count, gap->count - (uint32_t)count};
            if (gap->count == 0) {
                drop_gap(meshes, i);
            }
            return SKIRL_OK;
        }
    }
    if (meshes->word_count + count > MOST_WORDS) {
        return SKL_FAIL(&world->error, SKIRL_ERROR_LIMIT,
                        "a mesh needs %llu bytes, and the stage's others take %zu: the limit is %u",
                        (unsigned long long)(count * sizeof(skl_uvec4)),
                        meshes->word_count * sizeof(skl_uvec4), SKIRL_MAX_STAGE_MESH_BYTES);
    }
    if (!SKL_RESERVE(&world->allocator, meshes->words, meshes->word_capacity,
                     meshes->word_count + count)) {
        return SKL_OUT_OF_MEMORY(&world->error, "a mesh");
    }
    *first = meshes->word_count;
    meshes->word_count += (uint32_t)count;
    return SKIRL_OK;
}

skirl_result skl_meshes_add(skl_meshes *meshes, skirl_world *world, uint32_t triangles,
                            uint32_t vertices, uint32_t *slot) {
    /* There is never more than a gap for each mesh, so removing one cannot fail. */
    if (!skl_handles_reserve(&meshes->table, 1) ||
        !SKL_RESERVE(&world->allocator, meshes->gaps, meshes->gap_capacity,
                     meshes->table.count + 1)) {
        return SKL_OUT_OF_MEMORY(&world->error, "a mesh");
    }
    uint64_t count = SKL_MESH_HEADER_WORDS + triangles + (uint64_t)vertices * SKL_VERTEX_WORD_COUNT;
    uint32_t first = 0;
    SKL_TRY(take_words(meshes, world, count, &first));
    uint64_t id = 0;
    skl_stored_mesh *mesh = skl_handles_add(&meshes->table, &id);
    mesh->words = (skl_word_span){first, (uint32_t)count};
    mesh->triangles = triangles;
    bool has_unsent = meshes->end_unsent > 0;
    meshes->first_unsent = has_unsent ? skl_min_u32(meshes->first_unsent, first) : first;
    meshes->end_unsent = skl_max_u32(meshes->end_unsent, first + mesh->words.count);
    *slot = skl_handle_slot(id);
    return SKIRL_OK;
}

void skl_meshes_remove(skl_meshes *meshes, uint32_t slot) {
    skl_word_span freed = skl_mesh_at(meshes, slot)->words;
    skl_handles_remove(&meshes->table, slot);
    skl_word_span *gaps = meshes->gaps;
    uint32_t at = 0;
    while (at < meshes->gap_count && gaps[at].first < freed.first) {
        at++;
    }
    if (at < meshes->gap_count && gaps[at].first == freed.first + freed.count) {
        freed.count += gaps[at].count;
        drop_gap(meshes, at);
    }
    if (at > 0 && gaps[at - 1].first + gaps[at - 1].count == freed.first) {
        at--;
        freed = (skl_word_span){gaps[at].first, gaps[at].count + freed.count};
        drop_gap(meshes, at);
    }
    if (freed.first + freed.count == meshes->word_count) {
        meshes->word_count = freed.first;
        return;
    }
    memmove(&gaps[at + 1], &gaps[at], (meshes->gap_count++ - at) * sizeof *gaps);
    gaps[at] = freed;
}

void skl_meshes_send(skl_meshes *meshes, skirl_stage *stage) {
    bool is_new = false;
    uint64_t bytes = skl_min_u32(meshes->word_capacity, MOST_WORDS) * sizeof *meshes->words;
    meshes->buffer = skl_stage_buffer(stage, meshes, "meshes", bytes, &is_new);
    if (!meshes->buffer) {
        return;
    }
    uint32_t first = is_new ? 0 : meshes->first_unsent;
    uint32_t end = is_new ? meshes->word_count : meshes->end_unsent;
    if (end > first) {
        skl_gpu_fill_buffer(stage->gpu, meshes->buffer, first * sizeof *meshes->words,
                            meshes->words + first, (end - first) * sizeof *meshes->words);
    }
    meshes->end_unsent = 0;
}

void skl_meshes_release(skl_meshes *meshes) {
    skl_free(meshes->table.allocator, meshes->words);
    skl_free(meshes->table.allocator, meshes->gaps);
    skl_handles_free(&meshes->table);
}

static uint32_t snorm_16(float value) {
    return (uint16_t)(int32_t)roundf(value * INT16_MAX);
}

void skl_put_vertex(skl_uvec4 *words, const skl_shape_vertex *vertex) {
    skirl_vec3 normal = skl_normalize(vertex->normal, (skirl_vec3){0, 1, 0});
    skl_prop_vertex packed = {vertex->position, vertex->cap,
                              snorm_16(normal.x) | snorm_16(normal.y) << 16, snorm_16(normal.z),
                              vertex->uv};
    memcpy(words, &packed, sizeof packed);
}
