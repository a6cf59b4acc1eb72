/* A triangle mesh that is being built. */
#ifndef APPS_EXPORT_MESH_H
#define APPS_EXPORT_MESH_H

#include "command/vectors.h"

typedef struct mesh_vertex {
    skirl_vec3 position;
    skirl_vec3 normal;
    float u, v; /* From the top left of a picture. */
} mesh_vertex;

typedef struct mesh_triangle {
    uint32_t corners[3]; /* Anticlockwise, seen from outside. */
    bool is_inner;       /* Laid bare by breaking. */
} mesh_triangle;

/* Zero is empty. Once memory has run out nothing more is added, so ask once, at the end. */
typedef struct triangle_mesh {
    mesh_vertex *vertices;
    mesh_triangle *triangles;
    uint32_t vertex_count, vertex_room;
    uint32_t triangle_count, triangle_room;
    bool is_out_of_memory;
} triangle_mesh;

/* Where a shape is put. */
typedef struct mesh_pose {
    skirl_vec3 position;
    skirl_quat rotation;
    skirl_vec3 scale;
} mesh_pose;

/* Keeps its memory. */
void mesh_clear(triangle_mesh *mesh);
void mesh_release(triangle_mesh *mesh);

/* Gives its index. */
uint32_t mesh_add_vertex(triangle_mesh *mesh, mesh_vertex vertex);

/* One with a repeated corner is left out. */
void mesh_add_triangle(triangle_mesh *mesh, mesh_triangle triangle);

/* Joins two rows of `sides` + 1 vertices, which start at those indices. */
void mesh_join_rows(triangle_mesh *mesh, uint32_t upper, uint32_t lower, uint32_t sides);

/* Gives each vertex the mean normal of its triangles, by their areas. */
void mesh_find_normals(triangle_mesh *mesh);

/* shapes.c */
void mesh_add_primitive(triangle_mesh *mesh, skirl_primitive shape, mesh_pose pose);
void mesh_add_model(triangle_mesh *mesh, const skirl_mesh *model, mesh_pose pose);

/* An icosahedron with shared corners, so that it is closed. */
void mesh_add_drop(triangle_mesh *mesh, skirl_vec3 centre, float volume);

#endif
