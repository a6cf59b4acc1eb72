/* Reading what `skirl export` wrote, and measuring it. */
#ifndef TESTS_CLI_OBJ_H
#define TESTS_CLI_OBJ_H

#include "command/vectors.h"
#include "shell.h"

#define OBJ_MOST_ITEMS 65536

/* One object. Indices count from 0 within it. */
typedef struct obj_object {
    uint32_t vertex_count, uv_count, normal_count, triangle_count;
    skirl_vec3 positions[OBJ_MOST_ITEMS];
    skirl_vec3 normals[OBJ_MOST_ITEMS];
    float uvs[OBJ_MOST_ITEMS][2];
    uint32_t triangles[OBJ_MOST_ITEMS][3];
    skirl_vec3 min, max;
} obj_object;

/* Fails unless the file has it, and its faces use only its own vertices, UVs and normals. It lasts
 * until the next call. */
const obj_object *obj_read(const char *path, const char *name);

/* Positive if its triangles face outward. */
double obj_volume(const obj_object *object);

/* The share of its area on which the vertices' normals are within 60° of the triangles'. */
double obj_share_facing_normals(const obj_object *object);

/* Whether each edge has just two triangles, which run along it in opposite directions. */
bool obj_is_closed(const obj_object *object);

#endif
