/* What goes into the clipmap, as lists that are kept on the device. */
#ifndef SKL_STAGE_TRACE_OCCLUDERS_H
#define SKL_STAGE_TRACE_OCCLUDERS_H

#include "fields/colliders_gpu.h"
#include "fields/surface.h"
#include "stage/pass.h"
#include "stage/trace/clipmap_shared.h"

/* The world's colliders, but for those that the scene's props stand for. */
typedef struct skl_taken_colliders {
    uint64_t *left_out; /* By slot: the id of a collider that is not to be taken. */
    uint32_t left_out_capacity;
    uint64_t scene_identity, upheavals; /* That those were found for. */
    uint64_t version;                   /* Of the world's table, or 0 to take them again. */
    uint32_t count;
    skl_vec4 *rows; /* Of the baked ones alone, as the world's table has them. */
    uint32_t row_count, row_capacity;
    uint64_t takings;
    skl_collider_copy copy;
} skl_taken_colliders;

/* A template for each of the solver's rigid pieces. */
typedef struct skl_taken_pieces {
    uint64_t listings, still_version; /* That they were made for. */
    skl_occluder *templates;
    uint32_t count, capacity;
    skl_vec4 *planes;
    uint32_t plane_count, plane_capacity;
    WGPUBuffer template_buffer, plane_buffer;
} skl_taken_pieces;

typedef struct skl_mesh_field {
    uint64_t mesh;       /* Its id. */
    skl_samples samples; /* With no values if it could not be baked. */
    float per_metre;     /* Cells. */
    float opacity;
    uint32_t first_sample;
    bool is_sent;
} skl_mesh_field;

typedef struct skl_mesh_fields {
    skl_mesh_field *by_slot;
    uint32_t capacity;
    uint32_t sample_count;
    uint32_t wasted_samples; /* Among those: of meshes whose slots others have taken. */
    bool has_unsent;
    WGPUBuffer buffer;
} skl_mesh_fields;

typedef struct skl_occluders {
    skl_occluder *list; /* Still props, colliders, and then moving props. */
    uint32_t still_count, count, capacity;
    uint64_t still_version, moving_version;
    uint32_t dropped_stills, dropped_movers;
    skl_bounds *clusters; /* Round runs of the still ones, and then round groups of those. */
    uint32_t first_group, cluster_count, cluster_capacity;
    skl_mesh_fields fields;
    skl_taken_colliders colliders;
    skl_taken_pieces pieces; /* On the device, theirs follow the list. */

    /* Of the frame being recorded. */
    bool are_stills_new;
    bool may_have_moved;
    WGPUBuffer buffer, cluster_buffer;
    skl_binding baked;
} skl_occluders;

/* occluders.c */

/* Brings the lists and their buffers up to date. */
void skl_occluders_gather(skirl_stage *stage, skl_occluders *occluders);
void skl_occluders_release(skl_occluders *occluders, const skirl_allocator *allocator);

skl_occluder skl_occluder_of(skl_form form, skirl_vec3 centre, skirl_quat rotation);

/* Glass does not occlude, and nor does a plain glow, which is a lamp or has one inside. */
static inline bool skl_look_occludes(float opacity, skirl_vec3 glow, bool has_pattern) {
    return opacity >= 1 && (has_pattern || skl_peak(glow) <= 0);
}

/* A pooled buffer with room for `room` bytes, to which `bytes` are sent if it or they are new. */
WGPUBuffer skl_keep_on_device(skirl_stage *stage, const char *label, const void *data, size_t bytes,
                              size_t room, bool is_changed);

/* mesh_fields.c */

/* Makes the occluder of a prop's box that of its mesh. False if that has no field. */
bool skl_give_mesh_field(skirl_stage *stage, skl_mesh_fields *fields, const skl_prop *prop,
                         skl_occluder *occluder);

/* Forgets the meshes that are gone, and moves the rest, whose occluders must be made again. */
void skl_pack_mesh_fields(skirl_stage *stage, skl_mesh_fields *fields);
void skl_send_mesh_fields(skirl_stage *stage, skl_mesh_fields *fields);
void skl_mesh_fields_release(skl_mesh_fields *fields, const skirl_allocator *allocator);

/* colliders.c */

skirl_result skl_leave_out_colliders(skl_taken_colliders *taken, skirl_world *world,
                                     const skirl_scene *scene);

/* Lists them after the still props, in a list that has room. False if memory is short. */
bool skl_take_colliders(skl_occluders *occluders, const skirl_world *world);

/* What gaps.wgsl reads of the baked ones. */
skl_binding skl_bind_baked(skl_taken_colliders *taken, const skirl_world *world);

/* pieces.c */

/* Brings the templates and their buffers up to date. */
void skl_take_pieces(skirl_stage *stage, skl_taken_pieces *pieces);

/* Once the list is on the device. */
void skl_pose_pieces(skirl_stage *stage, const skl_occluders *occluders, skl_binding refill);

#endif
