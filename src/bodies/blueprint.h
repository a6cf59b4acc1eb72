/* A body before it is added: how each of its arrays starts. A builder fills it, in Skirl's own
 * axes, with places measured from its `pose`'s position and already turned by its rotation. */
#ifndef SKL_BODIES_BLUEPRINT_H
#define SKL_BODIES_BLUEPRINT_H

#include "base/mesh.h"
#include "base/motion.h"
#include "bodies/pass.h"
#include "skirl/flexible.h"

/* A vertex of the surface that is drawn. */
typedef struct skl_skin_vertex {
    skirl_vec3 position; /* Of a rigid body only, in the frame that its desc places. */
    uint32_t owner;      /* The particle that it follows, or the piece. */
    skirl_vec3 normal;   /* Likewise of a rigid body only. */
    uint16_t is_inner;   /* It is on a face that breaking lays bare. */
    uint16_t part;       /* Of its mesh. Shaders read it in the top half of one word with that. */
    skl_vec2 uv;
} skl_skin_vertex;

/* What drawing needs to know of a body. Cloth and a soft body have a triangle for each face, in the
 * same order. A rigid body has its pieces' in turn, but none for a whole primitive. The rest have
 * none, and are drawn from their particles. */
typedef struct skl_skin {
    skl_skin_vertex *vertices;
    skl_triangle *triangles;
    uint32_t vertex_count, triangle_count;
    bool is_primitive; /* A rigid body's first piece is `shape`, of that full `size`. */
    skirl_primitive shape;
    skirl_vec3 size;
    /* A rope has its radius in size.x. */
    bool is_chain;
    bool is_flock;
} skl_skin;

typedef struct skl_blueprint {
    const skirl_allocator *allocator;
    skirl_error *error;
    skl_pose pose;
    skl_body body; /* With its counts and laws. Adding it gives it its firsts and its first tick. */
    skl_arrays at;
    bool uses[SKL_ARRAYS];
    skl_skin skin;
    uint32_t phase_ends[SKL_PHASES]; /* Of its patches. */
    skirl_pin *holders;              /* For each of its pins. */
    float longest_substep;           /* Seconds. 0 if any will do. */
    skirl_range radii;               /* Of the items that it puts in the grid. */
    float dust;
} skl_blueprint;

/* Gives the blueprint zeroed arrays, as long as its body's counts. SKL_NO_ARRAY ends the list. One
 * that starts as zeros is only noted. */
skirl_result skl_blueprint_use(skl_blueprint *blueprint, const skl_array_id *arrays);

/* Gives it the arrays that every body of free particles has. One with no links also gets its
 * patches, which are only runs. */
skirl_result skl_blueprint_use_free_particles(skl_blueprint *blueprint);

/* Starts a particle at `rest.position`, turned by the pose, in each of those arrays that the
 * blueprint has. Its body's density is set. */
void skl_blueprint_put(skl_blueprint *blueprint, uint32_t particle, skl_rest rest, float radius,
                       skirl_vec3 velocity);

void skl_blueprint_free(skl_blueprint *blueprint);

#endif
