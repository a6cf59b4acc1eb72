/* The particle effects of one world. All is in Skirl's own axes and units. */
#ifndef SKL_EFFECTS_EFFECTS_H
#define SKL_EFFECTS_EFFECTS_H

#include "archive/archive.h"
#include "fields/events.h"
#include "fields/moment.h"
#include "skirl/effects.h"
#include "skirl/inspect.h"
#include "skirl/particles.h"

#define SKL_TIERS (SKIRL_TIER_ULTRA + 1)

typedef struct skl_effects skl_effects;

/* Whatever this points to outlives the effects. Every failure is written to `error`. */
typedef struct skl_effects_desc {
    const skirl_allocator *allocator;
    skirl_error *error;
    skl_events *events;
    const skirl_budgets *budgets; /* One for each tier. */
    const skirl_tier *tier;
    float tick_rate;
    uint32_t seed;
    /* Called once a pool is made or has grown. A failure undoes that. */
    skirl_result (*pools_changed)(void *user);
    void *user;
} skl_effects_desc;

/* They need an engine before any other call. NULL if memory is short. */
skl_effects *skl_effects_create(const skl_effects_desc *desc);
void skl_effects_destroy(skl_effects *effects);

/* Starts on an engine. The particles of an earlier one are lost; on failure it stays. */
skirl_result skl_effects_use_engine(skl_effects *effects, skl_engine engine);

/* Time */

/* On the GPU these two are recorded, so `gpu` must be open. Neither allocates. `host_interpolates`
 * says that the host draws its own objects between ticks, and not where it last moved them. */
void skl_effects_tick(skl_effects *effects, const skl_moment *moment);
void skl_effects_end_step(skl_effects *effects, bool host_interpolates);

/* Whether something was played or queued since the last tick. */
bool skl_effects_have_news(const skl_effects *effects);

/* Takes in what the GPU has reported. True if it has more to report. */
bool skl_effects_poll(skl_effects *effects);

/* Records that report, as the end of a step does. */
void skl_effects_report(skl_effects *effects);

void skl_effects_shift_origin(skl_effects *effects, skl_point origin);

/* Makes room in the layers' pools for the budgets as they now stand. */
skirl_result skl_effects_fit_layers(skl_effects *effects);

/* Fills the fields about instances and particles. */
void skl_effects_get_stats(const skl_effects *effects, skirl_stats *stats);

/* Saves or loads them. The world has been given its tick rate and seed already. */
void skl_archive_effects(skl_archive *archive, skl_effects *effects, float tick_rate,
                         uint32_t seed);

/* Definitions */

skirl_result skl_effects_define_particles(skl_effects *effects, const skirl_particles_desc *desc,
                                          skirl_effect *effect);
skirl_result skl_effects_define_group(skl_effects *effects, const skirl_effect_desc *desc,
                                      skirl_effect *effect);
skirl_result skl_effects_find(skl_effects *effects, const char *name, skirl_effect *effect);

/* The same, but an ambient layer does not hide the built-in effect of its name. */
skirl_result skl_effects_find_with_births(skl_effects *effects, const char *name,
                                          skirl_effect *effect);
skirl_result skl_effects_get_desc(skl_effects *effects, skirl_effect effect,
                                  const skirl_particles_desc **desc);
skirl_result skl_effects_show(skl_effects *effects, skirl_effect effect, uint32_t shown);
skirl_result skl_effects_undefine(skl_effects *effects, skirl_effect effect);

/* Instances */

typedef struct skl_instance skl_instance;

/* `pose` stands for the desc's position and rotation. */
skirl_result skl_effects_play(skl_effects *effects, skirl_effect effect,
                              const skirl_play_desc *desc, skl_pose pose, skirl_instance *instance);

/* Of the plays that took their seed from their order. */
uint32_t *skl_effects_play_count(skl_effects *effects);

/* NULL if the handle is stale. It lasts until the next play. */
skl_instance *skl_effects_instance(const skl_effects *effects, skirl_instance instance);

/* Where it is to be at the end of the next step. */
skl_pose *skl_instance_target(skl_instance *instance);
void skl_instance_teleport(skl_instance *instance, skl_pose pose);
void skl_instance_stop(skl_instance *instance);
void skl_instance_show(skl_instance *instance, uint32_t shown);
void skl_instance_remove(skl_effects *effects, skl_instance *instance);

/* Each `reserve` is for the calls after it, which then cannot fail. */
skirl_result skl_instance_reserve_segments(skl_effects *effects, skl_instance *instance,
                                           uint32_t count);
uint64_t skl_instance_next_segment(const skl_instance *instance);
void skl_instance_lay(skl_effects *effects, skl_instance *instance, uint64_t number, skl_point from,
                      skl_point to);

/* `longest` is the longest of their lifetimes, and `sized` whether any has a size. */
skirl_result skl_instance_reserve_puffs(skl_effects *effects, skl_instance *instance,
                                        uint32_t count, float longest, bool sized);

/* `place` stands for the puff's position. */
void skl_instance_emit(skl_effects *effects, skl_instance *instance, const skirl_puff *puff,
                       skl_point place);

/* An intake is an instance that emits nothing by itself. Its first part takes the runs of the spawn
 * queue that name it, and adds its own shape and velocity to each spawn's. */
typedef struct skl_intake_desc {
    const char *effect;
    skl_point position;
    float scale;
    float usual_rate; /* Spawns a second, for which a pool that sizes itself makes room. */
} skl_intake_desc;

skirl_result skl_effects_open_intake(skl_effects *effects, const skl_intake_desc *desc,
                                     skirl_instance *instance);

/* This kind takes runs of bursts, and all its parts answer each. A part that has no burst count
 * gives a moment's worth of its rate. */
typedef struct skl_burst_intake_desc {
    skirl_effect effect;
    skl_point position;
    float scale;
    bool scales_sizes; /* By each burst's own scale. */
} skl_burst_intake_desc;

skirl_result skl_effects_open_burst_intake(skl_effects *effects, const skl_burst_intake_desc *desc,
                                           skirl_instance *instance);

/* The share of its spawns that the tier leaves it, or 0 if it has been stopped. */
float skl_effects_intake_share(const skl_effects *effects, skirl_instance instance);

/* Drawing: see drawable.h. */

/* A pool that may have particles. Its place in the list is its index in the shader's table. */
typedef struct skl_drawable {
    const skirl_particles_desc *desc;
    uint32_t capacity;
    uint32_t most;  /* It has no more particles than this; the shader has the true count. */
    uint32_t shown; /* SKIRL_SHOW_PARTICLES and SKIRL_SHOW_RIBBON, for the whole pool. */
} skl_drawable;

/* The device that they were last drawn on is gone. */
void skl_effects_forget_uploads(skl_effects *effects);

/* Captures */

skirl_result skl_effects_capture(skl_effects *effects);

/* SKIRL_OK if the last capture can be read. */
skirl_result skl_effects_capture_state(skl_effects *effects);

/* Fills the summary's `spawned` and `dropped`, and visits each live particle. */
skirl_result skl_effects_visit(skl_effects *effects, skirl_selection selection,
                               skirl_summary *summary,
                               void (*visit)(const skirl_particle *particle, void *user),
                               void *user);
uint64_t skl_effects_hash(const skl_effects *effects);

#endif
