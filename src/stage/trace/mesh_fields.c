/* A small distance field for each mesh that occludes, baked when a prop first needs it. */
#include "stage/trace/occluders.h"

#include "base/alloc.h"
#include "base/error.h"
#include "base/random.h"
#include "fields/solids.h"
#include "stage/geometry/props.h"
#include "world/world.h"

#include <string.h>

#define MOST_SAMPLES 16777216U /* Of all the fields. */
#define CELLS 5000.0F          /* In a mesh's box, whatever its shape. */
#define MOST_RESOLUTION 48U
#define FINE_TRIANGLES 2000U /* A mesh with more is first snapped to a lattice, to merge them. */
#define LATTICE_CELLS 0.5F

static uint32_t resolution_for(skirl_vec3 size) {
    uint32_t resolution = MOST_RESOLUTION;
    for (;; resolution--) {
        skirl_vec3 cells = skl_scale(size, (float)resolution / skl_peak(size));
        if ((cells.x + 1) * (cells.y + 1) * (cells.z + 1) <= CELLS) {
            return resolution;
        }
    }
}

static skirl_vec3 snapped(skirl_vec3 point, float step) {
    skirl_vec3 steps = skl_scale(point, 1 / step);
    return skl_scale((skirl_vec3){roundf(steps.x), roundf(steps.y), roundf(steps.z)}, step);
}

/* It is scaled so that a cell is about 1. */
static bool read_mesh(const skl_meshes *meshes, const skl_stored_mesh *stored, float per_metre,
                      skl_mesh *mesh) {
    const skl_uvec4 *words = meshes->words + stored->words.first;
    uint32_t end = SKL_MESH_HEADER_WORDS + stored->triangles;
    if (!skl_mesh_reserve(mesh, (stored->words.count - end) / SKL_VERTEX_WORD_COUNT,
                          stored->triangles)) {
        return false;
    }
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        skl_prop_vertex vertex;
        memcpy(&vertex, words + end + i * SKL_VERTEX_WORD_COUNT, sizeof vertex);
        skirl_vec3 point = skl_scale(vertex.position, per_metre);
        mesh->vertices[i].position =
            stored->triangles > FINE_TRIANGLES ? snapped(point, LATTICE_CELLS) : point;
    }
    for (uint32_t word = SKL_MESH_HEADER_WORDS; word < end; word++) {
        uint32_t before = end - word;
        mesh->triangles[word - SKL_MESH_HEADER_WORDS] =
            (skl_triangle){{(words[word].x - before) / SKL_VERTEX_WORD_COUNT,
                            (words[word].y - before) / SKL_VERTEX_WORD_COUNT,
                            (words[word].z - before) / SKL_VERTEX_WORD_COUNT}};
    }
    return true;
}

/* Thickening would make a wall of a railing, so a mesh is only as opaque as its triangles would be
 * if they were spread over the side of its box that they cover best. */
static float opacity_of(const skl_mesh *mesh, skirl_vec3 size) {
    skirl_vec3 area = {0};
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        area = skl_add(area, skl_magnitudes(skl_triangle_area(mesh, i)));
    }
    size = skl_greater(size, (skirl_vec3){1, 1, 1});
    skirl_vec3 cover = skl_scale(skl_mul(area, size), 1 / (size.x * size.y * size.z));
    return skl_min(skl_peak(cover), 1);
}

/* A bake thickens thin parts, which would then shade themselves, so all is shrunk by as much. A
 * mesh that is too slight or too tangled to bake has no field. */
static skirl_result bake(skl_mesh_field *field, const skl_meshes *meshes, uint32_t slot,
                         const skl_oven *oven) {
    const skl_stored_mesh *stored = skl_mesh_at(meshes, slot);
    uint32_t resolution = resolution_for(stored->size);
    float per_metre = (float)resolution / skl_peak(stored->size);
    skl_mesh mesh = {oven->allocator};
    skl_samples *samples = &field->samples;
    skirl_result result = read_mesh(meshes, stored, per_metre, &mesh)
                              ? skl_mesh_weld(&mesh, "mesh", oven->error)
                              : SKIRL_ERROR_OUT_OF_MEMORY;
    if (result == SKIRL_OK) {
        result = skl_bake_distances(oven, &mesh, resolution, 0, false, samples);
    }
    if (result == SKIRL_OK) {
        skl_box box = skl_mesh_box(&mesh);
        float growth = (samples->half_size.x - (box.max.x - box.min.x) / 2) / samples->cell.x;
        for (uint32_t i = 0; i < skl_sample_count(samples); i++) {
            samples->values[i] += growth;
        }
        field->per_metre = per_metre / samples->cell.x;
        field->opacity = opacity_of(&mesh, skl_sub(box.max, box.min));
    } else {
        skl_free(oven->allocator, samples->values);
        *samples = (skl_samples){0};
    }
    skl_mesh_free(&mesh);
    return result;
}

static void forget(skl_mesh_field *field, const skirl_allocator *allocator) {
    skl_free(allocator, field->samples.values);
    *field = (skl_mesh_field){0};
}

static void find_room(skl_mesh_fields *fields, skl_mesh_field *field) {
    field->first_sample = fields->sample_count;
    field->is_sent = false;
    fields->sample_count += skl_sample_count(&field->samples);
    fields->has_unsent = true;
}

static const skl_mesh_field *field_of(skirl_stage *stage, skl_mesh_fields *fields, uint32_t slot) {
    const skirl_allocator *allocator = &stage->world->allocator;
    const skl_meshes *meshes = &stage->roster->meshes;
    if (!SKL_RESERVE(allocator, fields->by_slot, fields->capacity, slot + 1)) {
        return NULL;
    }
    skl_mesh_field *field = &fields->by_slot[slot];
    uint64_t id = skl_handles_id(&meshes->table, slot);
    if (field->mesh == id) {
        return field;
    }
    fields->wasted_samples += skl_sample_count(&field->samples);
    forget(field, allocator);
    skirl_error unheeded;
    skl_oven oven = {allocator, MOST_SAMPLES - fields->sample_count, &unheeded};
    bool has_size = skl_peak(skl_mesh_at(meshes, slot)->size) > 0;
    if (has_size && bake(field, meshes, slot, &oven) == SKIRL_ERROR_OUT_OF_MEMORY) {
        return NULL;
    }
    field->mesh = id;
    find_room(fields, field);
    return field;
}

bool skl_give_mesh_field(skirl_stage *stage, skl_mesh_fields *fields, const skl_prop *prop,
                         skl_occluder *occluder) {
    const skl_mesh_field *field = field_of(stage, fields, prop->mesh);
    if (!field) {
        skl_stage_check(stage, SKL_OUT_OF_MEMORY(&stage->world->error, "a mesh's occluder"));
    }
    if (!field || !field->samples.values) {
        return false;
    }
    const uint32_t *counts = field->samples.counts;
    skirl_vec3 scale = prop->instance.scale;
    occluder->form = SKL_FORM_MESH;
    occluder->first_row = field->first_sample;
    occluder->opacity *= field->opacity;
    occluder->per_metre =
        skl_scale((skirl_vec3){1 / scale.x, 1 / scale.y, 1 / scale.z}, field->per_metre);
    occluder->counts = counts[0] | counts[1] << 8 | counts[2] << 16;
    uint32_t mirrors = (scale.x < 0) + 2U * (scale.y < 0) + 4U * (scale.z < 0);
    occluder->bounds.tag = skl_hash_pair((uint32_t)(field->mesh ^ field->mesh >> 32), mirrors);
    return true;
}

void skl_pack_mesh_fields(skirl_stage *stage, skl_mesh_fields *fields) {
    fields->sample_count = 0;
    fields->wasted_samples = 0;
    for (uint32_t slot = 0; slot < fields->capacity; slot++) {
        skl_mesh_field *field = &fields->by_slot[slot];
        if (!skl_handles_find(&stage->roster->meshes.table, field->mesh)) {
            forget(field, &stage->world->allocator);
        }
        find_room(fields, field);
    }
}

void skl_send_mesh_fields(skirl_stage *stage, skl_mesh_fields *fields) {
    if (fields->sample_count == 0) {
        return;
    }
    uint64_t room = 1;
    while (room < fields->sample_count) {
        room *= 2;
    }
    bool is_new = false;
    fields->buffer =
        skl_stage_buffer(stage, stage->trace, "meshes' fields", room * sizeof(float), &is_new);
    bool has_work = fields->buffer && (is_new || fields->has_unsent);
    for (uint32_t slot = 0; has_work && slot < fields->capacity; slot++) {
        skl_mesh_field *field = &fields->by_slot[slot];
        size_t bytes = skl_sample_count(&field->samples) * sizeof(float);
        if (bytes > 0 && (is_new || !field->is_sent)) {
            skl_gpu_copy(stage->gpu, skl_gpu_upload(stage->gpu, field->samples.values, bytes),
                         fields->buffer, field->first_sample * sizeof(float), bytes);
        }
        field->is_sent = true;
    }
    fields->has_unsent = fields->has_unsent && !has_work;
}

void skl_mesh_fields_release(skl_mesh_fields *fields, const skirl_allocator *allocator) {
    for (uint32_t slot = 0; slot < fields->capacity; slot++) {
        forget(&fields->by_slot[slot], allocator);
    }
    skl_free(allocator, fields->by_slot);
}
