/* The inside of the effects, shared by this folder's files.
 *
 * An effect has parts, and each part names a system: one kind of particle, with one pool. Playing
 * an effect makes an instance, which has an emitter for each part. */
#ifndef SKL_EFFECTS_STATE_H
#define SKL_EFFECTS_STATE_H

#include "base/handles.h"
#include "effects/census.h"
#include "effects/effects.h"
#include "effects/ledger_shared.h"
#include "effects/solver.h"
#include "effects/tick.h"

#define SKL_NEVER UINT64_MAX
#define SKL_LAYER_FADE_SECONDS 0.5

/* What has become of a pool's particles. */
typedef struct skl_tally {
    uint64_t spawned, deaths, dropped, impacts;
} skl_tally;

static inline skl_tally skl_tally_sum(skl_tally a, skl_tally b) {
    return (skl_tally){a.spawned + b.spawned, a.deaths + b.deaths, a.dropped + b.dropped,
                       a.impacts + b.impacts};
}

/* From the halves that the GPU counts in. */
static inline skl_tally skl_join_tally(skl_split_tally halves) {
    skl_uvec4 low = halves.low;
    skl_uvec4 high = halves.high;
    return (skl_tally){(uint64_t)high.x << 32 | low.x, (uint64_t)high.y << 32 | low.y,
                       (uint64_t)high.z << 32 | low.z, (uint64_t)high.w << 32 | low.w};
}

typedef struct skl_system skl_system;
struct skl_system {
    skirl_particles_desc desc; /* It owns the strings. */
    skl_pool pool;             /* The fields that never change, and the capacity. */
    skirl_effect effect;
    uint32_t shown;

    int clock_exponent;  /* A tick takes 2 to this power of its clock's units. */
    uint64_t life_ticks; /* Within which a particle of its own lifetime is gone. */

    enum { SKL_UNLINKED, SKL_LINKING, SKL_LINKED } linking;
    skl_system *children[SKIRL_MAX_SUB_EMITTERS];
    uint64_t descendants_ticks; /* How long they can outlive it, or SKL_NEVER. */
    bool family_has_floor;

    bool has_looks;
    skl_place place;         /* In the solver's newest memory. */
    skl_place settled_place; /* In the memory that still holds its particles. */

    uint32_t most;     /* It has no more particles than this. */
    bool has_collided; /* It could have, in the last tick. */
    skl_census census;
    uint32_t live;       /* As the solver last reported, with `tally`. */
    skl_tally tally;     /* By the present solver. */
    skl_tally own_tally; /* By earlier solvers, and what never reached one. */

    double demand; /* The particles that its emitters and their ancestors keep alive. */
    uint32_t emitter_count, order_count;
    skl_request *requests;
    uint32_t request_capacity;

    struct skl_gathering { /* For the coming tick. */
        uint32_t request_count, requested, link_count, intake_count;
        uint64_t layer_count;
        uint32_t record;   /* Its place among the tick's pools. */
        uint64_t children; /* At most. */
        uint64_t most_queued;
        uint64_t life_ticks;
    } next;
};

typedef struct skl_effect {
    const char *name;
    uint64_t order;
    bool is_builtin;
    skl_system *own; /* NULL for a group. */
    uint32_t part_count;
    skirl_part parts[SKIRL_MAX_PARTS];    /* A group owns the strings. */
    skl_system *systems[SKIRL_MAX_PARTS]; /* Once it is linked. */
} skl_effect;

struct skl_instance {
    skirl_instance handle;
    skirl_effect effect;
    skl_motion motion;
    float scale;
    uint32_t shown;
    bool keep, emits;
    bool takes_bursts; /* From the spawn queue. The host never hears of it. */
    /* One that is told to stop first emits along the rest of its way. */
    enum { SKL_RUNNING, SKL_STOPPING, SKL_STOPPING_NEXT_TICK, SKL_STOPPED } state;
    uint64_t step; /* The host's step that `motion` and `state` are in. */
    bool begun;
    bool has_jumped;        /* Since the last tick, and before that it still went... */
    skl_point jump_from[2]; /* ...from one of these to the other. */
    uint64_t ticks;         /* That it has run. */
    uint64_t quiet_at;      /* The tick by which all its particles are gone. */
    uint64_t next_segment;
    uint32_t emitter_count;
    uint32_t emitters[SKIRL_MAX_PARTS];
};

typedef struct skl_emitter {
    skl_system *system; /* NULL once it is removed. Its slot is freed after the next tick. */
    uint32_t instance;  /* Its slot. */
    skl_point anchor;   /* Its particles' positions are from here. */
    skirl_quat facing;  /* The instance's rotation, as local-space particles have it. */
    skirl_emission emission;
    skirl_color color;
    skl_vec2 speed;

    uint32_t next_id, next_puff;
    double due_by_time, due_by_distance; /* The part of a particle that is carried over. */
    double next_burst;
    uint64_t spawned, dropped;

    bool has_orders;
    bool is_laid;        /* The host has handed it segments... */
    skl_point trail_end; /* ...and the last ended here. */
    skl_point last_order;

    uint32_t layer_count, layer_fading;
    uint64_t layer_faded_at;
} skl_emitter;

/* A segment or a puff that waits for the next tick. */
typedef struct skl_order {
    uint32_t emitter;
    bool is_puff, breaks_trail;
    skl_point from, to;
    skirl_vec3 velocity;
    float lifetime, size;
} skl_order;

struct skl_effects {
    skl_effects_desc world;
    skl_engine engine;
    skl_solver *solver;
    skl_point origin; /* From the world's first. */

    skl_handles definitions, instances, emitters;
    skl_system *systems[SKL_MAX_POOLS]; /* By their pools' slots. */
    uint32_t system_slots;
    uint64_t definitions_made;
    uint32_t plays;
    skl_tally tally, own_tally; /* As a system's are, over all that there have ever been. */

    skl_extent used, room; /* Of the solver's memory. */

    skl_order *orders;
    uint32_t order_count, order_capacity;
    bool has_news;

    skl_tick tick;
    uint32_t pool_capacity, link_capacity, frame_capacity, request_capacity;
    uint64_t ticks, steps;
    uint64_t version; /* Changes when the particles or their places do. */
    bool host_interpolates;

    skl_capture capture;
    skl_drawable drawables[SKL_MAX_POOLS];
    struct skl_upload { /* Of the CPU's particles, for drawing. */
        void *buffer;
        uint64_t offset, bytes;
        uint64_t version, frame;
    } upload;
};

static inline skl_emitter *skl_emitter_at(const skl_effects *effects, uint32_t slot) {
    return skl_handles_at(&effects->emitters, slot);
}

/* An instance learns that a step has ended when it is next used, which saves a visit to each. */
static inline void skl_instance_catch_up(const skl_effects *effects, skl_instance *instance) {
    if (instance->step != effects->steps) {
        instance->step = effects->steps;
        skl_motion_end_step(&instance->motion);
        instance->state =
            instance->state == SKL_STOPPING ? SKL_STOPPING_NEXT_TICK : instance->state;
    }
}

static inline const skirl_budgets *skl_budgets_now(const skl_effects *effects) {
    return &effects->world.budgets[*effects->world.tier];
}

/* Notes births in the tick `now` that live for so many, and so keeps their instance until then. */
static inline void skl_instance_keep(skl_instance *instance, skl_system *system, uint64_t now,
                                     uint64_t life_ticks) {
    uint64_t quiet_at = system->descendants_ticks == SKL_NEVER
                            ? SKL_NEVER
                            : now + life_ticks + system->descendants_ticks + 1;
    if (quiet_at > instance->quiet_at) {
        instance->quiet_at = quiet_at;
    }
    if (life_ticks > system->next.life_ticks) {
        system->next.life_ticks = life_ticks;
    }
}

/* system.c */

/* Derives all that follows from `system->desc`. */
void skl_system_prepare(skl_system *system, const skl_effects_desc *world);

/* The ticks within which a particle of that lifetime is gone. */
uint64_t skl_system_life_ticks(const skl_system *system, float tick_rate, double lifetime);

/* How many particles one of its layers has, with a tier's budgets. */
uint32_t skl_system_layer_count(const skl_system *system, const skl_effects *effects,
                                skirl_tier tier);

/* The pool that so many of its layers need, at the tier that needs most. */
uint32_t skl_system_layer_room(const skl_system *system, const skl_effects *effects,
                               uint32_t instances);

/* The share of its emission that the tier leaves. */
float skl_system_thinning(const skl_system *system, const skl_effects *effects);

/* Whether it has anything to collide with. */
bool skl_system_collides(const skl_system *system, const skl_moment *moment);

/* Its pool's record for a tick, but for what the tick's tables decide. */
skl_pool skl_system_pool(const skl_system *system, const skl_effects *effects,
                         const skl_moment *moment);

/* pools.c. A failure changes nothing. */

#define SKL_LINKS_PER_POOL (SKIRL_MAX_SUB_EMITTERS + 2)

/* Places its pool at the end of an extent, and makes that longer. */
skl_place skl_append_pool(skl_extent *extent, const skl_system *system);

/* Gives it a slot and its first pool. */
skirl_result skl_pool_add(skl_effects *effects, skl_system *system);
void skl_pool_remove(skl_effects *effects, skl_system *system);
skirl_result skl_pool_need_looks(skl_effects *effects, skl_system *system);
skirl_result skl_pool_grow(skl_effects *effects, skl_system *system, uint32_t capacity);

/* Makes room for so many of a layer's instances, at any tier. */
skirl_result skl_pool_fit_layer(skl_effects *effects, skl_system *system, uint32_t instances);

/* demand.c */

/* Counts an emitter in, with +1, or out, with -1. Pools that size themselves grow to suit. If
 * memory runs out for that, it is counted in all the same. */
skirl_result skl_demand_change(skl_effects *effects, const skl_emitter *emitter, int change);

/* A layer's landings, as the emission that its sub-emitters see. */
skirl_emission skl_layer_landings(const skl_effects *effects, const skl_system *system);

/* library.c */

/* Finds the effect and every system that it names. The pointer lasts until the next definition. */
skirl_result skl_effect_link(skl_effects *effects, skirl_effect handle, skl_effect **effect);
skirl_result skl_effect_get(const skl_effects *effects, skirl_effect handle, skl_effect **effect);
void skl_effect_free(skl_effects *effects, skl_effect *effect);

/* intake.c */

/* Adds an intake for each run of the spawn queue. All of the tick's requests come before this. */
void skl_intakes_gather(skl_effects *effects, const skl_moment *moment);

/* emission.c */

/* An emitter makes no more requests than this in a tick, besides one for each order. */
#define SKL_REQUESTS_PER_EMITTER 6

/* The tier leaves at least one particle of a burst, unless it leaves nothing at all. */
static inline uint32_t skl_thinned_burst(uint32_t count, double thinning) {
    return thinning > 0 ? (uint32_t)fmax(floor(count * thinning + 0.5), 1) : 0;
}

/* Moves an instance through a tick: fills its emitters' frames and makes their requests. Returns
 * whether it has more to emit. */
bool skl_instance_tick(skl_effects *effects, skl_instance *instance, const skl_moment *moment);
void skl_order_fill(skl_effects *effects, const skl_order *order, const skl_moment *moment);

/* anchors.c */

/* Moves the emitter's anchor if it must, and brings its frame from the last tick up to date. */
void skl_emitter_follow(const skl_effects *effects, const skl_instance *instance,
                        skl_emitter *emitter, const skl_moment *moment, skl_emitter_frame *frame);

/* capture.c */
void skl_capture_free(skl_effects *effects);

#endif
