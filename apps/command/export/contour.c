/* Marching cubes with no table of cases: the surface's outline is drawn on each face of a cell, and
 * the loops that those lines make are filled. Two cells draw the same lines on the face that they
 * share, so the surface is always closed and each edge has just two triangles. */
#include "field.h"

#define CORNERS 8U /* Bit n of a corner's number is its place along axis n. */
#define EDGES 24U  /* An edge's number is 3 times its lower corner's, plus its axis. */
#define NO_EDGE EDGES
#define LONGEST_LOOP 12U

/* A longer loop may cross one face twice, and a diagonal in that face would be a neighbour's too.
 */
#define LONGEST_FAN 5U

/* Keeps vertices off the nodes, where they would make triangles with no area. */
#define LEAST_SHARE 0.02F

typedef struct grid_cell {
    const sparse_field *field;
    float level;
    uint32_t place[3];
    field_node *nodes[CORNERS];
    uint32_t inside; /* A bit for each corner. */
} grid_cell;

/* Anticlockwise, seen from outside the cell. */
static const uint8_t faces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                    {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};

static uint32_t edge_between(uint32_t a, uint32_t b) {
    return 3 * (a & b) + (a ^ b) / 2;
}

static bool is_inside(const grid_cell *cell, uint32_t corner) {
    return (cell->inside >> corner & 1) != 0;
}

/* Each line cuts off a run of outside corners, so liquid that meets across a diagonal is joined. */
static void draw_lines(const grid_cell *cell, const uint8_t *face, uint32_t *next) {
    for (uint32_t i = 0; i < 4; i++) {
        if (is_inside(cell, face[i]) && !is_inside(cell, face[(i + 1) % 4])) {
            uint32_t last = i + 1;
            while (!is_inside(cell, face[(last + 1) % 4])) {
                last++;
            }
            next[edge_between(face[last % 4], face[(last + 1) % 4])] =
                edge_between(face[i], face[(i + 1) % 4]);
        }
    }
}

static uint32_t vertex_on(const grid_cell *cell, uint32_t edge, triangle_mesh *mesh) {
    uint32_t corner = edge / 3;
    uint32_t axis = edge % 3;
    field_node *node = cell->nodes[corner];
    if (node->crossings[axis] == 0) {
        float rise = cell->nodes[corner | 1U << axis]->value - node->value;
        float at[3];
        for (uint32_t i = 0; i < 3; i++) {
            at[i] = (float)(cell->place[i] + (corner >> i & 1));
        }
        at[axis] += fminf(fmaxf((cell->level - node->value) / rise, LEAST_SHARE), 1 - LEAST_SHARE);
        skirl_vec3 position =
            moved(cell->field->origin, (skirl_vec3){at[0], at[1], at[2]}, cell->field->step);
        node->crossings[axis] = 1 + mesh_add_vertex(mesh, (mesh_vertex){position});
    }
    return node->crossings[axis] - 1;
}

static void fill_loop(triangle_mesh *mesh, const uint32_t *loop, uint32_t count) {
    uint32_t hub = loop[0];
    if (count > LONGEST_FAN && !mesh->is_out_of_memory) {
        skirl_vec3 middle = {0};
        for (uint32_t i = 0; i < count; i++) {
            middle = moved(middle, mesh->vertices[loop[i]].position, 1.0F / (float)count);
        }
        hub = mesh_add_vertex(mesh, (mesh_vertex){middle});
    }
    for (uint32_t i = 0; i < count; i++) {
        mesh_add_triangle(mesh, (mesh_triangle){{hub, loop[i], loop[(i + 1) % count]}});
    }
}

static void contour_cell(const grid_cell *cell, triangle_mesh *mesh) {
    uint32_t next[EDGES];
    for (uint32_t edge = 0; edge < EDGES; edge++) {
        next[edge] = NO_EDGE;
    }
    for (size_t face = 0; face < 6; face++) {
        draw_lines(cell, faces[face], next);
    }
    for (uint32_t start = 0; start < EDGES; start++) {
        uint32_t loop[LONGEST_LOOP] = {0};
        uint32_t count = 0;
        for (uint32_t edge = start; next[edge] != NO_EDGE;) {
            loop[count++] = vertex_on(cell, edge, mesh);
            uint32_t following = next[edge];
            next[edge] = NO_EDGE;
            edge = following;
        }
        fill_loop(mesh, loop, count);
    }
}

/* False if the surface does not pass through it. */
static bool read_corners(grid_cell *cell) {
    const uint32_t *place = cell->place;
    for (uint32_t corner = 0; corner < CORNERS; corner++) {
        field_node *node = field_find(cell->field, place[0] + (corner & 1),
                                      place[1] + (corner >> 1 & 1), place[2] + (corner >> 2));
        if (!node) {
            return false;
        }
        cell->nodes[corner] = node;
        cell->inside |= (uint32_t)(node->value > cell->level) << corner;
    }
    return cell->inside != 0 && cell->inside != (1U << CORNERS) - 1;
}

void field_contour(const sparse_field *field, float level, triangle_mesh *mesh) {
    for (const field_brick *brick = field->bricks; brick; brick = brick->next) {
        for (uint32_t i = 0; i < BRICK_NODES; i++) {
            grid_cell cell = {field, level};
            field_locate(brick, i, cell.place);
            if (read_corners(&cell)) {
                contour_cell(&cell, mesh);
            }
        }
    }
}
