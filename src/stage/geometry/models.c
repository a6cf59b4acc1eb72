/* Stores a plain mesh, and works out its normals if it has none. */
#include "stage/geometry/meshes.h"

#include "base/alloc.h"
#include "world/world.h"

#include <string.h>

#define CREASE_COSINE 0.766F /* Triangles more than 40° apart meet at a sharp edge. */
#define SAME_NORMAL_COSINE 0.99999F
#define MOST_NEIGHBOURS 64U /* That a corner looks at. */
#define NO_CORNER UINT32_MAX

/* A welded mesh's corners. Each is its own vertex, unless an earlier one will do. */
typedef struct smoothing {
    const skl_mesh *mesh;
    uint32_t *next; /* It joins the corners at each point in a ring. */
    uint32_t *indices;
    skirl_vec3 *positions, *normals;
    float *uvs;
    uint32_t vertex_count;
} smoothing;

static void measure(const skirl_mesh *mesh, skl_stored_mesh *stored) {
    skirl_vec3 low = mesh->positions[mesh->indices[0]];
    skirl_vec3 high = low;
    for (size_t i = 0; i < 3 * (size_t)mesh->triangle_count; i++) {
        low = skl_lesser(low, mesh->positions[mesh->indices[i]]);
        high = skl_greater(high, mesh->positions[mesh->indices[i]]);
    }
    stored->centre = skl_mix3(low, high, 0.5F);
    stored->size = skl_sub(high, low);
}

static skirl_result store(skl_meshes *meshes, skirl_world *world, const skirl_mesh *mesh,
                          const skirl_vec3 *normals, bool is_closed, uint32_t *slot) {
    SKL_TRY(skl_meshes_add(meshes, world, mesh->triangle_count, mesh->vertex_count, slot));
    skl_stored_mesh *stored = skl_mesh_at(meshes, *slot);
    measure(mesh, stored);
    skl_uvec4 *words = meshes->words + stored->words.first;
    uint32_t end = SKL_MESH_HEADER_WORDS + mesh->triangle_count;
    skl_mesh_header header = {skl_scale(stored->size, 0.5F), is_closed,
                              .starts = {SKL_MESH_HEADER_WORDS, end}};
    memcpy(words, &header, sizeof header);
    const uint32_t *corners = mesh->indices;
    for (uint32_t word = SKL_MESH_HEADER_WORDS; word < end; word++, corners += 3) {
        words[word] = (skl_uvec4){end - word + corners[0] * SKL_VERTEX_WORD_COUNT,
                                  end - word + corners[1] * SKL_VERTEX_WORD_COUNT,
                                  end - word + corners[2] * SKL_VERTEX_WORD_COUNT};
    }
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        skl_shape_vertex vertex = {skl_sub(mesh->positions[i], stored->centre),
                                   .normal = normals[i]};
        vertex.uv = mesh->uvs ? (skl_vec2){mesh->uvs[2 * i], mesh->uvs[2 * i + 1]} : vertex.uv;
        skl_put_vertex(words + end + i * SKL_VERTEX_WORD_COUNT, &vertex);
    }
    return SKIRL_OK;
}

static void link_corners(const skl_mesh *mesh, uint32_t *firsts, uint32_t *next) {
    memset(firsts, 0xFF, mesh->point_count * sizeof *firsts);
    for (uint32_t corner = 0; corner < 3 * mesh->triangle_count; corner++) {
        uint32_t *first = &firsts[skl_corner_point(mesh, corner / 3, corner)];
        *first = *first == NO_CORNER ? corner : *first;
        next[corner] = next[*first];
        next[*first] = corner;
    }
}

static skirl_vec3 normal_at(const skl_mesh *mesh, const uint32_t *next, uint32_t corner) {
    skirl_vec3 sum = skl_triangle_area(mesh, corner / 3);
    skirl_vec3 own = skl_normalize(sum, (skirl_vec3){0, 1, 0});
    uint32_t other = next[corner];
    for (uint32_t seen = 0; other != corner && seen < MOST_NEIGHBOURS; seen++) {
        skirl_vec3 area = skl_triangle_area(mesh, other / 3);
        sum = skl_dot(area, own) > CREASE_COSINE * skl_length(area) ? skl_add(sum, area) : sum;
        other = next[other];
    }
    return skl_normalize(sum, own);
}

/* Whether some triangle runs the other way along the edge that leaves a corner. */
static bool has_twin_edge(const skl_mesh *mesh, const uint32_t *next, uint32_t corner) {
    uint32_t far_end = skl_corner_point(mesh, corner / 3, corner + 1);
    uint32_t other = next[corner];
    for (uint32_t seen = 0; other != corner && seen < MOST_NEIGHBOURS; seen++) {
        if (skl_corner_point(mesh, other / 3, other + 2) == far_end) {
            return true;
        }
        other = next[other];
    }
    return false;
}

static uint32_t vertex_for(smoothing *work, uint32_t corner) {
    const skl_mesh *mesh = work->mesh;
    const skl_mesh_vertex *given = &mesh->vertices[mesh->triangles[corner / 3].corners[corner % 3]];
    skirl_vec3 normal = normal_at(mesh, work->next, corner);
    uint32_t other = work->next[corner];
    for (uint32_t seen = 0; other != corner && seen < MOST_NEIGHBOURS; seen++) {
        size_t made = work->indices[other];
        if (other < corner && skl_dot(work->normals[made], normal) > SAME_NORMAL_COSINE &&
            work->uvs[2 * made] == given->uv.x && work->uvs[2 * made + 1] == given->uv.y) {
            return (uint32_t)made;
        }
        other = work->next[other];
    }
    size_t vertex = work->vertex_count++;
    work->positions[vertex] = mesh->points[given->point];
    work->normals[vertex] = normal;
    work->uvs[2 * vertex] = given->uv.x;
    work->uvs[2 * vertex + 1] = given->uv.y;
    return (uint32_t)vertex;
}

static skirl_result store_smoothed(skl_meshes *meshes, skirl_world *world, const skl_mesh *mesh,
                                   uint32_t *slot) {
    const skirl_allocator *allocator = &world->allocator;
    size_t corners = 3 * (size_t)mesh->triangle_count;
    smoothing work = {mesh, skl_alloc(allocator, 2 * corners + mesh->point_count, sizeof(uint32_t)),
                      .positions = skl_alloc(allocator, 2 * corners, sizeof(skirl_vec3)),
                      .uvs = skl_alloc(allocator, 2 * corners, sizeof(float))};
    skirl_result result = SKIRL_OK;
    if (work.next && work.positions && work.uvs) {
        work.indices = work.next + corners;
        work.normals = work.positions + corners;
        link_corners(mesh, work.indices + corners, work.next);
        bool is_closed = true;
        for (uint32_t corner = 0; corner < corners; corner++) {
            work.indices[corner] = vertex_for(&work, corner);
            is_closed = is_closed && has_twin_edge(mesh, work.next, corner);
        }
        skirl_mesh smooth = {work.positions, work.uvs, work.vertex_count, work.indices,
                             mesh->triangle_count};
        result = store(meshes, world, &smooth, work.normals, is_closed, slot);
    } else {
        result = SKL_OUT_OF_MEMORY(&world->error, "a mesh");
    }
    skl_free(allocator, work.uvs);
    skl_free(allocator, work.positions);
    skl_free(allocator, work.next);
    return result;
}

skirl_result skl_meshes_add_model(skl_meshes *meshes, skirl_world *world, const skirl_mesh *mesh,
                                  const skirl_vec3 *normals, uint32_t *slot) {
    if (normals) {
        return store(meshes, world, mesh, normals, false, slot);
    }
    const skl_space own = {.up_axis = SKIRL_UP_Y, .units_per_metre = 1};
    skl_mesh welded;
    skirl_result result = skl_mesh_in(&own, mesh, "mesh", (skirl_vec3){1, 1, 1}, &world->allocator,
                                      &welded, &world->error);
    result = result == SKIRL_OK ? store_smoothed(meshes, world, &welded, slot) : result;
    skl_mesh_free(&welded);
    SKL_TRY(result);
    skl_mesh_at(meshes, *slot)->is_two_sided = true;
    return SKIRL_OK;
}
