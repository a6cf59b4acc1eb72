/* Triangle meshes that a scene spells out: vertices and faces, or a table of heights. */
#include "scene/reader.h"

#include "base/alloc.h"
#include "scene/land.h"

#include <stdio.h>
#include <string.h>

typedef struct number_list {
    float *at;
    uint32_t rows, columns;
} number_list;

bool skl_read_index(skl_reader *reader, const skl_node *node, const char *key, const char *owner,
                    uint32_t count, uint32_t *index) {
    double number = -1;
    const char *rest = node->kind == SKL_NODE_TEXT ? skl_parse_number(node->text, &number) : NULL;
    if (!rest || *rest || !(number >= 0 && number < count && number == floor(number))) {
        skl_reject(reader->document, node->value_place, "out-of-range",
                   "`%s` has %.40s; the vertices of \"%.60s\" are numbered from 0 to %u", key,
                   node->kind == SKL_NODE_TEXT ? node->text : "something that is no number", owner,
                   count - 1);
        return false;
    }
    *index = (uint32_t)number;
    return true;
}

static bool reject_mesh(skl_reader *reader, const skl_node *node, const char *key,
                        const char *need) {
    skl_reject(reader->document, node->value_place, "bad-mesh", "`%s` needs %s", key, need);
    return false;
}

static bool read_cell(skl_reader *reader, const char *key, const skl_node *node, uint32_t row,
                      float *number) {
    char name[48];
    (void)snprintf(name, sizeof name, "%.30s[%u]", key, row);
    const skl_row coordinate = {name, SKL_NUMBER, 0, NULL, -SKL_MAX_LENGTH, SKL_MAX_LENGTH, "m"};
    skl_node value = *node;
    value.key = NULL;
    double ignored = 0;
    if (node->kind != SKL_NODE_TEXT || !skl_parse_number(node->text, &ignored)) {
        return reject_mesh(reader, node, name, "finite numbers");
    }
    return skl_read_value(reader->document, &coordinate, &value, number) ||
           (!skl_document_failed(reader->document) && reject_mesh(reader, node, name, "metres"));
}

/* `{ x: 1, y: 2, z: 3 }` may come in any order. */
static uint32_t column_of(const skl_node *cell, uint32_t ordinal, uint32_t columns) {
    static const char *const axes[] = {"x u", "y v", "z"};
    for (uint32_t axis = 0; axis < SKL_COUNT(axes) && axis < columns; axis++) {
        ordinal = skl_node_is(cell, axes[axis]) ? axis : ordinal;
    }
    return ordinal;
}

/* A list of rows, or a flat list. With no `columns`, the first row gives them. */
static bool read_numbers(skl_reader *reader, const skl_node *node, uint32_t columns,
                         number_list *list) {
    if (node->kind != SKL_NODE_LIST || !node->first) {
        return reject_mesh(reader, node, node->key, "a list of numbers, or of rows of them");
    }
    bool is_flat = !node->first->first;
    uint32_t items = skl_count_children(node);
    if (columns == 0) {
        columns = is_flat ? (uint32_t)sqrt(items) : skl_count_children(node->first);
    }
    char need[64];
    (void)snprintf(need, sizeof need, "rows of %u numbers each", columns);
    for (const skl_node *row = node->first; row; row = row->next) {
        if (is_flat ? items % columns != 0 : skl_count_children(row) != columns) {
            return reject_mesh(reader, is_flat ? node : row, node->key, need);
        }
    }
    *list = (number_list){NULL, is_flat ? items / columns : items, columns};
    list->at = skl_store_take(reader->store, (size_t)list->rows * columns, sizeof(float));
    uint32_t index = 0;
    bool is_read = list->at != NULL;
    for (const skl_node *row = node->first; row && is_read; row = row->next) {
        const skl_node *end = is_flat ? row->next : NULL;
        for (const skl_node *cell = is_flat ? row : row->first; cell != end && is_read;
             cell = cell->next, index++) {
            uint32_t at = index - index % columns + column_of(cell, index % columns, columns);
            is_read = read_cell(reader, node->key, cell, index / columns, &list->at[at]);
        }
    }
    return is_read;
}

/* A face with more corners than three becomes a fan. */
static bool read_face(skl_reader *reader, const skl_block *block, const char *key,
                      const skl_node **corner, uint32_t corners, skirl_mesh *mesh) {
    uint32_t *indices = (uint32_t *)mesh->indices;
    uint32_t first = 0;
    uint32_t last = 0;
    for (uint32_t i = 0; i < corners; i++, *corner = (*corner)->next) {
        uint32_t vertex = 0;
        if (!skl_read_index(reader, *corner, key, block->name, mesh->vertex_count, &vertex)) {
            return false;
        }
        if (i >= 2) {
            const uint32_t triangle[] = {first, last, vertex};
            memcpy(indices + (size_t)3 * mesh->triangle_count++, triangle, sizeof triangle);
        }
        first = i == 0 ? vertex : first;
        last = vertex;
    }
    return true;
}

static bool read_faces(skl_reader *reader, const skl_block *block, const skl_node *node,
                       skirl_mesh *mesh) {
    const char *need = "three vertices' numbers for each triangle, or a list for each face";
    uint32_t items = node->kind == SKL_NODE_LIST ? skl_count_children(node) : 0;
    bool is_flat = items > 0 && !node->first->first;
    if (items == 0 || (is_flat && items % 3 != 0)) {
        return reject_mesh(reader, node, node->key, need);
    }
    uint32_t triangles = is_flat ? items / 3 : 0;
    for (const skl_node *face = node->first; face && !is_flat; face = face->next) {
        if (skl_count_children(face) < 3) {
            return reject_mesh(reader, face, node->key, need);
        }
        triangles += skl_count_children(face) - 2;
    }
    mesh->indices = skl_store_take(reader->store, triangles, 3 * sizeof(uint32_t));
    bool is_read = mesh->indices != NULL;
    for (const skl_node *face = node->first; face && is_read;) {
        const skl_node *corner = is_flat ? face : face->first;
        is_read = read_face(reader, block, node->key, &corner,
                            is_flat ? 3 : skl_count_children(face), mesh);
        face = is_flat ? corner : face->next;
    }
    return is_read;
}

static bool take_each_three(skl_reader *reader, const skl_node *vertices, skirl_mesh *mesh) {
    if (mesh->vertex_count % 3 != 0) {
        return reject_mesh(reader, vertices, vertices->key,
                           "`triangles` beside it, or three vertices for each triangle");
    }
    uint32_t *indices = skl_store_take(reader->store, mesh->vertex_count, sizeof *indices);
    for (uint32_t i = 0; indices && i < mesh->vertex_count; i++) {
        indices[i] = i;
    }
    mesh->indices = indices;
    mesh->triangle_count = mesh->vertex_count / 3;
    return indices != NULL;
}

bool skl_has_area(const skirl_mesh *mesh) {
    const skirl_vec3 *at = mesh->positions;
    bool is_found = false;
    for (const uint32_t *corner = mesh->indices;
         !is_found && corner < mesh->indices + (size_t)3 * mesh->triangle_count; corner += 3) {
        is_found = skl_length(skl_cross(skl_sub(at[corner[1]], at[corner[0]]),
                                        skl_sub(at[corner[2]], at[corner[0]]))) > 0;
    }
    return is_found;
}

static bool read_triangles(skl_reader *reader, const skl_block *block, const skl_mesh_keys *keys,
                           skirl_mesh *mesh) {
    number_list positions;
    number_list uvs = {0};
    if (!read_numbers(reader, keys->vertices, 3, &positions) ||
        (keys->uvs && !read_numbers(reader, keys->uvs, 2, &uvs))) {
        return false;
    }
    if (keys->uvs && uvs.rows != positions.rows) {
        return reject_mesh(reader, keys->uvs, keys->uvs->key, "two numbers for each vertex");
    }
    *mesh = (skirl_mesh){(const skirl_vec3 *)positions.at, uvs.at, positions.rows};
    bool has_faces = keys->faces ? read_faces(reader, block, keys->faces, mesh)
                                 : take_each_three(reader, keys->vertices, mesh);
    return has_faces &&
           (skl_has_area(mesh) || reject_mesh(reader, keys->vertices, keys->vertices->key,
                                              "at least one triangle that has an area"));
}

static bool read_heights(skl_reader *reader, const skl_mesh_keys *keys, skl_scene_mesh *ground) {
    number_list table;
    if (!read_numbers(reader, keys->heights, keys->columns, &table)) {
        return false;
    }
    if (table.rows < 2 || table.columns < 2 ||
        skl_max_u32(table.rows, table.columns) > SKIRL_MAX_HEIGHT_RESOLUTION) {
        return reject_mesh(reader, keys->heights, keys->heights->key,
                           "from 2 to 2049 rows, of from 2 to 2049 numbers each");
    }
    uint32_t columns = ground->columns = keys->resolution ? keys->resolution : table.columns;
    uint32_t rows = ground->rows = keys->resolution ? keys->resolution : table.rows;
    if (!skl_afford(reader, columns * rows, keys->heights->value_place)) {
        return false;
    }
    float *heights = skl_store_take(reader->store, (size_t)columns * rows, sizeof *heights);
    skirl_vec3 *positions =
        skl_store_take(reader->store, (size_t)columns * rows, sizeof *positions);
    uint32_t *indices = skl_store_take(reader->store, (size_t)columns * rows, 6 * sizeof *indices);
    ground->heights = heights;
    ground->mesh = (skirl_mesh){positions, NULL, columns * rows, indices};
    for (uint32_t i = 0; heights && positions && indices && i < columns * rows; i++) {
        uint32_t row = i / columns;
        float u = (float)(i % columns) / (float)(columns - 1);
        float v = (float)row / (float)(rows - 1);
        heights[i] = keys->resolution ? skl_smooth_height(table.at, table.columns, table.rows, u, v)
                                      : table.at[i];
        positions[i] = (skirl_vec3){u - 0.5F, heights[i], v - 0.5F};
        if (i % columns + 1 < columns && row + 1 < rows) {
            const uint32_t cell[] = {i, i + columns, i + 1, i + 1, i + columns, i + columns + 1};
            memcpy(indices + (size_t)3 * ground->mesh.triangle_count, cell, sizeof cell);
            ground->mesh.triangle_count += 2;
        }
    }
    return ground->mesh.triangle_count > 0;
}

const skirl_mesh *skl_bound_mesh(skl_scene_mesh *mesh) {
    mesh->box = skl_empty_box();
    for (uint32_t i = 0; i < mesh->mesh.vertex_count; i++) {
        mesh->box =
            skl_box_union(mesh->box, (skl_box){mesh->mesh.positions[i], mesh->mesh.positions[i]});
    }
    return &mesh->mesh;
}

static bool make_mesh(skl_reader *reader, const skl_block *block, const skl_mesh_keys *keys,
                      skl_scene_mesh *mesh) {
    if (keys->vertices) {
        return read_triangles(reader, block, keys, &mesh->mesh);
    }
    if (keys->heights) {
        return read_heights(reader, keys, mesh);
    }
    return keys->sections ? skl_make_loft(reader, keys, mesh)
                          : skl_make_leaves(reader, block, keys, mesh);
}

/* The objects that take a mesh from one template share it. */
const skirl_mesh *skl_read_mesh(skl_reader *reader, const skl_block *block,
                                const skl_mesh_keys *keys) {
    if (!skl_says_mesh(keys)) {
        return NULL;
    }
    char name[160];
    const skl_node *first = keys->vertices ? keys->vertices : keys->heights;
    first = first ? first : keys->sections;
    int length =
        snprintf(name, sizeof name, "%u %u %u %u %u %u %a %a", first ? first->place : 0,
                 keys->faces ? keys->faces->place : 0, keys->uvs ? keys->uvs->place : 0,
                 keys->columns, keys->resolution, keys->leaves, keys->leaf_size, keys->rounding);
    skl_scene_mesh *mesh = skl_table_find(&reader->meshes, name);
    if (mesh) {
        return &mesh->mesh;
    }
    const char *kept_name = skl_store_text(reader->store, name, (size_t)length);
    mesh = kept_name ? skl_store_take(reader->store, 1, sizeof *mesh) : NULL;
    if (!mesh || !make_mesh(reader, block, keys, mesh)) {
        return NULL;
    }
    skl_table_set(reader->store, &reader->meshes, kept_name, mesh);
    return skl_bound_mesh(mesh);
}

const skirl_mesh *skl_keep_mesh(skl_reader *reader, const skl_mesh *given) {
    skl_scene_mesh *mesh = skl_store_take(reader->store, 1, sizeof *mesh);
    skirl_vec3 *positions = skl_store_take(reader->store, given->vertex_count, sizeof *positions);
    skl_vec2 *uvs = skl_store_take(reader->store, given->vertex_count, sizeof *uvs);
    skl_triangle *faces = skl_store_take(reader->store, given->triangle_count, sizeof *faces);
    if (!mesh || !positions || !uvs || !faces) {
        return NULL;
    }
    for (uint32_t i = 0; i < given->vertex_count; i++) {
        positions[i] = given->vertices[i].position;
        uvs[i] = given->vertices[i].uv;
    }
    memcpy(faces, given->triangles, given->triangle_count * sizeof *faces);
    mesh->mesh = (skirl_mesh){positions, &uvs->x, given->vertex_count, faces->corners,
                              given->triangle_count};
    return skl_bound_mesh(mesh);
}
