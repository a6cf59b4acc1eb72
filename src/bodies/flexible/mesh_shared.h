/* How the particles of cloth, ropes and soft bodies are joined. Indices count from the body's own
 * first particle, link, corner or pin. */
#ifndef SKL_BODIES_MESH_SHARED_H
#define SKL_BODIES_MESH_SHARED_H

#include "base/vector.h"

/* A patch is a set of particles that one workgroup or task solves, with the links among them in
 * colours. The patches of a phase share no particle. Those of the first cover the body, and later
 * ones mend the seams or are the nets of a fine grid. */
#define SKL_PATCH_PARTICLES 1024U
#define SKL_PATCH_COLOURS 28U
#define SKL_PHASES 16U

/* It repeats what it needs of its body, and its firsts are among the world's, since its pass can
 * bind no more buffers. */
typedef struct skl_patch {
    uint32_t first_member;
    uint32_t count;
    uint32_t first_link;
    uint32_t colours;
    uint32_t first_particle;
    uint32_t first_tick;
    uint32_t has_tethers;
    uint32_t has_weak_link; /* Its first link is where a rope snaps under its load. */
    float tear_force;
    float tear_strain;
    float longest_link; /* At rest. A bend that is further out lies across a tear. 0 if none can. */
    float locking_strain;             /* Past it, a thread has no compliance. */
    uint32_t ends[SKL_PATCH_COLOURS]; /* Of each colour's links, from its first, with SKL_BENDS. */
} skl_patch;

/* A link that is solved once a substep gives way by about this share of its particles' inverse
 * mass as well as by its compliance. Allowing for that makes it as stiff at any substep. */
#define SKL_LAG_SHARE 0.5F
#define SKL_LEAST_LENGTH 1.0e-9F

#define SKL_BENDS 0x80000000U /* The colour's links are bends. */

/* A thread keeps particles a and c of its patch at a distance. A bend does so for a point between
 * a and b and one between c and d. Each of `near` and `far` packs two particles and, above them,
 * the second one's weight. */
#define SKL_END_BITS 10U
#define SKL_END_MASK 1023U
#define SKL_WEIGHT_STEPS 2048.0F

typedef struct skl_body_link {
    uint32_t near;
    uint32_t far;
    float rest;       /* Negated for a stay: a thread that only pulls. */
    float compliance; /* m/N. Below 0 once it has torn. */
} skl_body_link;

/* A triangle. It is gone once a thread along it has torn. A rope has one for each segment, whose
 * last two corners are the same. */
typedef struct skl_face {
    uint32_t corners[3];
    uint32_t is_torn;
    uint32_t threads[3];
    uint32_t padding;
} skl_face;

/* A particle's fan lists the other two corners of each of its triangles. A rope's has one entry:
 * the particles before and after. */
#define SKL_LAST_CORNER 0x80000000U /* In `next`. */

typedef struct skl_corner {
    uint32_t next;
    uint32_t previous;
} skl_corner;

#define SKL_PIN_LOOSE 0U
#define SKL_PIN_FIXED 1U /* To something that the host moves. */
#define SKL_PIN_PIECE 2U

/* The host rewrites these. */
typedef struct skl_pin {
    skirl_vec3 base; /* Where a fixed pin is as the tick begins. */
    uint32_t state;
    skirl_vec3 offset; /* For a pin on a piece, the point in the piece's frame. */
    uint32_t piece;    /* Among the world's. */
    skirl_vec3 velocity;
    uint32_t particle; /* Likewise, once its body is added. */
    uint32_t partner;  /* The pin that a pin on a piece hangs from, or itself... */
    float reach;       /* ...and how far from it the piece may go. */
    float sharers;     /* The pins on the same piece. */
    float break_force; /* Of its rope, or 0. */
} skl_pin;

/* Turns a body about one point, and puts that point at another. */
typedef struct skl_jump {
    skirl_quat rotation;
    skirl_vec3 from_base;
    float padding_0;
    skirl_vec3 from_offset;
    float padding_1;
    skirl_vec3 to_base;
    float padding_2;
    skirl_vec3 to_offset;
    float padding_3;
    skirl_vec3 boost; /* What its velocities gain, once turned. */
    float padding_4;
} skl_jump;

typedef struct skl_mesh_law {
    float damping;       /* 1/s */
    float air_drag;      /* Half the air's density times a drag coefficient. */
    float tear_force;    /* 0 for none. */
    float tear_strain;   /* Likewise. */
    float reaction_time; /* Of a soft body, which looks so far ahead, and so is damped. */
    float absorbency;    /* 1/s */
    float rest_volume;   /* Of a soft body, as are the rest. */
    float swelling;      /* The size that it tends to, over its size at rest. */
    float volume_rate;   /* Squares of angular frequencies: of breathing... */
    float dent_rate;     /* ...of a particle about its place in the best affine fit... */
    float wobble_rate;   /* ...and of that fit about the best rigid one. */
    float spread;        /* The mean square of its particles' distances from its centre. */
    skl_vec4 inverse[3]; /* Of their second moments at rest, over their mass and spread. */
    skl_vec4 turning[3]; /* Likewise, of their inertia. */
} skl_mesh_law;

#define SKL_SHAPE_THREADS 128U
#define SKL_SWELLING_SECONDS 0.5F

/* A soft body whose skin has torn keeps this share of its stiffness, and no volume. */
#define SKL_TORN_SHARE 0.02F
#define SKL_FIT_STEPS 2U

/* A triangle of a torn body that is so many times its length at rest lies across a tear. */
#define SKL_TORN_STRETCH 2.0F

/* A rope that can snap stretches by this share under a load that would snap it. */
#define SKL_BREAKING_STRAIN 0.02F

/* A segment of rope is halved so often to find its nearest point to a solid. Close to a pin it is
 * taken to give way by a share of its ends' inverse masses, or its free end would be flung. */
#define SKL_SEGMENT_HALVINGS 7U
#define SKL_LEAST_SEGMENT_GIVE 0.125F
#define SKL_LEAST_SEGMENT_NORMAL 0.01F

#endif
