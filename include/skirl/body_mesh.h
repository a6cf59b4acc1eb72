/* Skirl: bodies' vertices, indices and transforms, for a host that draws them itself. They are in
 * the host's space, at the drawn moment. skirl/webgpu.h writes the same into GPU buffers.
 *
 *     Body                 Vertices              Indices             Transforms
 *     Cloth, a soft body   Its surface's         Triangles           None
 *     A rope               Its centre line's     Lines               None
 *     A rigid body         Its pieces' in turn   Triangles           One for each piece
 *     Grains, a crowd      One for each          None                None
 *
 * A whole primitive has only its transform. Counts never change: what has torn shrinks to a point,
 * and so does a piece that is not there. */
#ifndef SKIRL_BODY_MESH_H
#define SKIRL_BODY_MESH_H

#include "skirl/base.h"

/* 64 bytes. */
typedef struct skirl_body_vertex {
    skirl_vec3 position;
    float radius; /* Of a rope, a grain or an agent, or half of cloth's thickness. */
    /* (b - a) × (c - a) of a triangle points the same way. It is a rope's tangent, and an agent's
     * heading. */
    skirl_vec3 normal;
    float wetness;       /* 0 to 1 */
    skirl_vec3 previous; /* Its position a tick earlier, for motion vectors. */
    float stride;        /* Of an agent's legs or wings, in turns. */
    float u, v;          /* A rope's v runs from 0 to 1. */
    uint32_t piece;      /* Of its rigid body. */
    uint32_t is_inner;   /* 1 on a face that breaking lays bare. */
} skirl_body_vertex;

/* 64 bytes. A point of the whole body is at position + rotation × (scale × point). */
typedef struct skirl_piece_transform {
    skirl_vec3 position;
    float scale; /* 1, falling as debris shrinks away. 0 for a piece that is not there. */
    skirl_quat rotation;
    skirl_vec3 previous_position; /* A tick earlier. */
    uint32_t is_asleep;
    skirl_quat previous_rotation;
} skirl_piece_transform;

typedef struct skirl_mesh_counts {
    size_t size; /* Set this to sizeof before the call. */
    uint32_t vertices, indices, transforms;
} skirl_mesh_counts;

/* Of so many bodies in all. */
SKIRL_API skirl_result skirl_bodies_count_meshes(skirl_world *world, const skirl_body *bodies,
                                                 uint32_t body_count, skirl_mesh_counts *counts);

/* Each array gets the bodies' items end to end, so indices count from the first body's first
 * vertex. One that is NULL is left out. */
typedef struct skirl_mesh_arrays_desc {
    size_t size;
    const skirl_body *bodies;
    uint32_t body_count;
    /* Leaves rigid bodies' vertices where they lie within the whole, for their transforms to place.
     * They never change, so read them once. false */
    bool unplaced;
    skirl_body_vertex *vertices;
    uint32_t *indices;
    skirl_piece_transform *transforms;
    uint32_t vertex_capacity, index_capacity, transform_capacity;
} skirl_mesh_arrays_desc;
SKIRL_DEFAULTS(skirl_mesh_arrays)

/* A world that simulates on the GPU gives its last capture (see skirl/inspect.h), or
 * SKIRL_PENDING. A rigid body's indices and unplaced vertices need none. */
SKIRL_API skirl_result skirl_bodies_fill_arrays(skirl_world *world,
                                                const skirl_mesh_arrays_desc *desc);

#endif
