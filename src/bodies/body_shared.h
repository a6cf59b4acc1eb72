/* A body as passes see it. */
#ifndef SKL_BODIES_BODY_SHARED_H
#define SKL_BODIES_BODY_SHARED_H

#include "bodies/crowds/crowd_shared.h"
#include "bodies/flexible/mesh_shared.h"
#include "bodies/grains/grain_shared.h"
#include "bodies/particle_shared.h"
#include "bodies/rigid/piece_shared.h"

/* These are skirl_body_kind's own. Those up to grains are made of free particles. */
#define SKL_NO_BODY 0U
#define SKL_CLOTH 1U
#define SKL_ROPE 2U
#define SKL_SOFT 3U
#define SKL_GRAINS 4U
#define SKL_RIGID 5U
#define SKL_CROWD 6U
#define SKL_KINDS 7U

/* A body has one range of indices in each of these. Every array follows one. */
#define SKL_PER_BODY 0U
#define SKL_PER_PARTICLE 1U
#define SKL_PER_PATCH 2U
#define SKL_PER_MEMBER 3U
#define SKL_PER_LINK 4U
#define SKL_PER_FACE 5U
#define SKL_PER_CORNER 6U
#define SKL_PER_PIN 7U
#define SKL_PER_PIECE 8U
#define SKL_PER_PAIR 9U
#define SKL_PER_HULL_ROW 10U
#define SKL_PER_NOTICE 11U
#define SKL_INDEXINGS 12U

#define SKL_MEETS_BODIES 1U
#define SKL_MEETS_ITSELF 2U
#define SKL_HAS_PINS 4U  /* Fixed ones, that still hold. */
#define SKL_IS_LIQUID 8U /* Its own particles keep apart by their density, not by contacts. */
#define SKL_CAN_FLY 16U  /* It is one patch, and nothing but its links holds it. See flight.c. */
#define SKL_IS_SAND 32U  /* Its own particles have contacts that remember their shear. */

/* The host writes it, and passes only read it. */
typedef struct skl_body {
    uint32_t first[SKL_INDEXINGS];
    uint32_t count[SKL_INDEXINGS];
    skl_vec4 material; /* As skl_material_row makes it. */
    uint32_t kind;
    uint32_t flags;
    uint32_t first_tick; /* The number of the first that moves it. */
    uint32_t woken_tick; /* The last in which the host moved or let go of its pins. */
    float mass;
    float density; /* kg/m³ */
    float skin;    /* Its free particles keep so far from solids and pieces. */
    uint32_t seed;
    skl_uvec4 carried; /* 1 + each of the first pieces that a rope is tied to, which it ignores. */
    uint32_t handle_low;
    uint32_t handle_high;
    float dust;
    uint32_t padding;
    skl_mesh_law mesh; /* Grains use its damping and air too. */
    skl_rigid_law rigid;
    skl_crowd_law crowd;
    skl_grain_law grains;
    skl_jump jump; /* Its latest. */
} skl_body;

/* What passes keep for a body of free particles. */
typedef struct skl_body_state {
    skl_atomic momentum[3]; /* Summed for each kilogram, in a particle's units. */
    skl_atomic is_moving;   /* In this tick, by itself. */
    skirl_vec3 mean_velocity;
    float still_seconds;
    skirl_quat rotation;   /* Of a soft body's best rigid fit. */
    skl_atomic is_stirred; /* Something is to wake it, or keep it awake. */
    uint32_t is_asleep;
    uint32_t is_torn;
    uint32_t is_newly_torn;
    skl_atomic tears;      /* In this tick... */
    skl_atomic last_tear;  /* ...and the highest particle at one. */
    skl_atomic is_snapped; /* Its load is more than it bears. */
    uint32_t quiet_ticks;  /* Until it may have another impact. */
    skl_atomic blow;       /* The fastest that a particle met a solid, above that particle. */
    skl_atomic blows;      /* Their sum, for each kilogram of the body. */
    skl_atomic clamps;     /* In this tick, as is the next. */
    skl_atomic crowded_out;
    skl_atomic is_engaged;  /* It cannot fly for the rest of this tick. */
    skl_atomic is_grounded; /* A solid has held a soft body in this tick... */
    uint32_t was_grounded;  /* ...or in the last. */
    uint32_t padding;
} skl_body_state;

/* A body or piece that has moved by itself within so many seconds keeps those near it awake. */
#define SKL_RESTLESS_SECONDS 0.2F
#define SKL_SLEEP_SECONDS 0.6F

#endif
