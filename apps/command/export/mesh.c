#include "mesh.h"

#include <stdlib.h>

#define FIRST_ROOM 1024U
#define MOST_ROOM (1U << 30)

void mesh_clear(triangle_mesh *mesh) {
    mesh->vertex_count = 0;
    mesh->triangle_count = 0;
}

void mesh_release(triangle_mesh *mesh) {
    free(mesh->vertices);
    free(mesh->triangles);
    *mesh = (triangle_mesh){0};
}

/* Gives the array, which then has room for one more unless the mesh is out of memory. */
static void *make_room(triangle_mesh *mesh, void *items, size_t item_bytes, uint32_t count,
                       uint32_t *room) {
    if (count < *room || mesh->is_out_of_memory) {
        return items;
    }
    uint32_t wanted = *room ? 2 * *room : FIRST_ROOM;
    void *grown = wanted <= MOST_ROOM ? realloc(items, wanted * item_bytes) : NULL;
    mesh->is_out_of_memory = !grown;
    *room = grown ? wanted : *room;
    return grown ? grown : items;
}

uint32_t mesh_add_vertex(triangle_mesh *mesh, mesh_vertex vertex) {
    mesh->vertices =
        make_room(mesh, mesh->vertices, sizeof vertex, mesh->vertex_count, &mesh->vertex_room);
    if (mesh->is_out_of_memory) {
        return 0;
    }
    mesh->vertices[mesh->vertex_count] = vertex;
    return mesh->vertex_count++;
}

void mesh_add_triangle(triangle_mesh *mesh, mesh_triangle triangle) {
    const uint32_t *corners = triangle.corners;
    if (corners[0] == corners[1] || corners[1] == corners[2] || corners[2] == corners[0]) {
        return;
    }
    mesh->triangles = make_room(mesh, mesh->triangles, sizeof triangle, mesh->triangle_count,
                                &mesh->triangle_room);
    if (!mesh->is_out_of_memory) {
        mesh->triangles[mesh->triangle_count++] = triangle;
    }
}

static bool coincide(const triangle_mesh *mesh, uint32_t a, uint32_t b) {
    return length_of(between(mesh->vertices[a].position, mesh->vertices[b].position)) == 0;
}

/* A row that has shrunk to a point, as at a pole, is the tip of its triangles and never a side. */
void mesh_join_rows(triangle_mesh *mesh, uint32_t upper, uint32_t lower, uint32_t sides) {
    for (uint32_t side = 0; side < sides && !mesh->is_out_of_memory; side++) {
        uint32_t above = upper + side;
        uint32_t below = lower + side;
        if (!coincide(mesh, above, above + 1)) {
            mesh_add_triangle(mesh, (mesh_triangle){{above, above + 1, below}});
        }
        if (!coincide(mesh, below, below + 1)) {
            mesh_add_triangle(mesh, (mesh_triangle){{above + 1, below + 1, below}});
        }
    }
}

void mesh_find_normals(triangle_mesh *mesh) {
    mesh_vertex *vertices = mesh->vertices;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        vertices[i].normal = (skirl_vec3){0};
    }
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t *corners = mesh->triangles[i].corners;
        skirl_vec3 first = vertices[corners[0]].position;
        skirl_vec3 area = cross(between(first, vertices[corners[1]].position),
                                between(first, vertices[corners[2]].position));
        for (int corner = 0; corner < 3; corner++) {
            vertices[corners[corner]].normal = moved(vertices[corners[corner]].normal, area, 1);
        }
    }
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        vertices[i].normal = unit(vertices[i].normal);
    }
}
