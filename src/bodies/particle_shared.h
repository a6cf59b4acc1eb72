/* What the solver keeps for each particle. Lengths are in metres, from the solver's anchor. */
#ifndef SKL_BODIES_PARTICLE_SHARED_H
#define SKL_BODIES_PARTICLE_SHARED_H

#include "base/vector.h"

/* A float position would round away what gravity adds in a small substep. So a place is a base on
 * a lattice, whose differences are exact, and a small offset that is folded into it once a tick. */
#define SKL_LATTICE_STEPS 64.0F /* In a metre. */

typedef struct skl_body_place {
    skirl_vec3 base;
    float inverse_mass; /* 0 while a pin holds it. */
    skirl_vec3 offset;
    float radius; /* Against other particles. */
} skl_body_place;

/* Constraints change velocities. Each sees a particle where its velocity would take it by the end
 * of the substep, and then all move at once. */
typedef struct skl_going {
    skirl_vec3 velocity;
    float touches; /* The particles that it touched in the last substep. */
} skl_going;

/* Contacts add their changes of velocity up as integers, so that their order does not matter. */
#define SKL_SUM_UNITS 4194304.0F /* In 1 m/s. */
#define SKL_TOP_SPEED 200.0F     /* m/s */

typedef struct skl_sum {
    skl_atomic x;
    skl_atomic y;
    skl_atomic z;
    skl_atomic touches;
} skl_sum;

/* What never changes. */
typedef struct skl_rest {
    skirl_vec3 position; /* In its body's frame; a rigid sample's is in its piece's. */
    float mass;
    float area;      /* That it shows to the air. */
    uint32_t body;   /* Its slot. */
    uint32_t fan;    /* Its first corner, within its body's. See mesh_shared.h. */
    uint32_t holder; /* Within its body's: 1 + its pin or 0, or a rigid sample's piece. */
} skl_rest;

/* As the last tick left it, for all that reads it. */
typedef struct skl_shown {
    skirl_vec3 position;
    float radius; /* 0 if it is not there. */
    skirl_vec3 velocity;
    float wetness;     /* 0 to 1 */
    skirl_vec3 normal; /* A rope's tangent, or an agent's heading. */
    float density;     /* kg/m³ */
    skirl_vec3 before; /* Its position a tick earlier. */
    float pressure;    /* Pa. For an agent, the phase of its stride, in turns. */
} skl_shown;

/* What a tick has worked out for a free particle: one of cloth, rope, a soft body or grains. */
typedef struct skl_body_node {
    skirl_vec3 force; /* Its weight, the air and damping. */
    /* The span of the colliders' tree that it may meet: its first row, and above that its length.
     * The longest length reaches the tree's end. */
    uint32_t solids;
    uint32_t tether_ends[2]; /* The two nearest pinned particles of its body... */
    float tether_reach[2];   /* ...and how far from each it may go. Below 0 if there is none. */
} skl_body_node;

#define SKL_SPAN_BITS 19U
#define SKL_LONGEST_SPAN 8191U

/* What a free particle may meet before the next search. Of two particles, only one lists the other.
 * An item is as the grid's entries name it, with the pair's friction in its spare bits. */
#define SKL_CONTACTS 13U
#define SKL_PARTICLE_CONTACTS 11U
#define SKL_ITEM_MASK 0x807FFFFFU
#define SKL_FRICTION_SHIFT 23U
#define SKL_FRICTION_STEPS 100.0F
#define SKL_MOST_FRICTION 255U
#define SKL_PINNED_BIT 0x80000000U /* In `body`. */

/* A soft body's particles meet others as balls that overlap, so that none slips between them. Each
 * is sunk below the skin by this share of its radius. */
#define SKL_RECESS_SHARE 0.875F
#define SKL_RECESS_STEPS 127.0F

typedef struct skl_contacts {
    uint32_t count;
    uint32_t body;
    uint32_t recess; /* A soft body's normal, as three bytes of SKL_RECESS_STEPS. Else 0. */
    uint32_t items[SKL_CONTACTS];
} skl_contacts;

/* What overlaps is parted no faster than this, in m/s. */
#define SKL_PARTING_SPEED 0.5F

/* A search allows for a particle to gain so much speed, in m/s, and for particles to near each
 * other by this share of their radii besides. */
#define SKL_SUDDEN_SPEED 3.0F
#define SKL_NEAR_SHARE 0.25F

/* It looks no further than so many times the two radii for other particles, or a piece's radius
 * beyond that piece. A piece is taken to move no faster than the last, in m/s. */
#define SKL_PARTICLE_SIGHT 2.25F
#define SKL_PIECE_SIGHT 2.0F
#define SKL_PIECE_RUSH 20.0F

/* A body's particles that are within so many times their two radii at rest never meet. */
#define SKL_KIN_REACH 1.3F

/* A particle passes through a solid that holds its pin, if its tether is shorter than so many times
 * the pin's depth. */
#define SKL_BURIED_REACH 1.2F

#define SKL_TANK_FRICTION 0.5F

/* A particle that touched fewer is taken to touch so many, in case it is about to. */
#define SKL_LEAST_TOUCHES 1.5F

/* Links and contacts are only as stiff as their particles are heavy, so a light cloth would let a
 * heavy ball through. A particle is therefore braced: it is given more inertia, but no more weight,
 * until its contacts move it by no more than a share of its radius in a substep, or by a speed in
 * m/s where a solid pushes it back. */
#define SKL_BRACING_SHARE 0.1F
#define SKL_SQUEEZE_SPEED 0.05F
#define SKL_MOST_BRACING 4.0F  /* In a substep. */
#define SKL_BRACED_MASS 10.0F  /* At most, over its whole body's. */
#define SKL_BRACE_RELEASE 1.1F /* In a tick. */

/* What a soft body loses of its speed on a solid, in m/s², so that it does not roll for ever. */
#define SKL_ROLLING_LOSS 0.15F

#define SKL_STILL_SPEED 0.01F /* m/s */
#define SKL_STILL_AIR 0.05F   /* m/s */

/* A particle that lands on a solid faster than this is an impact, unless its body had one within so
 * many ticks. A blow packs its speed above the particle's index. */
#define SKL_BLOW_SPEED 1.0F
#define SKL_BLOW_GAP 1.0e-4F
#define SKL_BLOW_STEPS 8.0F /* In 1 m/s. */
#define SKL_BLOW_SHIFT 23U
#define SKL_MOST_BLOW 511U
#define SKL_QUIET_TICKS 10U

/* The wind has finer eddies for cloth than for sprites, which it carries along. They set flags
 * fluttering. */
#define SKL_FLUTTER_FREQUENCY 1.1F /* 1/m */
#define SKL_FLUTTER_DRIFT 3.0F     /* Cells a second. */
#define SKL_FLUTTER_EDDIES 0.5F    /* Their speed, as shares of the larger eddies'... */
#define SKL_FLUTTER_BREEZE 0.1F    /* ...and of the wind's. */
#define SKL_SKIN_DRAG 0.03F        /* Along a surface, as a share of the drag across it. */

#endif
