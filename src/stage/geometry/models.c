/* Turns a scene's meshes into vertices with normals, once each. */
#include "stage/set.h"

#include "base/alloc.h"
#include "world/world.h"

#include <string.h>

#define CREASE_COSINE 0.766F /* Triangles more than 40° apart meet at a sharp edge. */
#define MOST_NEIGHBOURS 64U  /* That a corner looks at. */
#define NO_CORNER UINT32_MAX
#define FNV_PRIME 0x100000001B3U

static uint64_t hash_words(uint64_t hash, const void *data, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t word = 0;
        memcpy(&word, (const unsigned char *)data + i * sizeof word, sizeof word);
        hash = ((hash ^ word) * FNV_PRIME) ^ hash >> 32;
    }
    return hash;
}

/* A later scene's mesh may lie where an earlier one's did, so a model is known by its contents. */
static uint64_t hash_mesh(const skirl_mesh *mesh) {
    uint64_t hash = hash_words(mesh->vertex_count, mesh->positions, 3 * (size_t)mesh->vertex_count);
    return hash_words(hash, mesh->indices, 3 * (size_t)mesh->triangle_count);
}

uint32_t skl_set_model_of(const skl_set *set, const skirl_mesh *mesh) {
    uint64_t hash = hash_mesh(mesh);
    uint32_t index = 0;
    while (index < set->model_count && set->models[index].hash != hash) {
        index++;
    }
    return index;
}

static void measure(const skl_mesh *mesh, skl_model *model) {
    skirl_vec3 low = mesh->points[0];
    skirl_vec3 high = low;
    for (const skirl_vec3 *at = mesh->points; at < mesh->points + mesh->point_count; at++) {
        low = (skirl_vec3){skl_min(low.x, at->x), skl_min(low.y, at->y), skl_min(low.z, at->z)};
        high = (skirl_vec3){skl_max(high.x, at->x), skl_max(high.y, at->y), skl_max(high.z, at->z)};
    }
    model->centre = skl_mix3(low, high, 0.5F);
    model->size = skl_sub(high, low);
}

/* `next` joins the corners at each point in a ring. */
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

static skirl_result make_model(const skl_mesh *mesh, skirl_world *world, skl_model *model) {
    measure(mesh, model);
    model->vertex_count = 3 * mesh->triangle_count;
    uint32_t *next =
        skl_alloc(&world->allocator, (size_t)model->vertex_count + mesh->point_count, sizeof *next);
    skl_shape_vertex *vertices =
        skl_alloc(&world->allocator, model->vertex_count, sizeof *vertices);
    size_t bytes = model->vertex_count * sizeof *vertices;
    skirl_result result =
        next && vertices
            ? skl_gpu_buffer(world->gpu, "an object's mesh", bytes,
                             WGPUBufferUsage_Storage | WGPUBufferUsage_CopyDst, &model->vertices)
            : SKL_OUT_OF_MEMORY(&world->error, "an object's mesh");
    if (next && vertices && result == SKIRL_OK) {
        link_corners(mesh, next + model->vertex_count, next);
        for (uint32_t i = 0; i < model->vertex_count; i++) {
            vertices[i].position =
                skl_sub(mesh->points[skl_corner_point(mesh, i / 3, i)], model->centre);
            vertices[i].normal = normal_at(mesh, next, i);
        }
        skl_gpu_fill_buffer(world->gpu, model->vertices, 0, vertices, bytes);
    }
    skl_free(&world->allocator, vertices);
    skl_free(&world->allocator, next);
    return result;
}

skirl_result skl_set_keep_model(skl_set *set, const skirl_mesh *mesh, skirl_world *world) {
    uint32_t index = skl_set_model_of(set, mesh);
    if (index == set->model_count) {
        SKL_TRY(skl_world_need_device(world));
        if (!SKL_RESERVE(&world->allocator, set->models, set->model_capacity, index + 1)) {
            return SKL_OUT_OF_MEMORY(&world->error, "an object's mesh");
        }
        const skl_space own = {.up_axis = SKIRL_UP_Y, .units_per_metre = 1};
        skl_mesh welded;
        set->models[index] = (skl_model){hash_mesh(mesh)};
        skirl_result result = skl_mesh_in(&own, mesh, "mesh", (skirl_vec3){1, 1, 1},
                                          &world->allocator, &welded, &world->error);
        result = result == SKIRL_OK ? make_model(&welded, world, &set->models[index]) : result;
        skl_mesh_free(&welded);
        SKL_TRY(result);
        set->model_count++;
    }
    set->models[index].is_kept = true;
    return SKIRL_OK;
}

void skl_set_sweep_models(skl_set *set) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < set->model_count; i++) {
        if (set->models[i].is_kept) {
            set->models[count] = set->models[i];
            set->models[count++].is_kept = false;
        } else {
            wgpuBufferRelease(set->models[i].vertices);
        }
    }
    set->model_count = count;
}
