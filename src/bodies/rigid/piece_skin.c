/* The triangles that rigid pieces are drawn with. */
#include "base/alloc.h"
#include "bodies/place.h"
#include "bodies/rigid/piece_build.h"

/* A face keeps its own normal at a corner where the mean one leans further from it: 35°. */
#define CREASE_COSINE 0.82F
#define MOST_SEARCHED 2048U /* Triangles of a mesh, for each face of a fragment. */
#define FACING_WORTH                                                                               \
    0.25F /* In that search, of facing the right way: a share of the body's size. */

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
                              .part = vertex->part,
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

/* The weights of a triangle's corners at the point of its plane that is nearest to a place. */
static skirl_vec3 weights_at(const skl_mesh *mesh, uint32_t triangle, skirl_vec3 place) {
    skirl_vec3 area = skl_triangle_area(mesh, triangle);
    float weights[3];
    for (uint32_t corner = 0; corner < 3; corner++) {
        skirl_vec3 next = mesh->points[skl_corner_point(mesh, triangle, corner + 1)];
        skirl_vec3 last = mesh->points[skl_corner_point(mesh, triangle, corner + 2)];
        weights[corner] = skl_dot(skl_cross(skl_sub(next, place), skl_sub(last, place)), area) /
                          (2 * skl_dot(area, area));
    }
    return (skirl_vec3){weights[0], weights[1], weights[2]};
}

static skirl_vec3 within_triangle(skirl_vec3 weights) {
    weights = (skirl_vec3){skl_max(weights.x, 0), skl_max(weights.y, 0), skl_max(weights.z, 0)};
    return skl_scale(weights, 1 / (weights.x + weights.y + weights.z));
}

static skl_mesh_vertex vertex_at(const skl_mesh *mesh, uint32_t triangle, skirl_vec3 weights) {
    const uint32_t *corners = mesh->triangles[triangle].corners;
    const float shares[] = {weights.x, weights.y, weights.z};
    skl_mesh_vertex sum = {.part = mesh->vertices[corners[0]].part};
    for (uint32_t corner = 0; corner < 3; corner++) {
        const skl_mesh_vertex *own = &mesh->vertices[corners[corner]];
        sum.position = skl_add_scaled(sum.position, own->position, shares[corner]);
        sum.uv = (skl_vec2){sum.uv.x + own->uv.x * shares[corner],
                            sum.uv.y + own->uv.y * shares[corner]};
    }
    return sum;
}

/* One that is near a place, and faces as `normal` does if that is not zero. */
static uint32_t nearest_triangle(const skl_mesh *mesh, skirl_vec3 place, skirl_vec3 normal,
                                 float size) {
    uint32_t nearest = 0;
    float least = INFINITY;
    for (uint32_t i = 0; i < mesh->triangle_count; i += 1 + mesh->triangle_count / MOST_SEARCHED) {
        skirl_vec3 on = vertex_at(mesh, i, within_triangle(weights_at(mesh, i, place))).position;
        float facing = skl_dot(normal, skl_normalize(skl_triangle_area(mesh, i), SKL_UP));
        float cost = skl_length(skl_sub(on, place)) - FACING_WORTH * size * facing;
        if (cost < least) {
            nearest = i;
            least = cost;
        }
    }
    return nearest;
}

/* An outer face carries on the uvs of the mesh beside it. An inner one has one texel of it. */
static void copy_surface(const skl_mesh *mesh, float size, skl_skin_vertex *corners,
                         uint32_t count) {
    skirl_vec3 centre = SKL_ZERO;
    for (uint32_t i = 0; i < count; i++) {
        centre = skl_add_scaled(centre, corners[i].position, 1 / (float)count);
    }
    bool is_inner = corners->is_inner;
    uint32_t triangle = nearest_triangle(mesh, centre, is_inner ? SKL_ZERO : corners->normal, size);
    for (uint32_t i = 0; i < count; i++) {
        skirl_vec3 weights = is_inner ? within_triangle(weights_at(mesh, triangle, centre))
                                      : weights_at(mesh, triangle, corners[i].position);
        skl_mesh_vertex on = vertex_at(mesh, triangle, weights);
        corners[i].uv = on.uv;
        corners[i].part = on.part;
    }
}

bool skl_skin_fragment(skl_blueprint *blueprint, skl_skin_room *room, const skl_mesh *mesh,
                       uint32_t piece, const skl_polytope *cell, const skl_bulk *bulk) {
    skl_skin *skin = &blueprint->skin;
    skirl_vec3 to_unit = {1 / skin->size.x, 1 / skin->size.y, 1 / skin->size.z};
    for (const skl_polygon *face = cell->faces; face < cell->faces + cell->count; face++) {
        if (!make_room(blueprint, room, face->count, face->count - 2)) {
            return false;
        }
        uint32_t first = skin->vertex_count;
        skirl_vec3 normal = skl_rotate(bulk->axes, face->normal);
        for (uint32_t i = 0; i < face->count; i++) {
            skirl_vec3 position = skl_add(bulk->centre, skl_rotate(bulk->axes, face->corners[i]));
            skin->vertices[skin->vertex_count++] =
                (skl_skin_vertex){position, piece, normal, face->is_inner,
                                  .uv = skl_box_uv(skl_mul(position, to_unit), normal)};
        }
        if (mesh) {
            copy_surface(mesh, skl_peak(skin->size), skin->vertices + first, face->count);
        }
        for (uint32_t i = 2; i < face->count; i++) {
            skin->triangles[skin->triangle_count++] =
                (skl_triangle){{first, first + i - 1, first + i}};
        }
    }
    return true;
}
