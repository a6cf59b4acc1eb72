/* The triangles that rigid pieces are drawn with. */
#include "base/alloc.h"
#include "bodies/place.h"
#include "bodies/rigid/piece_build.h"

/* A face keeps its own normal at a corner where the mean one leans further from it: 35°. */
#define CREASE_COSINE 0.82F

static bool make_room(skl_blueprint *blueprint, skl_skin_room *room, uint32_t vertices,
                      uint32_t triangles) {
    skl_skin *skin = &blueprint->skin;
    return SKL_RESERVE(blueprint->allocator, skin->vertices, room->vertices,
                       (size_t)skin->vertex_count + vertices) &&
           SKL_RESERVE(blueprint->allocator, skin->triangles, room->triangles,
                       (size_t)skin->triangle_count + triangles);
}

static void add_triangle(skl_skin *skin, const skl_mesh *mesh, uint32_t triangle,
                         const skirl_vec3 *normals) {
    skirl_vec3 flat = skl_normalize(skl_triangle_area(mesh, triangle), SKL_UP);
    for (uint32_t corner = 0; corner < 3; corner++) {
        const skl_mesh_vertex *vertex = &mesh->vertices[mesh->triangles[triangle].corners[corner]];
        skirl_vec3 mean = skl_normalize(normals[vertex->point], flat);
        skin->triangles[skin->triangle_count].corners[corner] = skin->vertex_count;
        skin->vertices[skin->vertex_count++] =
            (skl_skin_vertex){.position = vertex->position,
                              .normal = skl_dot(mean, flat) > CREASE_COSINE ? mean : flat,
                              .uv = vertex->uv};
    }
    skin->triangle_count++;
}

/* It grows with the triangle's angle there, so a mean does not depend on how a face is split. */
static float corner_weight(const skl_mesh *mesh, uint32_t triangle, uint32_t corner) {
    skirl_vec3 at = mesh->points[skl_corner_point(mesh, triangle, corner)];
    skirl_vec3 next = skl_sub(mesh->points[skl_corner_point(mesh, triangle, corner + 1)], at);
    skirl_vec3 last = skl_sub(mesh->points[skl_corner_point(mesh, triangle, corner + 2)], at);
    return skl_length(skl_sub(skl_normalize(next, SKL_UP), skl_normalize(last, SKL_UP)));
}

bool skl_skin_mesh(skl_blueprint *blueprint, skl_skin_room *room, const skl_mesh *mesh) {
    skirl_vec3 *normals = skl_alloc(blueprint->allocator, mesh->point_count, sizeof *normals);
    bool has_room =
        normals && make_room(blueprint, room, 3 * mesh->triangle_count, mesh->triangle_count);
    for (uint32_t i = 0; has_room && i < mesh->triangle_count; i++) {
        skirl_vec3 flat = skl_normalize(skl_triangle_area(mesh, i), SKL_UP);
        for (uint32_t corner = 0; corner < 3; corner++) {
            skirl_vec3 *sum = &normals[skl_corner_point(mesh, i, corner)];
            *sum = skl_add_scaled(*sum, flat, corner_weight(mesh, i, corner));
        }
    }
    for (uint32_t i = 0; has_room && i < mesh->triangle_count; i++) {
        add_triangle(&blueprint->skin, mesh, i, normals);
    }
    skl_free(blueprint->allocator, normals);
    return has_room;
}

/* As on the side of the body's box that the face is most turned to. */
static skl_vec2 box_uv(skirl_vec3 size, skirl_vec3 position, skirl_vec3 normal) {
    skirl_vec3 at = {position.x / size.x + 0.5F, position.y / size.y + 0.5F,
                     position.z / size.z + 0.5F};
    if (fabsf(normal.y) > skl_max(fabsf(normal.x), fabsf(normal.z))) {
        return (skl_vec2){at.x, at.z};
    }
    return (skl_vec2){fabsf(normal.x) > fabsf(normal.z) ? at.z : at.x, at.y};
}

bool skl_skin_fragment(skl_blueprint *blueprint, skl_skin_room *room, uint32_t piece,
                       const skl_polytope *cell, const skl_bulk *bulk) {
    skl_skin *skin = &blueprint->skin;
    for (const skl_polygon *face = cell->faces; face < cell->faces + cell->count; face++) {
        if (!make_room(blueprint, room, face->count, face->count - 2)) {
            return false;
        }
        uint32_t first = skin->vertex_count;
        skirl_vec3 normal = skl_rotate(bulk->axes, face->normal);
        for (uint32_t i = 0; i < face->count; i++) {
            skirl_vec3 position = skl_add(bulk->centre, skl_rotate(bulk->axes, face->corners[i]));
            skin->vertices[skin->vertex_count++] = (skl_skin_vertex){
                position, piece, normal, face->is_inner, box_uv(skin->size, position, normal)};
        }
        for (uint32_t i = 2; i < face->count; i++) {
            skin->triangles[skin->triangle_count++] =
                (skl_triangle){{first, first + i - 1, first + i}};
        }
    }
    return true;
}
