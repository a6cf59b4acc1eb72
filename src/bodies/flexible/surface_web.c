/* The particles, edges, faces and fans of a triangle mesh. */
#include "base/random.h"
#include "bodies/flexible/web.h"
#include "bodies/place.h"

/* No particle has less than this share of the mean mass, or a sliver's corner would be thrown about
 * by its neighbours. */
#define LEAST_MASS_SHARE 0.1F

/* 0 along a grid's row, 1 along its column, and 2 across. */
static uint32_t way_of(uint32_t a, uint32_t b, uint32_t columns) {
    return columns == 0 || a / columns == b / columns ? 0 : a % columns == b % columns ? 1 : 2;
}

/* `table` has `size` places, each 0 or 1 + an edge. */
static uint32_t find_edge(skl_edges *edges, uint32_t *table, uint32_t size, uint32_t a,
                          uint32_t b) {
    skl_edge wanted = {{skl_min_u32(a, b), skl_max_u32(a, b)}};
    uint32_t at = skl_hash_pair(wanted.ends[0], wanted.ends[1]) % size;
    for (; table[at] != 0; at = (at + 1) % size) {
        const skl_edge *edge = &edges->at[table[at] - 1];
        if (edge->ends[0] == wanted.ends[0] && edge->ends[1] == wanted.ends[1]) {
            return table[at] - 1;
        }
    }
    edges->at[edges->count++] = wanted;
    table[at] = edges->count;
    return edges->count - 1;
}

static skirl_result find_edges(skl_blueprint *blueprint, const skl_mesh *mesh, uint32_t columns,
                               skl_edges *edges) {
    uint32_t sides = 3 * mesh->triangle_count;
    uint32_t size = sides + sides / 4 + 1;
    uint32_t *table = skl_alloc(blueprint->allocator, size, sizeof *table);
    edges->at = skl_alloc(blueprint->allocator, sides, sizeof *edges->at);
    bool has_room = table && edges->at;
    for (uint32_t way = 0; has_room && way < (columns ? 3U : 1U); way++) {
        for (uint32_t side = 0; side < sides; side++) {
            skl_face *face = &blueprint->at.faces[side / 3];
            uint32_t a = face->corners[side % 3];
            uint32_t b = face->corners[(side + 1) % 3];
            if (way_of(a, b, columns) == way) {
                face->threads[side % 3] = find_edge(edges, table, size, a, b);
                skl_edge *edge = &edges->at[face->threads[side % 3]];
                edge->across[edge->triangles++ > 0] = face->corners[(side + 2) % 3];
                edge->area += skl_length(skl_triangle_area(mesh, side / 3));
            }
        }
    }
    skl_free(blueprint->allocator, table);
    return has_room ? SKIRL_OK : SKL_OUT_OF_MEMORY(blueprint->error, "a mesh's edges");
}

/* Leaves each particle's area and fan in its rest, and its normal, times that area, in `shown`. */
static void lay_faces(const skl_arrays *at, const skl_mesh *mesh) {
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        skirl_vec3 third = skl_scale(skl_triangle_area(mesh, i), 1 / 3.0F);
        for (uint32_t corner = 0; corner < 3; corner++) {
            uint32_t point = at->faces[i].corners[corner] = skl_corner_point(mesh, i, corner);
            at->rests[point].area += skl_length(third);
            at->rests[point].fan++;
            at->shown[point].normal = skl_add(at->shown[point].normal, third);
        }
    }
    uint32_t end = 0;
    for (uint32_t point = 0; point < mesh->point_count; point++) {
        end += at->rests[point].fan;
        at->rests[point].fan = end;
        at->corners[end - 1].next = SKL_LAST_CORNER;
    }
    for (uint32_t i = 0; i < 3 * mesh->triangle_count; i++) {
        const uint32_t *corners = at->faces[i / 3].corners;
        skl_corner *corner = &at->corners[--at->rests[corners[i % 3]].fan];
        corner->next |= corners[(i + 1) % 3];
        corner->previous = corners[(i + 2) % 3];
    }
}

static skirl_result lay_skin(skl_blueprint *blueprint, const skl_mesh *mesh) {
    skl_skin *skin = &blueprint->skin;
    skin->vertices = skl_alloc(blueprint->allocator, mesh->vertex_count, sizeof *skin->vertices);
    skin->triangles =
        skl_alloc(blueprint->allocator, mesh->triangle_count, sizeof *skin->triangles);
    if (!skin->vertices || !skin->triangles) {
        return SKL_OUT_OF_MEMORY(blueprint->error, "a body's surface");
    }
    for (; skin->vertex_count < mesh->vertex_count; skin->vertex_count++) {
        const skl_mesh_vertex *vertex = &mesh->vertices[skin->vertex_count];
        skin->vertices[skin->vertex_count] =
            (skl_skin_vertex){.owner = vertex->point == SKL_NO_POINT ? 0 : vertex->point,
                              .part = vertex->part,
                              .uv = vertex->uv};
    }
    for (; skin->triangle_count < mesh->triangle_count; skin->triangle_count++) {
        skin->triangles[skin->triangle_count] = mesh->triangles[skin->triangle_count];
    }
    return SKIRL_OK;
}

static void put_particles(skl_blueprint *blueprint, const skl_mesh *mesh, const skl_edges *edges,
                          float radius, skirl_vec3 velocity) {
    const skl_arrays *at = &blueprint->at;
    float least = LEAST_MASS_SHARE * edges->area / (float)mesh->point_count;
    double weighed = 0;
    for (uint32_t i = 0; i < mesh->point_count; i++) {
        weighed += skl_max(at->rests[i].area, least);
    }
    for (uint32_t i = 0; i < mesh->point_count; i++) {
        skl_rest rest = at->rests[i];
        skirl_vec3 normal = skl_normalize(at->shown[i].normal, SKL_UP);
        rest.position = mesh->points[i];
        rest.mass = (float)(blueprint->body.mass * skl_max(rest.area, least) / weighed);
        skl_blueprint_put(blueprint, i, rest, radius, velocity);
        at->shown[i].normal = skl_rotate(blueprint->pose.rotation, normal);
    }
}

skirl_result skl_lay_surface(skl_blueprint *blueprint, const skl_mesh *mesh, uint32_t columns,
                             float plumpness, skirl_vec3 velocity, skl_edges *edges) {
    skl_body *body = &blueprint->body;
    body->count[SKL_PER_PARTICLE] = mesh->point_count;
    body->count[SKL_PER_FACE] = mesh->triangle_count;
    body->count[SKL_PER_CORNER] = 3 * mesh->triangle_count;
    SKL_TRY(skl_blueprint_use_free_particles(blueprint));
    SKL_TRY(
        skl_blueprint_use(blueprint, (const skl_array_id[]){SKL_FACES, SKL_CORNERS, SKL_NO_ARRAY}));
    lay_faces(&blueprint->at, mesh);
    double area = 0;
    for (uint32_t i = 0; i < mesh->point_count; i++) {
        area += blueprint->at.rests[i].area;
    }
    edges->area = (float)area;
    edges->spacing = sqrtf(2 * edges->area / (float)mesh->triangle_count);
    put_particles(blueprint, mesh, edges, plumpness * edges->spacing, velocity);
    SKL_TRY(lay_skin(blueprint, mesh));
    return find_edges(blueprint, mesh, columns, edges);
}

/* A sheet whose modulus is Y has, along an edge of length l, a spring of Y A / l², where A is the
 * area of the triangles beside it. That holds for squares and for equilateral triangles. */
skl_strand skl_thread_along(const skl_blueprint *blueprint, const skl_edges *edges, uint32_t edge,
                            float strain) {
    const skl_edge *along = &edges->at[edge];
    float length = skl_rest_distance(blueprint, along->ends[0], along->ends[1]);
    float weight = blueprint->body.mass * SKL_STATED_GRAVITY / edges->area;
    return skl_thread(along->ends[0], along->ends[1],
                      strain * length * length / (weight * along->area));
}
