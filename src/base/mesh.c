#include "base/mesh.h"

#include "base/alloc.h"
#include "base/random.h"

#include <stdio.h>

/* Vertices are joined on a lattice of this share of the mesh's size. It also joins most of those
 * that an exporter has rounded differently. */
#define WELD_SHARE 1.0e-6F
#define LEAST_HEIGHT 1.0e-5F /* Of a triangle, as a share of its longest side. */

static skirl_result check_vertex(const skirl_mesh *mesh, uint32_t vertex, const char *field,
                                 skirl_error *error) {
    char name[96];
    if (skl_check_vec3(NULL, field, mesh->positions[vertex]) != SKIRL_OK) {
        (void)snprintf(name, sizeof name, "%s.positions[%u]", field, vertex);
        return skl_check_vec3(error, name, mesh->positions[vertex]);
    }
    const float *uv = mesh->uvs ? mesh->uvs + 2 * (size_t)vertex : NULL;
    if (uv && !(isfinite(uv[0]) && isfinite(uv[1]))) {
        return SKL_FAIL(error, SKIRL_ERROR_INVALID, "%s.uvs is not finite at vertex %u", field,
                        vertex);
    }
    return SKIRL_OK;
}

skirl_result skl_check_mesh(const skirl_mesh *mesh, const char *field, skirl_error *error) {
    if (!mesh || !mesh->positions || !mesh->indices) {
        return SKL_FAIL(error, SKIRL_ERROR_INVALID, "%s needs positions and indices", field);
    }
    if (mesh->vertex_count > SKL_MAX_MESH_VERTICES ||
        mesh->triangle_count > SKL_MAX_MESH_TRIANGLES) {
        return SKL_FAIL(error, SKIRL_ERROR_LIMIT,
                        "%s has %u vertices and %u triangles; the limits are %u and %u", field,
                        mesh->vertex_count, mesh->triangle_count, SKL_MAX_MESH_VERTICES,
                        SKL_MAX_MESH_TRIANGLES);
    }
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        SKL_TRY(check_vertex(mesh, i, field, error));
    }
    for (uint32_t i = 0; i < 3 * mesh->triangle_count; i++) {
        if (mesh->indices[i] >= mesh->vertex_count) {
            return SKL_FAIL(error, SKIRL_ERROR_INVALID,
                            "%s.indices[%u] is %u; there are %u vertices", field, i,
                            mesh->indices[i], mesh->vertex_count);
        }
    }
    return SKIRL_OK;
}

bool skl_mesh_reserve(skl_mesh *mesh, uint32_t vertex_count, uint32_t triangle_count) {
    mesh->vertices = skl_alloc(mesh->allocator, vertex_count, sizeof *mesh->vertices);
    mesh->points = skl_alloc(mesh->allocator, vertex_count, sizeof *mesh->points);
    mesh->triangles = skl_alloc(mesh->allocator, triangle_count, sizeof *mesh->triangles);
    mesh->vertex_count = vertex_count;
    mesh->triangle_count = triangle_count;
    return mesh->vertices && mesh->points && mesh->triangles;
}

void skl_mesh_free(skl_mesh *mesh) {
    if (mesh->allocator) {
        skl_free(mesh->allocator, mesh->vertices);
        skl_free(mesh->allocator, mesh->triangles);
        skl_free(mesh->allocator, mesh->points);
    }
    *mesh = (skl_mesh){.allocator = mesh->allocator};
}

static skirl_vec3 corner_of(const skl_mesh *mesh, uint32_t triangle, uint32_t corner) {
    return mesh->vertices[mesh->triangles[triangle].corners[corner % 3]].position;
}

skirl_vec3 skl_triangle_area(const skl_mesh *mesh, uint32_t triangle) {
    skirl_vec3 first = corner_of(mesh, triangle, 0);
    return skl_scale(skl_cross(skl_sub(corner_of(mesh, triangle, 1), first),
                               skl_sub(corner_of(mesh, triangle, 2), first)),
                     0.5F);
}

double skl_mesh_volume(const skl_mesh *mesh) {
    skl_point sum = {0, 0, 0};
    for (uint32_t i = 0; i < mesh->point_count; i++) {
        sum = skl_point_add(sum, mesh->points[i]);
    }
    skirl_vec3 mean = skl_scale(skl_point_to_vec3(sum), 1 / (float)mesh->point_count);
    double volume = 0;
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        volume += skl_dot(skl_triangle_area(mesh, i), skl_sub(corner_of(mesh, i, 0), mean)) / 3;
    }
    return volume;
}

typedef struct lattice {
    skirl_vec3 origin;
    float steps_per_metre;
} lattice;

static lattice lattice_for(const skl_mesh *mesh) {
    skirl_vec3 origin = mesh->vertex_count ? mesh->vertices[0].position : (skirl_vec3){0, 0, 0};
    float size = 1.0e-12F;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        size = skl_max(size, skl_length(skl_sub(mesh->vertices[i].position, origin)));
    }
    return (lattice){origin, 1 / (WELD_SHARE * size)};
}

static skl_uvec4 site_of(lattice on, skirl_vec3 position) {
    skirl_vec3 steps = skl_scale(skl_sub(position, on.origin), on.steps_per_metre);
    return (skl_uvec4){(uint32_t)(int32_t)floorf(steps.x + 0.5F),
                       (uint32_t)(int32_t)floorf(steps.y + 0.5F),
                       (uint32_t)(int32_t)floorf(steps.z + 0.5F)};
}

static uint32_t hash_of(skl_uvec4 key) {
    return skl_hash_pair(skl_hash_pair(key.x, key.y), key.z);
}

static bool is_same(skl_uvec4 a, skl_uvec4 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

/* Moves each vertex onto the first at its site, and leaves that one's number as its `point`.
 * `table` has twice as many zeros as there are vertices. */
static void join_vertices(skl_mesh *mesh, uint32_t *table) {
    lattice on = lattice_for(mesh);
    uint32_t size = 2 * mesh->vertex_count;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        skl_uvec4 site = site_of(on, mesh->vertices[i].position);
        uint32_t at = hash_of(site) % size;
        for (; table[at] != 0; at = (at + 1) % size) {
            if (is_same(site_of(on, mesh->vertices[table[at] - 1].position), site)) {
                break;
            }
        }
        table[at] = table[at] ? table[at] : i + 1;
        mesh->vertices[i].point = table[at] - 1;
        mesh->vertices[i].position = mesh->vertices[table[at] - 1].position;
    }
}

static bool has_area(const skl_mesh *mesh, uint32_t triangle) {
    float longest = 0;
    for (uint32_t i = 0; i < 3; i++) {
        skirl_vec3 side = skl_sub(corner_of(mesh, triangle, i + 1), corner_of(mesh, triangle, i));
        longest = skl_max(longest, skl_dot(side, side));
    }
    return 2 * skl_length(skl_triangle_area(mesh, triangle)) > LEAST_HEIGHT * longest;
}

/* The same for the same three points, in any order. */
static skl_uvec4 key_of(const skl_mesh *mesh, uint32_t triangle) {
    uint32_t a = skl_corner_point(mesh, triangle, 0);
    uint32_t b = skl_corner_point(mesh, triangle, 1);
    uint32_t c = skl_corner_point(mesh, triangle, 2);
    return (skl_uvec4){skl_min_u32(a, skl_min_u32(b, c)), skl_max_u32(a, skl_max_u32(b, c)),
                       a + b + c};
}

/* Whether no kept triangle has its points, as the back of a two-sided one does. If so, it enters
 * the table as the one numbered `kept`. */
static bool is_new(const skl_mesh *mesh, uint32_t triangle, uint32_t kept, uint32_t *table) {
    uint32_t size = 2 * mesh->triangle_count;
    skl_uvec4 key = key_of(mesh, triangle);
    uint32_t at = hash_of(key) % size;
    for (; table[at] != 0; at = (at + 1) % size) {
        if (is_same(key_of(mesh, table[at] - 1), key)) {
            return false;
        }
    }
    table[at] = kept + 1;
    return true;
}

/* `numbers` has a zero for each vertex, and `table` two for each triangle. */
static void number_points(skl_mesh *mesh, uint32_t *numbers, uint32_t *table) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        if (has_area(mesh, i) && is_new(mesh, i, kept, table)) {
            for (uint32_t corner = 0; corner < 3; corner++) {
                numbers[skl_corner_point(mesh, i, corner)] = 1;
            }
            mesh->triangles[kept++] = mesh->triangles[i];
        }
    }
    mesh->triangle_count = kept;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        skl_mesh_vertex *vertex = &mesh->vertices[i];
        if (numbers[i]) {
            mesh->points[mesh->point_count] = vertex->position;
            vertex->point = mesh->point_count++;
        } else {
            vertex->point = vertex->point < i ? mesh->vertices[vertex->point].point : SKL_NO_POINT;
        }
    }
}

skirl_result skl_mesh_weld(skl_mesh *mesh, const char *field, skirl_error *error) {
    size_t vertices = mesh->vertex_count;
    uint32_t *words =
        skl_alloc(mesh->allocator, 3 * vertices + 2 * mesh->triangle_count, sizeof *words);
    if (!words) {
        return SKL_OUT_OF_MEMORY(error, field);
    }
    join_vertices(mesh, words + vertices);
    number_points(mesh, words, words + 3 * vertices);
    skl_free(mesh->allocator, words);
    if (mesh->triangle_count == 0) {
        return SKL_FAIL(error, SKIRL_ERROR_INVALID, "%s has no triangle with any area", field);
    }
    bool is_inside_out = skl_mesh_volume(mesh) < 0;
    for (uint32_t i = 0; is_inside_out && i < mesh->triangle_count; i++) {
        const uint32_t *corners = mesh->triangles[i].corners;
        mesh->triangles[i] = (skl_triangle){{corners[0], corners[2], corners[1]}};
    }
    return SKIRL_OK;
}
