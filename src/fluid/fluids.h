/* The fluids of one world. All is in Skirl's own axes and units. */
#ifndef SKL_FLUID_FLUIDS_H
#define SKL_FLUID_FLUIDS_H

#include "fields/berth.h"
#include "fields/moment.h"
#include "fluid/outline.h"
#include "skirl/inspect.h"

struct skl_archive;

/* Whatever this points to outlives the fluids. Every failure is written to `error`. */
typedef struct skl_fluids_desc {
    const skirl_allocator *allocator;
    skirl_error *error;
    skirl_logger logger;
    const skirl_vec3 *gravity;
    float tick_rate;
    uint32_t seed;
} skl_fluids_desc;

/* They need an engine before any other call. NULL if memory is short. */
skl_fluids *skl_fluids_create(const skl_fluids_desc *desc);
void skl_fluids_destroy(skl_fluids *fluids);

/* Changing the engine has two halves, so that a world's solvers change together or not at all. The
 * first makes all that can fail. If `keep`, the second starts every fluid afresh there; else it
 * undoes the first. */
skirl_result skl_fluids_try_engine(skl_fluids *fluids, skl_engine engine);
void skl_fluids_settle_engine(skl_fluids *fluids, bool keep);

/* The device that they were last drawn on is gone. */
void skl_fluids_forget_uploads(skl_fluids *fluids);

/* A fluid's desc with its places taken out, since they need more than floats. The boundary's
 * corners and the positions are measured from the pose's position. */
typedef struct skl_fluid_request {
    skirl_fluid_desc desc;
    skl_pose pose;
    bool has_boundary;
} skl_fluid_request;

/* The checks that do not depend on the host's space. */
skirl_result skl_check_fluid_desc(const skirl_fluid_desc *desc, skirl_error *error);

/* Whether the desc gives its corners. */
bool skl_fluid_has_boundary(const skirl_fluid_desc *desc);

/* What a fluid would come to, with no colliders. */
skirl_result skl_foresee_fluid(const skl_fluid_request *request, skirl_vec3 gravity,
                               skirl_fluid_stats *stats, skirl_error *error);

skirl_result skl_fluids_add(skl_fluids *fluids, const skl_fluid_request *request,
                            const skl_collider_table *colliders, skirl_fluid *handle);
skirl_result skl_fluids_remove(skl_fluids *fluids, skirl_fluid handle);
skirl_result skl_fluids_get_stats(const skl_fluids *fluids, skirl_fluid handle,
                                  skirl_fluid_stats *stats);
void skl_fluids_shift_origin(skl_fluids *fluids, skl_point origin);

/* Gives each fluid, and those to come, a berth with at least so much room. One that has to grow
 * forgets its last tick. */
skirl_result skl_fluids_make_room(skl_fluids *fluids, skl_berth_room room);

/* `pose` stands for each desc's position and rotation. */
skirl_result skl_fluids_add_tap(skl_fluids *fluids, skirl_fluid handle, const skirl_tap_desc *desc,
                                skl_pose pose, skirl_tap *added);
skirl_result skl_fluids_set_tap(skl_fluids *fluids, skirl_tap tap, const skirl_tap_desc *desc,
                                skl_pose pose);
skirl_result skl_fluids_remove_tap(skl_fluids *fluids, skirl_tap tap);
skirl_result skl_fluids_push(skl_fluids *fluids, skirl_fluid handle, const skirl_push_desc *desc,
                             skl_point position);

/* Time. On the GPU all but the poll are recorded, so `gpu` must be open. None allocates. */

/* Plans a tick of the fluid that has this outline, and returns the substeps that it needs. */
uint32_t skl_fluid_plan_tick(skl_fluid_outline *outline, const skl_moment *moment);

/* Returns its substeps, rounded up to a multiple. The world then runs each in turn, and may solve
 * whatever meets the fluid between them. */
uint32_t skl_fluid_begin_tick(skl_fluid_outline *outline, const skl_moment *moment,
                              uint32_t multiple);
void skl_fluid_substep(skl_fluid_outline *outline, uint32_t number);

/* Has the tick that has begun meet the bodies, whose frame is at `anchor`, so many times. */
void skl_fluid_open_berth(skl_fluid_outline *outline, skl_point anchor, uint32_t exchanges);
skl_shore skl_fluid_shore(const skl_fluid_outline *outline);

/* Asks the GPU for its counts, at the end of a step. */
void skl_fluids_report(skl_fluids *fluids);

/* Takes in what the GPU has reported. True if it has more to report. */
bool skl_fluids_poll(skl_fluids *fluids);

/* What all fluids did to a sensor in their last reported tick: newtons, and newton metres. */
void skl_fluids_get_reaction(const skl_fluids *fluids, uint32_t sensor, skirl_vec3 *force,
                             skirl_vec3 *torque);

/* Saves or loads them all. The world has its tick rate and seed already, and its bodies, which need
 * that much room. */
void skl_fluids_archive(skl_fluids *fluids, struct skl_archive *archive, float tick_rate,
                        uint32_t seed, skl_berth_room needed);

/* Captures */

skirl_result skl_fluids_capture(skl_fluids *fluids);
bool skl_fluids_capture_is_pending(const skl_fluids *fluids);

/* Adds to the summary's `spawned` and `dropped`, and visits each live particle. A zero handle
 * selects all. */
skirl_result skl_fluids_visit(const skl_fluids *fluids, skirl_fluid handle, skirl_summary *summary,
                              void (*visit)(const skirl_particle *particle, void *user),
                              void *user);

/* 0 if there are none. */
uint64_t skl_fluids_hash(const skl_fluids *fluids);

#endif
