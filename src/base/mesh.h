/* A triangle mesh that has been checked and welded. */
#ifndef SKL_BASE_MESH_H
#define SKL_BASE_MESH_H

#include "base/error.h"
#include "base/vector.h"

#define SKL_MAX_MESH_VERTICES 4194304U
#define SKL_MAX_MESH_TRIANGLES 8388608U
#define SKL_NO_POINT UINT32_MAX

typedef struct skl_mesh_vertex {
    skirl_vec3 position;
    skl_vec2 uv;
    uint32_t point; /* SKL_NO_POINT if no triangle has a corner there. */
    uint16_t part;
} skl_mesh_vertex;

typedef struct skl_triangle {
    uint32_t corners[3];
} skl_triangle;

/* Vertices keep the numbers that they were given. Those at one place share a point. */
typedef struct skl_mesh {
    const skirl_allocator *allocator;
    skl_mesh_vertex *vertices;
    skl_triangle *triangles; /* Of vertices. */
    skirl_vec3 *points;      /* In the order of their first vertices. */
    uint32_t vertex_count, triangle_count, point_count;
} skl_mesh;

skirl_result skl_check_mesh(const skirl_mesh *mesh, const char *field, skirl_error *error);

/* Gives a mesh that has only its allocator so many zeroed vertices and triangles. */
bool skl_mesh_reserve(skl_mesh *mesh, uint32_t vertex_count, uint32_t triangle_count);

/* Finds the points, drops the triangles that are repeated or have no area, and winds the rest
 * anticlockwise from outside, as far as they have an outside. It fails if none is left. */
skirl_result skl_mesh_weld(skl_mesh *mesh, const char *field, skirl_error *error);

/* Takes a zeroed one too. */
void skl_mesh_free(skl_mesh *mesh);

static inline uint32_t skl_corner_point(const skl_mesh *mesh, uint32_t triangle, uint32_t corner) {
    return mesh->vertices[mesh->triangles[triangle].corners[corner % 3]].point;
}

/* Upright, and not mirrored, on the side of a centred unit box that a normal is most turned to. */
static inline skl_vec2 skl_box_uv(skirl_vec3 at, skirl_vec3 normal) {
    if (fabsf(normal.y) > skl_max(fabsf(normal.x), fabsf(normal.z))) {
        return (skl_vec2){0.5F + at.x, 0.5F + at.z};
    }
    float right = fabsf(normal.x) > fabsf(normal.z) ? -at.z * copysignf(1, normal.x)
                                                    : at.x * copysignf(1, normal.z);
    return (skl_vec2){0.5F + right, 0.5F - at.y};
}

/* Its normal, times its area. */
skirl_vec3 skl_triangle_area(const skl_mesh *mesh, uint32_t triangle);

/* What it encloses, as seen from the mean of its points. */
double skl_mesh_volume(const skl_mesh *mesh);

#endif
