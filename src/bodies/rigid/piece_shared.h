/* Rigid pieces: whole bodies, and the fragments that wait inside them. */
#ifndef SKL_BODIES_PIECE_SHARED_H
#define SKL_BODIES_PIECE_SHARED_H

#include "base/vector.h"

#define SKL_PIECE_ABSENT 0U
#define SKL_PIECE_AWAKE 1U
#define SKL_PIECE_ASLEEP 2U

#define SKL_NO_FORM 0xFFFFFFFFU /* It is the convex solid behind its planes. */

/* Against pieces and solids, a piece is a core grown by its rounding. Its samples are the balls at
 * the core's corners. */
#define SKL_CORE_BOX 0U
#define SKL_CORE_DRUM 1U /* A cylinder about y. A sphere's is a point, and a capsule's a line. */
#define SKL_CORE_HULL 2U /* Behind its planes, by the rounding. */

/* A piece's hull rows are its planes, its samples, and then a row for each plane that lists the
 * samples round it: two to a float, each as 1 + its number, until a 0. */
#define SKL_FACE_CORNERS 8U
#define SKL_CORNER_BITS 12U
#define SKL_CORNER_MASK 4095U

/* Its frame is at its centre of mass, along its principal axes. Between substeps its velocity
 * already has the coming substep's gravity. */
typedef struct skl_piece {
    skirl_vec3 base;
    float inverse_mass; /* 0 while it is anchored. */
    skirl_vec3 offset;
    float radius; /* Of the ball about its centre that holds it. */
    skirl_quat rotation;
    skirl_vec3 velocity;
    uint32_t state;
    skirl_vec3 spin;
    uint32_t body; /* Its slot. */
    skirl_vec3 inverse_inertia;
    float still_seconds;  /* Since it last moved by itself. */
    skirl_vec3 half_size; /* With `straight` and `form`, its skl_form. */
    float straight;
    skirl_vec3 form_centre; /* In its frame. */
    uint32_t form;
    uint32_t first_plane; /* Within its body's hull rows. Each is a normal and a distance. */
    uint32_t plane_count;
    uint32_t first_sample; /* Within its body's particles. */
    uint32_t sample_count;

    skirl_vec3 moved; /* In the last substep... */
    float touches;    /* ...in which so many of its pairs were near. */
    skirl_vec3 turned;
    uint32_t waits; /* It stands still until the round ends, when it or what it hit breaks. */
    float mass;
    float strength;    /* The blow that breaks it, or 0. */
    float scale;       /* Of its shape, below 1 as debris shrinks. Its radius stays. */
    uint32_t pair_end; /* None of its later slots has a pair. */
    float rounding;
    uint32_t core;
    float calm_seconds; /* Since it last moved or was stirred. */
    float age;          /* Seconds since it broke off. */
    skirl_quat axes;    /* From its frame to that of the whole body's mesh. */
    skirl_vec3 wind;
    float wind_rate;  /* At which it takes up the wind's velocity, 1/s. */
    skirl_vec3 shove; /* What particles have added to its velocity in this tick... */
    float last_shove; /* ...and how much in the last. */
    skirl_vec3 drift; /* How far it has gone in its still seconds... */
    float padding_0;
    skirl_vec3 swing; /* ...and turned. */
    float padding_1;
} skl_piece;

/* In a particle's units. Spin is summed as a speed at the piece's radius. */
typedef struct skl_piece_sum {
    skl_atomic velocity[3];
    skl_atomic leaners; /* The free particles that the last search found near it. */
    skl_atomic spin[3];
    skl_atomic is_stirred; /* Something that moves is near it, so it is to wake. */
    /* The rest are for its pairs alone. */
    skl_atomic pair_velocity[3];
    skl_atomic touches; /* With SKL_JOLT for each that knocks it while it sleeps. */
    skl_atomic pair_spin[3];
    skl_atomic burst;       /* Why it waits. */
    skl_atomic new_touches; /* That this round's search found. */
} skl_piece_sum;

#define SKL_JOLT 0x100000U

/* Of these the greatest counts. */
#define SKL_BURST_OTHER 1U /* It is what it hit that breaks. */
#define SKL_BURST_ASKED 2U
#define SKL_BURST_BLAST 3U
#define SKL_BURST_PAIR 4U /* Plus the index of the pair whose blow broke it. */

/* As the last tick left it. It takes a point of the whole body's mesh to the solver's frame:
 * centre + rotation × scale × (point - pivot). */
typedef struct skl_piece_pose {
    skirl_vec3 centre;
    float scale; /* 0 if it is not there. */
    skirl_quat rotation;
    skirl_vec3 centre_before; /* A tick earlier. */
    uint32_t is_asleep;
    skirl_quat rotation_before;
    skirl_vec3 pivot;
    float padding_0;
    skirl_vec3 velocity;
    float padding_1;
    skirl_vec3 spin;
    float padding_2;
} skl_piece_pose;

/* A piece has so many slots for the pairs that it owns. Only pieces have any, so its first is at
 * this times its own index. */
#define SKL_PAIR_SLOTS 16U
#define SKL_PAIR_POINTS 4U

/* What a pair's owner meets: a piece, a collider's slot or a tank's wall, with one of these. */
#define SKL_NO_OTHER 0U
#define SKL_OTHER_PIECE 0x20000000U
#define SKL_OTHER_WALL 0x40000000U
#define SKL_OTHER_SOLID 0x80000000U
#define SKL_OTHER_INDEX 0x1FFFFFFFU
#define SKL_TANK_WALLS 5U

/* Its levers and normal hold for a round, and its gap follows the pieces' motion. */
typedef struct skl_pair_point {
    skirl_vec3 lever;
    float gap;
    skirl_vec3 other_lever; /* For a solid, the owner's. */
    float allowance;        /* Overlap that is not yet pushed against. */
    skirl_vec3 normal;      /* Out of the other. */
    float rebound;          /* Above 0 in an impact: the speed that it is to leave with. */
} skl_pair_point;

typedef struct skl_pair {
    uint32_t other;
    uint32_t count;      /* Of its points. */
    uint32_t is_counted; /* Among its pieces' touches. */
    uint32_t solid;      /* Its first row in this tick. */
    skl_vec4 material;   /* As skl_pair_material gives it, and the arm of rolling resistance. */
    skirl_vec3 slip;     /* Since friction took hold... */
    float twist;         /* ...and the same about the normal. */
    skirl_vec3 lever;    /* The centre of pressure. */
    uint32_t grips;      /* Friction held in the last substep. */
    skirl_vec3 other_lever;
    float pressed;     /* The impulse of the impact under way... */
    skirl_vec3 normal; /* The mean of its points', or what parts the two. */
    float blow;        /* ...of one that has no notice yet... */
    skirl_vec3 noticed_velocity;
    float rubbed;              /* ...and of sliding friction in this round. */
    skirl_vec3 solid_velocity; /* At the owner's centre. */
    float impact_seconds;      /* Until the impact under way is given up. */
    skirl_vec3 solid_spin;
    float size; /* The smaller piece's radius. */

    skirl_vec3 roll; /* As `slip`, for rolling resistance. */
    float padding_0;
    skirl_vec3 solid_lever;  /* From the solid's centre to the owner's. */
    uint32_t sensor;         /* As SKL_SOLID_CENTRE_ERROR has it. */
    skirl_vec3 felt_impulse; /* What a sensor gave the owner in... */
    uint32_t felt_tick;      /* ...this tick, the last that it was awake for. */
    skirl_vec3 felt_torque;  /* About the sensor's centre. */
    float fatal_blow;        /* The one that broke either. */
    skl_pair_point points[SKL_PAIR_POINTS];
} skl_pair;

/* What a sensor has given pieces in a tick: an impulse and its moment, as six 64-bit integers. */
#define SKL_FORCE_WORDS 12U
#define SKL_IMPULSE_UNITS 268435456.0F /* In 1 N·s. */
#define SKL_MOST_IMPULSE 1.0e9F

/* A body's notices: its breaking, and then an impact and a slide for each piece. */
#define SKL_PIECE_NOTICES 2U

typedef struct skl_rigid_law {
    float drag; /* 1/s */
    float angular_drag;
    float rolling_resistance;
    float lifetime; /* Of its debris, or 0. */
    float wind_response;
    uint32_t is_asked; /* To break. */
    uint32_t padding_0;
    uint32_t padding_1;
} skl_rigid_law;

#endif
