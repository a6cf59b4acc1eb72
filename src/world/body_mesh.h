/* What the bodies' meshes for a host share between arrays and buffers. */
#ifndef SKL_WORLD_BODY_MESH_H
#define SKL_WORLD_BODY_MESH_H

#include "bodies/state.h"
#include "skirl/body_mesh.h"

skirl_mesh_counts skl_count_mesh(const skl_bodies *bodies, const skl_body_item *item);

/* Refuses a list with a body that is not there. */
skirl_result skl_count_meshes(skirl_world *world, const skirl_body *bodies, uint32_t body_count,
                              skirl_mesh_counts *counts);

/* Refuses a capacity that is too small. */
skirl_result skl_check_mesh_room(skirl_error *error, const char *field, uint64_t capacity,
                                 uint32_t needed);

static inline void skl_advance_counts(skirl_mesh_counts *sum, skirl_mesh_counts more) {
    sum->vertices += more.vertices;
    sum->indices += more.indices;
    sum->transforms += more.transforms;
}

/* The first of what its vertices follow: pieces or particles. */
static inline uint32_t skl_first_owner(const skl_body *body) {
    return body->first[body->kind == SKL_RIGID ? SKL_PER_PIECE : SKL_PER_PARTICLE];
}

/* Of all its vertices, or 0 if each has its particle's. */
static inline float skl_mesh_radius(const skl_body *body, const skl_skin *skin) {
    if (body->kind == SKL_ROPE) {
        return skin->size.x;
    }
    return body->kind == SKL_CLOTH ? body->skin : 0;
}

/* Of a list that has been counted. */
static inline const skl_body_item *skl_listed_body(const skl_bodies *bodies, skirl_body body) {
    const uint32_t *slot = skl_handles_find(&bodies->handles, body.id);
    return &bodies->items[*slot];
}

#endif
