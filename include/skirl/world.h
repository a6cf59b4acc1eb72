/* Skirl: the world, its clock, its quality tier, its stats and its events.
 *
 * A call that fails leaves the world as it was, and skirl_world_error says why. Worlds share
 * nothing but a device; use each from one thread at a time. */
#ifndef SKIRL_WORLD_H
#define SKIRL_WORLD_H

#include "skirl/base.h"

typedef enum skirl_backend {
    SKIRL_BACKEND_AUTO, /* The GPU at high and ultra, on real hardware; else the CPU. */
    SKIRL_BACKEND_GPU,  /* Any adapter, software too. Falls back to the CPU if there is none. */
    SKIRL_BACKEND_CPU
} skirl_backend;

typedef enum skirl_tier {
    SKIRL_TIER_AUTO, /* Starts from the adapter, then follows skirl_world_report_frame_time. */
    SKIRL_TIER_LOW,
    SKIRL_TIER_MEDIUM,
    SKIRL_TIER_HIGH,
    SKIRL_TIER_ULTRA
} skirl_tier;

/* The CPU kernels. All give the same bits. */
typedef enum skirl_kernel {
    SKIRL_KERNEL_AUTO, /* The widest that this processor runs. */
    SKIRL_KERNEL_REFERENCE,
    SKIRL_KERNEL_SSE2,
    SKIRL_KERNEL_AVX2,
    SKIRL_KERNEL_NEON
} skirl_kernel;

typedef enum skirl_up_axis { SKIRL_UP_Y, SKIRL_UP_Z } skirl_up_axis;

typedef enum skirl_log_level { SKIRL_LOG_NOTE, SKIRL_LOG_ERROR } skirl_log_level;

typedef struct skirl_logger {
    void (*write)(skirl_log_level level, const char *message, void *user);
    void *user;
} skirl_logger;

/* The host's job system. `run` calls task(i, context) once for each i below `count`, on any
 * threads and in any order, and returns when all are done. A task may use 64 KiB of stack. */
typedef struct skirl_tasks {
    void (*run)(void (*task)(uint32_t index, void *context), void *context, uint32_t count,
                void *user);
    void *user;
} skirl_tasks;

typedef struct skirl_world_desc {
    size_t size;
    skirl_backend backend; /* AUTO */
    skirl_tier tier;       /* AUTO */
    /* NULL: the world opens its own, unless `backend` is CPU and `draws` is false. */
    skirl_device *device;
    bool draws;                  /* Views will be made, so a CPU world needs a device too. false */
    uint32_t seed;               /* 0 */
    float tick_rate;             /* Hz, 1 to 1000. 60 */
    uint32_t max_ticks_per_step; /* A longer step gives up the rest of its time. 1 to 1000. 8 */
    float target_frame_time;     /* Seconds that the AUTO tier aims for. 1/60 */
    skirl_vec3 gravity;          /* m/s², in Skirl's own axes. {0, -9.81, 0} */

    /* The host's space. Positions, velocities, sizes, rotations and view matrices in calls are in
     * it. Effect definitions are not: they stay in metres with Y up, and so work in any host. */
    skirl_up_axis up_axis; /* Y */
    bool left_handed;      /* false */
    float units_per_metre; /* 1 */

    uint32_t threads;    /* With the caller's, up to 64. 0: one a core, up to 8 */
    skirl_kernel kernel; /* AUTO */
    skirl_tasks tasks;   /* Replaces Skirl's threads. */
    skirl_allocator allocator;
    skirl_logger logger;

    /* Of cloth, ropes and bodies, in each tick, up to 1024. 0: what the finest of them needs */
    uint32_t body_substeps;
} skirl_world_desc;
SKIRL_DEFAULTS(skirl_world)

/* `error` may be NULL. */
SKIRL_API skirl_result skirl_world_create(const skirl_world_desc *desc, skirl_world **world,
                                          skirl_error *error);
SKIRL_API void skirl_world_destroy(skirl_world *world);

/* The most recent failure of a call on this world. */
SKIRL_API const skirl_error *skirl_world_error(const skirl_world *world);

/* The device that the world uses, or NULL. The world keeps the reference. */
SKIRL_API skirl_device *skirl_world_device(const skirl_world *world);

/* Time */

/* Runs the ticks that fall due in `seconds`; drawing interpolates the remainder. Whatever was moved
 * since the last step travels evenly over that time. */
SKIRL_API skirl_result skirl_world_step(skirl_world *world, double seconds);

/* For a host with a fixed tick of its own: runs exactly `ticks`, from 0 to 1000. Drawing shows the
 * moment at `fraction` (0 to 1) of the way through the last tick run. */
SKIRL_API skirl_result skirl_world_step_ticks(skirl_world *world, uint32_t ticks, float fraction);

/* The host has moved its origin to `origin`: subtracts it from every position. */
SKIRL_API skirl_result skirl_world_shift_origin(skirl_world *world, skirl_vec3 origin);

/* In m/s², in Skirl's own axes. */
SKIRL_API skirl_result skirl_world_set_gravity(skirl_world *world, skirl_vec3 gravity);

/* Goes on after SKIRL_ERROR_DEVICE_LOST, with a new device or, given NULL, on the CPU. Handles and
 * the clock survive. Particles and bodies that lived on the GPU restart, and the stats count it. It
 * is refused while the world has a device that works. If memory runs out, the world stays lost:
 * call it again. */
SKIRL_API skirl_result skirl_world_recover(skirl_world *world, skirl_device *device);

/* Quality */

typedef struct skirl_budgets {
    size_t size;    /* Set this to sizeof before either call. */
    uint32_t rain;  /* Particles in a layer whose budget is SKIRL_BUDGET_RAIN. */
    uint32_t fog;   /* The same for SKIRL_BUDGET_FOG. */
    uint32_t burst; /* Live particles of all SKIRL_BUDGET_BURST effects together. */
    float rate;     /* Scales the emission of every other effect. 0 to 1 */
} skirl_budgets;

/* Changes budgets, never the back end, and keeps the particles that are alive. */
SKIRL_API skirl_result skirl_world_set_tier(skirl_world *world, skirl_tier tier);
SKIRL_API skirl_result skirl_world_get_budgets(skirl_world *world, skirl_tier tier,
                                               skirl_budgets *budgets);
SKIRL_API skirl_result skirl_world_set_budgets(skirl_world *world, skirl_tier tier,
                                               const skirl_budgets *budgets);

/* Feeds the AUTO tier's governor. Call it once a frame. */
SKIRL_API skirl_result skirl_world_report_frame_time(skirl_world *world, float seconds);

/* Stats */

/* Counts are since the world began. On the GPU, those of particles arrive a few frames late. */
typedef struct skirl_stats {
    size_t size; /* Set this to sizeof before the call. */
    skirl_backend backend;
    skirl_tier tier;
    skirl_kernel kernel;
    const char *backend_reason; /* Why this back end. Valid until the world's next call. */
    const char *tier_reason;
    uint32_t threads;
    float tick_rate;
    uint64_t ticks;
    float fraction;          /* How far through the last tick the drawn moment is. */
    double seconds_given_up; /* By steps longer than max_ticks_per_step. */
    uint32_t instances;

    /* spawned = particles + deaths + dropped + lost */
    uint64_t particles;
    uint64_t spawned;
    uint64_t deaths;
    uint64_t dropped; /* Refused or overwritten at a pool's capacity or a budget. */
    uint64_t lost;    /* Alive when their device was lost or their effect was destroyed. */
    uint64_t impacts;

    uint64_t events_dropped; /* The queue was full. */
    uint32_t device_losses;
    uint32_t tier_changes;
    uint64_t simulation_bytes; /* Particle pools and their scratch space, on either back end. */
    uint32_t dispatches;       /* In the last submitted frame. */
    uint32_t draw_calls;
    /* Frames in which raster drew what a view's tiles had no room for. Up to 32 frames late. */
    uint64_t tile_overflows;
    uint64_t dropped_lights; /* From clusters that had too many, over all frames. As late. */

    uint32_t bodies;
    uint32_t body_particles;   /* With those of fragments that are not there yet, or any more. */
    uint32_t body_substeps;    /* In the last tick. */
    uint64_t body_bytes;       /* Of their solver's arrays, on either back end. */
    uint64_t body_clamps;      /* Speeds cut to the solver's top speed. */
    uint64_t contacts_dropped; /* Of particles, that a full list had no room for... */
    uint64_t pairs_dropped;    /* ...and of rigid pieces. */
    uint64_t tears;            /* Constraints that have torn. */
    uint64_t bodies_restarted; /* As they were made, when their device was lost. */

    /* The bodies' events, with those that the queue had no room for. */
    uint64_t body_impact_events;
    uint64_t slide_events;
    uint64_t tear_events;
    uint64_t break_events;
} skirl_stats;

SKIRL_API void skirl_world_get_stats(skirl_world *world, skirl_stats *stats);

typedef struct skirl_pass_time {
    const char *name;
    float seconds;
} skirl_pass_time;

/* The GPU time of each pass in a recent frame, on a device with timestamps. Returns how many there
 * are, and writes at most `capacity`. */
SKIRL_API uint32_t skirl_world_get_pass_times(skirl_world *world, skirl_pass_time *times,
                                              uint32_t capacity);

/* Events */

typedef enum skirl_event_type {
    SKIRL_EVENT_IMPACT,   /* A particle of an effect with `report_impacts` hit something. */
    SKIRL_EVENT_DEATH,    /* A particle of an effect with `report_deaths` ran out of life. */
    SKIRL_EVENT_FINISHED, /* An instance has ended, and its handle is stale. */
    SKIRL_EVENT_TIER_CHANGED,
    SKIRL_EVENT_BODY_IMPACT, /* A body hit a collider or another body. */
    SKIRL_EVENT_SLIDE,       /* A rigid body is sliding over something. */
    SKIRL_EVENT_TEAR,        /* Cloth or a soft body tore, or a rope snapped. */
    SKIRL_EVENT_BREAK        /* A rigid body broke into debris. */
} skirl_event_type;

typedef struct skirl_event {
    size_t size; /* Set this to sizeof before the call. */
    skirl_event_type type;
    uint64_t tick;
    skirl_effect effect; /* The particles' own definition, or the one that finished. */
    skirl_instance instance;
    skirl_vec3 position;
    skirl_vec3 velocity;
    skirl_tier tier;

    /* A body's event has these. Its `velocity` is the body's there, relative to what it met. */
    skirl_body body;
    uint32_t piece;          /* Of a rigid body: 0 while it is whole, then its fragments from 1. */
    skirl_body other_body;   /* What it met is a body, or... */
    skirl_collider collider; /* ...a collider, or with neither the wall of a fluid's tank. */
    skirl_vec3 normal;       /* Out of what it met. */
    float impulse;           /* N·s. Of a slide, that of its friction in one tick. */
    uint32_t material;       /* The ids of their materials. */
    uint32_t other_material;
} skirl_event;

/* Takes the oldest event, or returns false. The queue holds 8192. */
SKIRL_API bool skirl_world_next_event(skirl_world *world, skirl_event *event);

/* Names, as the command line spells them. */
SKIRL_API const char *skirl_backend_name(skirl_backend backend);
SKIRL_API const char *skirl_tier_name(skirl_tier tier);
SKIRL_API const char *skirl_kernel_name(skirl_kernel kernel);

#endif
