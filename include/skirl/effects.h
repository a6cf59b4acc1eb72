/* Skirl: finding, grouping and playing effects. A call takes effect in the next tick. */
#ifndef SKIRL_EFFECTS_H
#define SKIRL_EFFECTS_H

#include "skirl/base.h"

#define SKIRL_MAX_PARTS 8
#define SKIRL_MAX_EMITTERS 262144     /* In one world. An instance has one for each part. */
#define SKIRL_MAX_QUEUED 4194304      /* Puffs and segments that wait for one tick. */
#define SKIRL_MAX_PUFF_LIFETIME 60.0F /* Seconds, unless the effect's own is longer. */

/* One kind of particle in a group: a scene file's `play` block. */
typedef struct skirl_part {
    const char *system; /* The name of a skirl_particles_desc. NULL is unused. */
    /* If either is above 0, one burst of min(count_max, count_base + round(count_per_power *
     * power)) replaces the system's own emission. */
    uint32_t count_base;   /* 0 */
    float count_per_power; /* 0 */
    uint32_t count_max;    /* 0 is no limit. 0 */
    skirl_range speed;     /* If not zero, replaces the system's. {0, 0} */
    skirl_color color;     /* If its alpha is not 0, replaces the start colour. {0, 0, 0, 0} */
    bool takes_color;      /* An instance's colour replaces it in turn. true */
} skirl_part;

typedef struct skirl_effect_desc {
    size_t size;
    const char *name; /* Copied. NULL */
    skirl_part parts[SKIRL_MAX_PARTS];
} skirl_effect_desc;
SKIRL_DEFAULTS(skirl_effect)

/* Groups several kinds of particle as one effect. */
SKIRL_API skirl_result skirl_effect_create(skirl_world *world, const skirl_effect_desc *desc,
                                           skirl_effect *effect);

/* Finds the newest effect of that name, or else makes the built-in one. That allocates its pools,
 * so find effects while loading. */
SKIRL_API skirl_result skirl_effect_find(skirl_world *world, const char *name,
                                         skirl_effect *effect);

/* Ends its instances and frees its pool. Refused while another effect uses it. */
SKIRL_API skirl_result skirl_effect_destroy(skirl_world *world, skirl_effect effect);

/* The name of each built-in effect, then NULL. */
SKIRL_API const char *skirl_builtin_effect_name(uint32_t index);

typedef struct skirl_play_desc {
    size_t size;
    skirl_vec3 position; /* {0, 0, 0} */
    skirl_quat rotation; /* None */
    float scale;         /* Multiplies the effect's lengths, speeds and accelerations. 1 */
    float power;         /* Changes the counts of a group's parts. 0 */
    skirl_color color;   /* If its alpha is not 0, replaces the start colour. {0, 0, 0, 0} */
    uint32_t seed;       /* 0: one that follows from the order of plays. 0 */
    bool keep;           /* Stay, even with nothing left to do, until stopped. false */
    bool emits;          /* false: only skirl_instance_emit makes particles; implies keep. true */
} skirl_play_desc;
SKIRL_DEFAULTS(skirl_play)

/* Starts an instance; `instance` may be NULL. It ends by itself once it has nothing more to emit
 * and its particles are dead. */
SKIRL_API skirl_result skirl_effect_play(skirl_world *world, skirl_effect effect,
                                         const skirl_play_desc *desc, skirl_instance *instance);

/* Plays it at a point, with every other default. */
SKIRL_API skirl_result skirl_effect_play_at(skirl_world *world, skirl_effect effect,
                                            skirl_vec3 position);

/* Where the instance is at the end of the next step. It emits along the way there. */
SKIRL_API skirl_result skirl_instance_move(skirl_world *world, skirl_instance instance,
                                           skirl_vec3 position, skirl_quat rotation);

/* Jumps: nothing is emitted on the way, and a ribbon breaks. A trail is first laid to where the
 * instance was last moved. */
SKIRL_API skirl_result skirl_instance_teleport(skirl_world *world, skirl_instance instance,
                                               skirl_vec3 position, skirl_quat rotation);

/* Stops emitting. The instance ends when its particles are dead. */
SKIRL_API skirl_result skirl_instance_stop(skirl_world *world, skirl_instance instance);

/* Ends it now, with its particles. */
SKIRL_API skirl_result skirl_instance_destroy(skirl_world *world, skirl_instance instance);

SKIRL_API bool skirl_instance_is_alive(const skirl_world *world, skirl_instance instance);

/* What is drawn. Hidden particles go on being simulated. */
enum { SKIRL_SHOW_PARTICLES = 1, SKIRL_SHOW_RIBBON = 2, SKIRL_SHOW_ALL = 3 };
SKIRL_API skirl_result skirl_instance_show(skirl_world *world, skirl_instance instance,
                                           uint32_t shown);
SKIRL_API skirl_result skirl_effect_show(skirl_world *world, skirl_effect effect, uint32_t shown);

typedef struct skirl_segment {
    skirl_vec3 from, to;
} skirl_segment;

/* Lays a trail along segments of the host's own, in place of skirl_instance_move. They are numbered
 * from `first_number`, and each number is laid once, so the same list can be handed over every
 * frame as it grows. The ribbon breaks where a segment does not start at the last one's end. */
SKIRL_API skirl_result skirl_instance_lay(skirl_world *world, skirl_instance instance,
                                          const skirl_segment *segments, uint32_t count,
                                          uint64_t first_number);

typedef struct skirl_puff {
    skirl_vec3 position;
    skirl_vec3 velocity;
    float lifetime; /* Seconds. 0: the effect's own */
    float size;     /* Diameter. 0: the effect's own */
} skirl_puff;

/* Emits single particles of the instance's first part, exactly where and how the host says. */
SKIRL_API skirl_result skirl_instance_emit(skirl_world *world, skirl_instance instance,
                                           const skirl_puff *puffs, uint32_t count);

#endif
