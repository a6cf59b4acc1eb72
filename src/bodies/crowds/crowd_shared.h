/* Crowds. crowd_steer.c has the reasoning. */
#ifndef SKL_BODIES_CROWD_SHARED_H
#define SKL_BODIES_CROWD_SHARED_H

#include "base/vector.h"

typedef struct skl_crowd_law {
    skirl_vec3 goal;
    float sight;     /* Nearer agents are neighbours. */
    skirl_vec3 home; /* They roam about it. */
    float speed;
    skirl_vec3 across; /* From their home to its edge, on the level... */
    float depth;       /* ...and the share of that at right angles to it. */
    float goal_weight;
    float separation;
    float alignment;
    float cohesion;
    float gathering; /* The radius that they fill, standing or wheeling round one place. */
    float roam_rate; /* Rounds of their roaming in a second. */
    uint32_t has_goal;
    uint32_t is_flock;
    skl_vec4 range; /* x and z: how far a walker roams from its haunt, as shares of its home. */
} skl_crowd_law;

/* What steering decides in a tick, and remembers. */
typedef struct skl_agent {
    skirl_vec3 step;   /* Its velocity through this tick... */
    float detour;      /* Turns from the straight way, to get round an obstacle. */
    skirl_vec3 intent; /* ...and the one that it will try in the next. */
    float side;        /* Its sign is the detour's, and its size the seconds until it forgets. */
} skl_agent;

/* Lengths without a unit are in an agent's radii. */
#define SKL_AGENT_SUM_UNITS 65536.0F  /* In 1, or in 1 m/s. */
#define SKL_AGENT_CLOCK 1024.0F       /* Seconds, after which the tick's time wraps. */
#define SKL_AGENT_LEAST_SPEED 1.0e-3F /* m/s. Keeps divisors above zero. */
#define SKL_AGENT_PACE_SPREAD 0.24F   /* Of the speeds that a crowd's walkers like. */
#define SKL_AGENT_HURRY 1.25F         /* The most of its own speed that it will make. */
#define SKL_AGENT_STALL 0.8F          /* The least, in flight. */
#define SKL_AGENT_CUSHION 0.4F        /* So near, agents part whatever their weights. */
#define SKL_AGENT_FOOTING 0.06F    /* Of its speed: on arrival it stands against a weaker urge. */
#define SKL_AGENT_PARTY 3U         /* So many walkers roam together. */
#define SKL_AGENT_KEEP_RIGHT 0.15F /* The sine of the bearing that divides left from right. */
#define SKL_AGENT_SIDESTEP 1.2F
#define SKL_AGENT_CLEARANCE 1.15F    /* The radius of a whisker. */
#define SKL_AGENT_WHISKER 5.0F       /* Its length, on foot. */
#define SKL_AGENT_FORESIGHT 0.8F     /* Seconds of flight that it covers. */
#define SKL_AGENT_WHISKER_RISE 0.57F /* On foot it rises, more steeply than stairs... */
#define SKL_AGENT_WHISKER_RUN 0.82F  /* ...and these are the sine and cosine. */
#define SKL_AGENT_WALKABLE 0.7F      /* The least upward part of the ground's normal. */
#define SKL_AGENT_CEILING 0.9F       /* The least downward part of a ceiling's. */
#define SKL_AGENT_LITTER 0.3F        /* It ignores smaller pieces. */
#define SKL_AGENT_DEEPEST 1.0e4F     /* m. Ground further below is none. */
#define SKL_AGENT_CAST_STEPS 5U
#define SKL_AGENT_CAST_TOLERANCE 0.02F
#define SKL_AGENT_CONTACT_ROUNDS 4U
#define SKL_AGENT_DETOUR_STEP 0.02F /* Turns in a tick. */
#define SKL_AGENT_MEMORY 1.5F       /* Seconds for which it keeps to a side. */
#define SKL_AGENT_STRIDE 5.5F       /* Two steps. */
#define SKL_AGENT_WINGBEAT 8.0F     /* It flies so far in one... */
#define SKL_AGENT_FASTEST_BEAT 7.0F /* ...up to so many a second. */

#endif
