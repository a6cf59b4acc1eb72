#include "obj.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* How many of each came before the object. */
typedef struct earlier {
    long vertices, uvs;
} earlier;

static skirl_vec3 read_vector(char *text) {
    skirl_vec3 vector;
    vector.x = strtof(text, &text);
    vector.y = strtof(text, &text);
    vector.z = strtof(text, &text);
    assert_true(isfinite(dot(vector, vector)));
    return vector;
}

static void read_face(char *text, earlier before, obj_object *object) {
    for (int corner = 0; corner < 3; corner++) {
        long vertex = strtol(text, &text, 10);
        long uv = strtol(text + 1, &text, 10);
        assert_int_equal(strtol(text + 1, &text, 10), vertex);
        assert_in_range(vertex - before.vertices, 1, object->vertex_count);
        assert_int_equal(uv, object->uv_count ? vertex - before.vertices + before.uvs : 0);
        object->triangles[object->triangle_count][corner] =
            (uint32_t)(vertex - before.vertices - 1);
    }
    object->triangle_count++;
}

static void read_line(char *line, earlier before, obj_object *object) {
    assert_true(object->vertex_count < OBJ_MOST_ITEMS && object->triangle_count < OBJ_MOST_ITEMS);
    if (strncmp(line, "v ", 2) == 0) {
        skirl_vec3 position = object->positions[object->vertex_count++] = read_vector(line + 2);
        object->min = lesser(object->min, position);
        object->max = greater(object->max, position);
    } else if (strncmp(line, "vn ", 3) == 0) {
        object->normals[object->normal_count++] = read_vector(line + 3);
    } else if (strncmp(line, "vt ", 3) == 0) {
        skirl_vec3 uv = read_vector(line + 3);
        object->uvs[object->uv_count][0] = uv.x;
        object->uvs[object->uv_count++][1] = uv.y;
    } else if (strncmp(line, "f ", 2) == 0) {
        read_face(line + 2, before, object);
    }
}

const obj_object *obj_read(const char *path, const char *name) {
    static obj_object object;
    object.vertex_count = object.uv_count = object.normal_count = object.triangle_count = 0;
    object.min = times(diagonal, FLT_MAX);
    object.max = times(diagonal, -FLT_MAX);
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    earlier before = {0};
    bool is_within = false;
    for (char line[256]; fgets(line, sizeof line, file);) {
        line[strcspn(line, "\n")] = '\0';
        if (strncmp(line, "o ", 2) == 0) {
            is_within = strcmp(line + 2, name) == 0;
        } else if (is_within) {
            read_line(line, before, &object);
        } else {
            before.vertices += strncmp(line, "v ", 2) == 0;
            before.uvs += strncmp(line, "vt ", 3) == 0;
        }
    }
    fclose(file);
    if (object.triangle_count == 0) {
        fail_msg("%s has no object %s", path, name);
    }
    assert_int_equal(object.normal_count, object.vertex_count);
    return &object;
}

/* Its length is twice the triangle's area. */
static skirl_vec3 face_normal(const obj_object *object, const uint32_t *corners) {
    skirl_vec3 first = object->positions[corners[0]];
    return cross(between(first, object->positions[corners[1]]),
                 between(first, object->positions[corners[2]]));
}

double obj_volume(const obj_object *object) {
    double volume = 0;
    for (uint32_t i = 0; i < object->triangle_count; i++) {
        const uint32_t *corners = object->triangles[i];
        skirl_vec3 offset = between(object->min, object->positions[corners[0]]);
        volume += dot(offset, face_normal(object, corners)) / 6.0;
    }
    return volume;
}

double obj_share_facing_normals(const obj_object *object) {
    double facing = 0;
    double all = 0;
    for (uint32_t i = 0; i < 3 * object->triangle_count; i++) {
        const uint32_t *corners = object->triangles[i / 3];
        skirl_vec3 own = face_normal(object, corners);
        facing += dot(unit(own), object->normals[corners[i % 3]]) > 0.5F ? length_of(own) : 0;
        all += length_of(own);
    }
    return facing / all;
}

static int compare_edges(const void *a, const void *b) {
    uint64_t first = *(const uint64_t *)a;
    uint64_t second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

bool obj_is_closed(const obj_object *object) {
    static uint64_t edges[3 * OBJ_MOST_ITEMS];
    size_t count = (size_t)3 * object->triangle_count;
    for (size_t i = 0; i < count; i++) {
        const uint32_t *corners = object->triangles[i / 3];
        edges[i] = (uint64_t)corners[i % 3] << 32 | corners[(i + 1) % 3];
    }
    qsort(edges, count, sizeof *edges, compare_edges);
    bool is_closed = true;
    for (size_t i = 0; i < count; i++) {
        uint64_t back = edges[i] << 32 | edges[i] >> 32;
        is_closed &= (i == 0 || edges[i] != edges[i - 1]) &&
                     bsearch(&back, edges, count, sizeof *edges, compare_edges);
    }
    return is_closed;
}
