/* The primitives' strips as lists of triangles, at each level of detail. */
#include "stage/geometry/meshes.h"

#include "base/alloc.h"
#include "base/error.h"
#include "draw/strips.h"
#include "world/world.h"

#include <string.h>

#define LEAST_AREA 1.0e-9F /* Less is a join of two strips, or half a quad at a pole. */

/* As cull_props.wgsl has them. */
static const uint32_t detail_sides[SKL_PROP_DETAILS] = {4, 8, 12, 16, 24, 40, SKL_MOST_SIDES};

static const struct {
    skirl_vec3 half_size, curves;
} forms[SKL_PRIMITIVES] = {
    [SKIRL_PRIMITIVE_BOX] = {{0.5F, 0.5F, 0.5F}},
    [SKIRL_PRIMITIVE_SPHERE] = {{0.5F, 0.5F, 0.5F}, {1, 1, 1}},
    [SKIRL_PRIMITIVE_CYLINDER] = {{0.5F, 0.5F, 0.5F}, {1, 0, 1}},
    [SKIRL_PRIMITIVE_CONE] = {{0.5F, 0.5F, 0.5F}, {1, 0, 1}},
    [SKIRL_PRIMITIVE_CAPSULE] = {{0.5F, 0.5F, 0.5F}, {1, 0, 1}},
    [SKIRL_PRIMITIVE_TORUS] = {{0.5F, 0.125F, 0.5F}, {1, 0, 1}},
    [SKIRL_PRIMITIVE_PLANE] = {{0.5F, 0, 0.5F}},
    [SKIRL_PRIMITIVE_OCTAHEDRON] = {{0.5F, 0.5F, 0.5F}},
    [SKIRL_PRIMITIVE_ICOSAHEDRON] = {{0.5F, 0.5F, 0.5F}},
};

/* All of a primitive's levels, end to end. */
typedef struct strips {
    skl_shape_vertex *vertices;
    uint32_t starts[SKL_PROP_DETAILS + 1];
    uint32_t details;
} strips;

static void trace_strips(skirl_primitive shape, strips *all) {
    for (uint32_t detail = 0; detail < all->details; detail++) {
        skl_strip_builder builder = {all->vertices, all->starts[detail],
                                     .rotation = SKL_NO_ROTATION};
        skl_add_shape(&builder, shape, detail_sides[detail]);
        all->starts[detail + 1] = builder.count;
    }
}

/* A capsule's band has no height until its caps are moved apart. */
static skirl_vec3 parted(const skl_shape_vertex *vertex) {
    return skl_add(vertex->position, (skirl_vec3){0, vertex->cap, 0});
}

static bool has_area(const skl_shape_vertex *corners) {
    skirl_vec3 first = parted(corners);
    return skl_length(skl_cross(skl_sub(parted(corners + 1), first),
                                skl_sub(parted(corners + 2), first))) > LEAST_AREA;
}

/* Gives the word after the last. With no `words`, it only counts. */
static uint32_t list_triangles(const strips *all, skl_mesh_header *header, skl_uvec4 *words) {
    uint32_t first_vertex = header->starts[all->details];
    uint32_t word = SKL_MESH_HEADER_WORDS;
    for (uint32_t detail = 0; detail < all->details; detail++) {
        header->starts[detail] = word;
        for (uint32_t i = all->starts[detail]; i + 2 < all->starts[detail + 1]; i++) {
            const skl_shape_vertex *corners = &all->vertices[i];
            if (!has_area(corners)) {
                continue;
            }
            if (words) {
                uint32_t a = first_vertex + i * SKL_VERTEX_WORD_COUNT - word;
                uint32_t b = a + SKL_VERTEX_WORD_COUNT;
                words[word] = (skl_uvec4){i % 2 ? b : a, i % 2 ? a : b, b + SKL_VERTEX_WORD_COUNT,
                                          corners->face};
            }
            word++;
        }
    }
    return word;
}

static skirl_result store(skl_meshes *meshes, skirl_world *world, skirl_primitive shape,
                          const strips *all) {
    skl_mesh_header header = {forms[shape].half_size, .curves = forms[shape].curves,
                              .last_detail = all->details - 1};
    uint32_t end = list_triangles(all, &header, NULL);
    uint32_t vertex_count = all->starts[all->details];
    uint32_t slot = 0;
    SKL_TRY(skl_meshes_add(meshes, world, end - SKL_MESH_HEADER_WORDS, vertex_count, &slot));
    skl_stored_mesh *mesh = skl_mesh_at(meshes, slot);
    skl_uvec4 *words = meshes->words + mesh->words.first;
    header.starts[all->details] = end;
    memcpy(words, &header, sizeof header);
    list_triangles(all, &header, words);
    for (size_t i = 0; i < vertex_count; i++) {
        skl_put_vertex(words + end + i * SKL_VERTEX_WORD_COUNT, &all->vertices[i]);
    }
    mesh->triangles = end - header.starts[header.last_detail];
    mesh->size = skl_scale(header.half_size, 2);
    return SKIRL_OK;
}

skirl_result skl_meshes_add_primitives(skl_meshes *meshes, skirl_world *world) {
    for (uint32_t shape = 0; shape < SKL_PRIMITIVES; shape++) {
        strips all = {.details = skl_peak(forms[shape].curves) > 0 ? SKL_PROP_DETAILS : 1};
        trace_strips(shape, &all);
        all.vertices = skl_alloc(&world->allocator, all.starts[all.details], sizeof *all.vertices);
        if (!all.vertices) {
            return SKL_OUT_OF_MEMORY(&world->error, "the primitives");
        }
        trace_strips(shape, &all);
        skirl_result result = store(meshes, world, shape, &all);
        skl_free(&world->allocator, all.vertices);
        SKL_TRY(result);
    }
    return SKIRL_OK;
}
