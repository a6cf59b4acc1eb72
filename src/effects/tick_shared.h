/* The tables that describe one tick to either solver, and what a solver works out from them.
 *
 * A tick reads each pool from one half of the particle memory and writes it to the other:
 *     mark   flags the particles that go, and those that set off a sub-emitter or an event
 *     scan   counts the flags before each particle
 *     plan   decides how many are born, and how many of the oldest make way for them
 *     step   moves the survivors, and closes up their ranks
 *     emit   appends the newborn: the requested, then the children, then those of the spawn queue
 */
#ifndef SKL_EFFECTS_TICK_SHARED_H
#define SKL_EFFECTS_TICK_SHARED_H

#include "effects/particle_shared.h"
#include "fields/spawn_shared.h"
#include "fields/wind_shared.h"

#define SKL_MAX_POOLS 4096U /* Each half begins with this many words: the pools' counts. */
#define SKL_MAX_BIRTHS 0x7FFFFFFFU

/* The numberings of work. A pool has a run of groups in each: chunks to mark, and blocks for the
 * rest. Plain pools feel only gravity and drag, and have a lighter shader. */
#define SKL_WORK_MARK 0U
#define SKL_WORK_PLAIN_STEP 1U
#define SKL_WORK_FULL_STEP 2U
#define SKL_WORK_EMIT 3U

#define SKL_TICK_REMOVES 1U /* Some emitter is SKL_EMITTER_REMOVED. */
#define SKL_TICK_HAS_COLLIDERS 2U
#define SKL_TICK_HAS_SPAWNS 4U

typedef struct skl_tick_header {
    skl_air air;
    skl_uvec4 groups; /* How many there are in each numbering. */
    float seconds;    /* 0 in the tick that shows a new world's first moment. */
    uint32_t number;
    uint32_t flags;
    uint32_t pool_count;
    uint32_t burst_pools; /* The first so many share the budget. */
    uint32_t burst_budget;
    uint32_t first_report; /* The links from here on lead to the host. */
    uint32_t link_count;
} skl_tick_header;

#define SKL_POOL_DROPS 1U /* When full it refuses the newest. */
#define SKL_POOL_CARRIED 2U
#define SKL_POOL_WINDY 4U
#define SKL_POOL_COLLIDES 8U
#define SKL_POOL_HAS_FLOOR 16U
#define SKL_POOL_LAYER 32U
#define SKL_POOL_ON_SURFACE 64U
#define SKL_POOL_RADIAL 128U
#define SKL_POOL_WATCHED 256U /* Its tags matter to the marks. */

/* skirl_shape_type */
#define SKL_SHAPE_POINT 0U
#define SKL_SHAPE_SPHERE 1U
#define SKL_SHAPE_HEMISPHERE 2U
#define SKL_SHAPE_BOX 3U
#define SKL_SHAPE_CIRCLE 4U
#define SKL_SHAPE_CONE 5U

typedef struct skl_pool {
    skl_appearance appearance;
    skl_uvec4 first_groups;

    skirl_vec3 gravity;
    float drag;
    skirl_vec3 acceleration;
    float damping; /* What drag leaves of a speed after this tick. */
    skirl_vec3 noise_phase;
    float noise_strength;
    float noise_frequency;
    uint32_t noise_octaves; /* 0 if it has no noise. */
    float wind_response;
    uint32_t flags;

    skirl_quat aim; /* Turns +Y to the launch direction. */
    skirl_vec3 shape_size;
    uint32_t shape;
    skirl_vec3 shape_offset;
    float shape_radius;
    skl_vec2 lifetime;
    skl_vec2 speed;
    skl_vec2 rise;
    float spread_depth; /* 1 - the cosine of the spread. */

    float bounce;
    float dampen;
    float lifetime_loss;
    float collision_radius;
    float floor_height;

    skl_vec2 layer_vertical;
    float layer_drift;
    uint32_t layer_seed;
    uint32_t layer_rest; /* The clock of a particle that is fully there. */

    uint32_t units; /* Of life, that this tick takes. */
    uint32_t slot;
    uint32_t serial; /* Tells it from earlier pools in that slot. */
    uint32_t capacity;
    uint32_t most; /* It has no more particles than this as the tick begins. */
    uint32_t first_word;
    uint32_t looks_word;
    uint32_t first_request;
    uint32_t request_count;
    uint32_t requested; /* Their particles. Children are numbered after them. */
    uint32_t first_link;
    uint32_t link_count;
    uint32_t effect_low;
    uint32_t effect_high;
    /* Whole ticks reach this share of the terminal speed that continuous drag would, and run ahead
     * of a continuous fall by this many seconds. */
    float tick_gain;
    float tick_lead;
    uint32_t intake_count; /* These follow its requests. */
    uint32_t padding[2];
} skl_pool;

#define SKL_EMITTER_REMOVED 1U /* Its particles go in this tick. */
#define SKL_EMITTER_TURNS 2U
#define SKL_EMITTER_SHIFTS 4U
#define SKL_EMITTER_OVER_VOID 8U /* No collider is under it, so pools use their own floors. */
#define SKL_EMITTER_FRESH 16U    /* It has emitted nothing before. */

/* The tick first carries an emitter's particles: it turns them about the anchor, then shifts them.
 */
typedef struct skl_emitter_frame {
    skirl_vec3 anchor;
    float scale;
    skirl_vec3 shift;
    uint32_t flags;
    skirl_quat turn;
    skirl_vec3 noise_anchor; /* In the effect's own lengths, and kept small. */
    float altitude;          /* Of the anchor, above the world's first origin. */
    skirl_color color;
    skl_vec2 speed;
    uint32_t instance_low;
    uint32_t instance_high;
    uint32_t layer_count; /* Layer particles with a lower id stay. */
    uint32_t padding[3];
} skl_emitter_frame;

#define SKL_REQUEST_LAUNCH 0U /* By the pool's shape and velocity. */
#define SKL_REQUEST_PUFF 1U   /* Exactly here, and this fast. */
#define SKL_REQUEST_LAYER 2U
#define SKL_REQUEST_LAYER_FADING_IN 3U
#define SKL_INTAKE_SPAWNS 4U
#define SKL_INTAKE_BURSTS 5U

/* Births in volleys, evenly spaced in place and in age from the first volley to the last.
 *
 * An intake has a run of the spawn queue in `first_id` and that run's `first`, and makes a volley
 * of each item. One of bursts has its instance's place in `first_place`, and in `count` a salt that
 * tells its part from the others. */
typedef struct skl_request {
    skirl_vec3 first_place;
    float first_age; /* Seconds, at the end of the tick. */
    skirl_vec3 last_place;
    float last_age;
    skirl_quat rotation;
    skirl_vec3 velocity; /* Added to each one's own. */
    uint32_t kind;
    uint32_t first; /* Its place among the pool's births. */
    uint32_t count;
    uint32_t volley_size;
    uint32_t first_id;
    uint32_t emitter;
    float lifetime; /* 0 is the pool's. */
    uint32_t look;
    float inherit; /* Of a burst's velocity. */
} skl_request;

/* The kinds of mark. The last three are 1 + a skirl_trigger. */
#define SKL_MARK_GONE 0U
#define SKL_MARK_BORN 1U
#define SKL_MARK_DIED 2U
#define SKL_MARK_HIT 3U

/* Leads from the marked particles of one pool to children in another, or to events. */
typedef struct skl_link {
    uint32_t parent_pool;
    uint32_t mark;
    uint32_t count;
    uint32_t salt; /* Tells its children from those of the parent's other links. */
    uint32_t inherit_color;
    float inherit_size;
    float inherit_velocity;
} skl_link;

/* A chunk has one skl_marks for each 32 of its particles, and then one of totals. */
#define SKL_CHUNK_SIZE 4096U
#define SKL_CHUNK_MARKS 128U
#define SKL_CHUNK_STRIDE 129U

/* A component for each kind of mark. */
typedef struct skl_marks {
    skl_uvec4 bits;   /* A bit for each particle; in the totals, the chunk's count. */
    skl_uvec4 before; /* How many come earlier in the chunk; in the totals, earlier in the pool. */
} skl_marks;

typedef struct skl_plan {
    skl_uvec4 marked;
    uint32_t count;   /* As the tick began. */
    uint32_t evicted; /* The oldest survivors, which make way. */
    uint32_t skipped; /* Births before the accepted ones. */
    uint32_t accepted;
    skl_spawn_count spawns; /* Over all its intakes. */
    uint32_t first_queued;  /* Their number among the births. */
    uint32_t padding;
} skl_plan;

#define SKL_CATCH_UP_RATE 60.0F      /* A prewarmed particle lives its age at this rate, in Hz... */
#define SKL_MAX_CATCH_UP_STEPS 64.0F /* ...or in so many longer steps. */
#define SKL_SLIGHT_DRAG 0.05F        /* Below this exponent a series is more exact than exp. */
#define SKL_RESTING_TICKS 2.0F /* A contact no faster than so many ticks' pull is no impact. */
#define SKL_RESTING_SPEED 0.01F
#define SKL_FLOOR_SLACK 1.0e-3F     /* How far under its floor rounding may leave a particle. */
#define SKL_STILL_AIR 1.0e-12F      /* A squared speed. */
#define SKL_FACING_DOWN (-0.99999F) /* Below this y no one turn from +Y is the shortest. */
#define SKL_LAYER_RAMP 0.5F /* Noise cells over which a layer's flow turns along its walls. */

#endif
