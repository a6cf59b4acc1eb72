/* Skirl: one kind of particle, as data. It mirrors a scene file's `particles` block.
 *
 * Always in metres, with Y up. An instance's `scale` multiplies every length, speed and
 * acceleration here but the world's gravity. A comment ends with the field's default. */
#ifndef SKIRL_PARTICLES_H
#define SKIRL_PARTICLES_H

#include "skirl/base.h"

#define SKIRL_MAX_KEYS 8
#define SKIRL_MAX_SUB_EMITTERS 4
#define SKIRL_MAX_PARTICLES 33554432U  /* In one world, over all pools. */
#define SKIRL_MAX_KINDS 4096           /* Of particle, in one world. */
#define SKIRL_MAX_PARTICLE_LIGHTS 1024 /* Of one kind. */
#define SKIRL_MAX_LIFETIME 1.0e7F      /* Seconds. */

/* Keys stand at rising times from 0 (birth) to 1 (death). With no keys the value is 1. */
typedef struct skirl_curve {
    uint32_t count;
    float times[SKIRL_MAX_KEYS];
    float values[SKIRL_MAX_KEYS];
    bool smooth; /* Ease between keys, instead of straight lines. */
} skirl_curve;

/* Keys stand as a curve's do. With no keys the colour is opaque white. */
typedef struct skirl_gradient {
    uint32_t count;
    float times[SKIRL_MAX_KEYS];
    skirl_color colors[SKIRL_MAX_KEYS];
} skirl_gradient;

typedef struct skirl_emission {
    float rate; /* Particles a second. 0 (in a scene file 10, if nothing else emits) */
    float rate_over_distance; /* Particles for each metre travelled. 0 */
    uint32_t burst_count;     /* 0 */
    float burst_interval;     /* Seconds between bursts; 0 is once, at the start. 0 */
    float duration;           /* Seconds until emission stops; 0 is never. 0 */
} skirl_emission;

typedef enum skirl_shape_type {
    SKIRL_SHAPE_POINT,
    SKIRL_SHAPE_SPHERE,
    SKIRL_SHAPE_HEMISPHERE,
    SKIRL_SHAPE_BOX,
    SKIRL_SHAPE_CIRCLE, /* A disc across the launch direction. */
    SKIRL_SHAPE_CONE    /* The same disc; its particles fan out by up to `angle`. */
} skirl_shape_type;

/* Where particles are born, round the instance. */
typedef struct skirl_shape {
    skirl_shape_type type; /* POINT */
    float radius;          /* 1 */
    float angle;           /* A cone's half-angle, up to pi; the wider of this and spread. 25° */
    skirl_vec3 size;       /* A box's full size. {1, 1, 1} */
    skirl_vec3 offset;     /* {0, 0, 0} */
    bool surface;          /* Only on the surface, or on a disc's rim. false */
} skirl_shape;

typedef struct skirl_velocity {
    skirl_vec3 direction; /* Of any length; with none it is up. {0, 1, 0} */
    skirl_range speed;    /* m/s. {1, 1} */
    float spread;         /* Half-angle round the direction; pi is every way. 0 */
    /* If not zero, a splash replaces the spread: `speed` is across the direction, at a random
     * azimuth, and `rise` times that speed is along it. {0, 0} */
    skirl_range rise;
    bool radial;   /* Away from the shape's centre, instead of along the direction. false */
    float inherit; /* The share of the instance's velocity that particles start with. 0 */
} skirl_velocity;

typedef struct skirl_force {
    float gravity_modifier;  /* Times the world's gravity. 0 */
    skirl_vec3 acceleration; /* m/s². {0, 0, 0} */
    float drag;              /* 1/s: speed through the air decays as exp(-drag t). 0 */
    float wind_response;     /* 1/s: how fast wind zones bring it to their speed, besides. 0.5 */
} skirl_force;

/* Curl noise, sampled at frequency * position + scroll * time. */
typedef struct skirl_noise {
    float strength;    /* Root mean square, in m/s², or in m/s if it `carries`. 0 */
    float frequency;   /* 1/m. 1 */
    skirl_vec3 scroll; /* 1/s. {0, 0, 0} */
    uint32_t octaves;  /* 1 to 4. 1 */
    bool carries;      /* The noise is the velocity, in place of all forces but wind. false */
} skirl_noise;

typedef struct skirl_collision {
    bool enabled;        /* false */
    float bounce;        /* The share of speed into the surface that comes back. 0.3 */
    float dampen;        /* The share of sideways speed lost at each contact. 0 */
    float lifetime_loss; /* The share of its whole life that an impact costs. 0 */
    float radius;        /* How far from a surface its centre stops. 0 */
    bool has_floor;      /* A floor of its own, where no collider is under the instance. false */
    float floor;         /* That floor's height. 0 */
} skirl_collision;

typedef enum skirl_trigger {
    SKIRL_TRIGGER_BIRTH,
    SKIRL_TRIGGER_DEATH,
    SKIRL_TRIGGER_COLLISION
} skirl_trigger;

/* Children belong to their parent's instance, and share its space. */
typedef struct skirl_sub_emitter {
    const char *system;     /* The children's name, looked up at first play. NULL is unused. */
    skirl_trigger trigger;  /* DEATH */
    uint32_t count;         /* Children each time, 1 to 1024. 1 */
    bool inherit_color;     /* Tint them with the parent's colour. false */
    float inherit_size;     /* If not 0, their size is this share of the parent's. 0 */
    float inherit_velocity; /* The share of the parent's velocity that they gain. 0 */
} skirl_sub_emitter;

/* A layer keeps a fixed number of particles, evenly spread through an upright cylinder round its
 * instance, in place of emission, shape, velocity and lifetime. Move the instance with the camera
 * and the layer follows, while its particles stay put in the world. */
typedef struct skirl_ambient {
    bool enabled;        /* false */
    uint32_t count;      /* 0: the tier's, by `budget`. 0 */
    uint32_t seed;       /* Of mulberry32; the world's seed is added. 0 */
    float radius;        /* 16 */
    skirl_range height;  /* Bottom and top, above the instance. {0, 18} */
    float drift;         /* The width of the range of x and z velocities, centred on 0. 0 */
    float vertical_from; /* y velocity runs from this, at a draw of 0... 0 */
    float vertical_to;   /* ...to this, at a draw of 1. 0 */
} skirl_ambient;

typedef enum skirl_render_mode {
    SKIRL_RENDER_BILLBOARD,  /* Faces the camera. */
    SKIRL_RENDER_STREAK,     /* Lies along its velocity. */
    SKIRL_RENDER_HORIZONTAL, /* Lies flat. */
    SKIRL_RENDER_MESH,       /* A small solid that tumbles: lit, or glowing if additive. */
    SKIRL_RENDER_NONE        /* Only its ribbon or its children show. */
} skirl_render_mode;

typedef enum skirl_blend { SKIRL_BLEND_ADDITIVE, SKIRL_BLEND_ALPHA } skirl_blend;

/* Procedural sprites. */
typedef enum skirl_look {
    SKIRL_LOOK_SOFT,  /* A disc that fades evenly from its centre. */
    SKIRL_LOOK_DISC,  /* A solid disc. */
    SKIRL_LOOK_SPARK, /* A hot core in a halo. */
    SKIRL_LOOK_RING,
    SKIRL_LOOK_PUFF, /* Smoke, broken up by noise and shaded by the view's light. */
    SKIRL_LOOK_FLAME
} skirl_look;

typedef struct skirl_renderer {
    skirl_render_mode mode;  /* BILLBOARD */
    skirl_blend blend;       /* ALPHA */
    skirl_look look;         /* SOFT */
    skirl_primitive mesh;    /* BOX, OCTAHEDRON or ICOSAHEDRON. ICOSAHEDRON */
    float intensity;         /* Multiplies the colour; above 1 it blooms. 1 */
    float softness;          /* It fades over this share of its size in front of a surface. 0.5 */
    float max_size;          /* 0 is no limit. 0 */
    float length_scale;      /* A streak's length is length_scale * size... 1 */
    float speed_scale;       /* ...plus speed_scale * speed. 0 */
    bool stretch_along_path; /* Reaches its neighbours along a trail, however far apart. false */
    /* What it shows of lamps' light, which adds to its colour. With an alpha of 0, that colour if
     * it is alpha-blended and no spark or flame, and otherwise nothing. {0, 0, 0, 0} */
    skirl_color albedo;
    float glint; /* From 0 for smoke to 1 for drops, which twinkle and throw light forward. 0 */
} skirl_renderer;

/* A band through an instance's particles, in the order of their birth. */
typedef struct skirl_ribbon {
    bool enabled;   /* false */
    float width;    /* Times the particles' size. 1 */
    float opacity;  /* Times the particles' opacity. 1 */
    float lifetime; /* Seconds in which it fades away; 0 is the shortest particle lifetime. 0 */
} skirl_ribbon;

/* Light that particles cast on what is round them. Each gives `lumens`, times its colour, its
 * opacity and its size_over_life. See skirl/lights.h for the units. */
typedef struct skirl_cast_light {
    float lumens;      /* 0 */
    skirl_color color; /* A filter over it. {1, 1, 1, 1} */
    float decay;       /* 1/s: it falls as exp(-decay age) besides. 0 */
    float flicker;     /* The share of it that wavers. 0 */
    float range;       /* It fades to nothing here. With 0, where it gives 0.08 lux. 0 */
    float radius;      /* Within this it gets no brighter. 0.3 */
    /* Each of the newest so many particles is a light. With 0, each instance has one light, at the
     * centre of all its particles'. 0 */
    uint32_t max_lights;
} skirl_cast_light;

typedef enum skirl_overflow {
    SKIRL_OVERFLOW_REPLACE, /* The oldest goes. */
    SKIRL_OVERFLOW_DROP     /* The newest is refused. */
} skirl_overflow;

/* Which of the tier's budgets applies (see skirl_budgets). */
typedef enum skirl_budget {
    SKIRL_BUDGET_RATE,
    SKIRL_BUDGET_RAIN,
    SKIRL_BUDGET_FOG,
    SKIRL_BUDGET_BURST
} skirl_budget;

typedef struct skirl_particles_desc {
    size_t size;
    const char *name; /* Copied. A newer effect hides an older one of the same name. NULL */
    /* The pool that all its instances share. 0: at least 16,384, and a play enlarges it to suit the
     * rates and bursts of all that are playing, up to 4,194,304. 0 */
    uint32_t max_particles;
    skirl_overflow overflow; /* REPLACE */
    skirl_budget budget;     /* RATE */
    bool lod;                /* Thin out on lower tiers. true */
    bool local_space;        /* Particles move and turn with their instance. false */
    float prewarm;           /* Start as if already running for so many seconds. 0 */
    bool report_impacts;     /* Queue an event for each. false */
    bool report_deaths;      /* false */

    skirl_range lifetime;           /* Seconds. {1, 1} */
    skirl_range start_size;         /* Diameter. {0.1, 0.1} */
    skirl_color start_color;        /* {1, 1, 1, 1} */
    skirl_range start_rotation;     /* {0, 0} */
    skirl_range angular_velocity;   /* rad/s. {0, 0} */
    skirl_gradient color_over_life; /* Multiplies the start colour. */
    skirl_curve size_over_life;     /* Multiplies the start size. */
    float growth;                   /* m/s, added to the diameter. 0 */

    skirl_emission emission;
    skirl_shape shape;
    skirl_velocity velocity;
    skirl_force force;
    skirl_noise noise;
    skirl_collision collision;
    skirl_sub_emitter sub_emitters[SKIRL_MAX_SUB_EMITTERS];
    skirl_ambient ambient;
    skirl_renderer renderer;
    skirl_ribbon ribbon;
    skirl_cast_light light;
} skirl_particles_desc;
SKIRL_DEFAULTS(skirl_particles)

/* Defines an effect with this one kind of particle, and makes its pool. */
SKIRL_API skirl_result skirl_particles_create(skirl_world *world, const skirl_particles_desc *desc,
                                              skirl_effect *effect);

/* Reads a definition back, to make a variant of it. Set desc->size first. Its strings live as long
 * as the effect. */
SKIRL_API skirl_result skirl_particles_get_desc(skirl_world *world, skirl_effect effect,
                                                skirl_particles_desc *desc);

#endif
