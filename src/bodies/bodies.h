/* The bodies of one world, which one XPBD solver moves. All is in Skirl's own axes and units. */
#ifndef SKL_BODIES_BODIES_H
#define SKL_BODIES_BODIES_H

#include "bodies/blueprint.h"
#include "fields/broad_phase.h"
#include "fields/events.h"
#include "fields/moment.h"

typedef struct skl_bodies skl_bodies;
struct skl_archive;

/* Whatever this points to outlives the bodies. Every failure is written to `error`. */
typedef struct skl_bodies_desc {
    const skirl_allocator *allocator;
    skirl_error *error;
    skl_events *events;
    const skl_colliders *colliders;
    const skl_point *origin; /* The world's, from its first. */
    float tick_rate;
    uint32_t substeps; /* 0 for what they need. */
    uint32_t seed;
} skl_bodies_desc;

/* They need an engine before any other call. NULL if memory is short. */
skl_bodies *skl_bodies_create(const skl_bodies_desc *desc);
void skl_bodies_destroy(skl_bodies *bodies);

/* As for fluids. On a new engine every body starts again as it was made. */
skirl_result skl_bodies_try_engine(skl_bodies *bodies, skl_engine engine);
void skl_bodies_settle_engine(skl_bodies *bodies, bool keep);

/* An empty blueprint for a body of that kind, with its seed. */
skl_blueprint skl_bodies_blueprint(const skl_bodies *bodies, skirl_body_kind kind, skl_pose pose,
                                   skirl_material material);

/* Refuses, before it is built, a body that would be too many. */
skirl_result skl_bodies_check_room(const skl_bodies *bodies, const char *field, uint64_t particles);

/* It takes the blueprint's skin and holders, and changes its arrays. */
skirl_result skl_bodies_add(skl_bodies *bodies, skl_blueprint *blueprint, skirl_body *handle);
skirl_result skl_bodies_remove(skl_bodies *bodies, skirl_body handle);
skirl_result skl_bodies_get_info(skl_bodies *bodies, skirl_body handle, skirl_body_info *info);
void skl_bodies_shift_origin(skl_bodies *bodies, skl_point origin);

/* `centre` stands for the desc's position. */
skirl_result skl_bodies_blast(skl_bodies *bodies, const skirl_blast_desc *desc, skl_point centre);

/* saved_bodies.c */

/* Saves or loads them all. The world has its tick rate and seed already. */
void skl_bodies_archive(skl_bodies *bodies, struct skl_archive *archive, float tick_rate,
                        uint32_t seed);

/* Has views take every body in anew, at their next refit. */
void skl_bodies_renumber(skl_bodies *bodies);

/* grabs.c */

/* `position` stands for the desc's. */
skirl_result skl_bodies_add_grab(skl_bodies *bodies, const skirl_grab_desc *desc,
                                 skl_point position, skirl_grab *handle);
skirl_result skl_bodies_move_grab(skl_bodies *bodies, skirl_grab handle, skl_point position);
skirl_result skl_bodies_remove_grab(skl_bodies *bodies, skirl_grab handle);

/* Before each tick, even with no bodies. */
void skl_bodies_tick_grabs(skl_bodies *bodies, const skl_moment *moment);

/* pins.c */

skirl_result skl_bodies_move_pins(skl_bodies *bodies, skirl_body handle, skl_pose pose,
                                  bool teleport);
skirl_result skl_bodies_release_pins(skl_bodies *bodies, skirl_body handle, skl_span pins);
void skl_bodies_end_step(skl_bodies *bodies);

/* jumps.c: takes the bodies that are pinned to a teleported collider with it. */
void skl_bodies_follow_collider(skl_bodies *bodies, uint64_t collider, skl_pose from, skl_pose to);

/* tick.c. On the GPU all is recorded, so `gpu` must be open. None of it allocates. */

/* Before a tick, the world lists each fluid's tank afresh: its walls, from its corner. */
void skl_bodies_clear_tanks(skl_bodies *bodies);
void skl_bodies_add_tank(skl_bodies *bodies, skl_point corner, skl_box walls);

/* What the bodies need in a tick, or the host has asked for. 0 if there are none. */
uint32_t skl_bodies_substeps(skl_bodies *bodies);

/* The world runs each substep in turn, and may solve whatever meets the bodies between them, if it
 * says that it `intervenes`. Otherwise a substep may leave its last pass to the next. */
void skl_bodies_begin_tick(skl_bodies *bodies, const skl_moment *moment, uint32_t substeps,
                           bool intervenes);
void skl_bodies_substep(skl_bodies *bodies, uint32_t number);
void skl_bodies_end_tick(skl_bodies *bodies, const skl_moment *moment);

/* reports.c */

/* Asks the GPU for what the host reads, at the end of a step. */
void skl_bodies_report(skl_bodies *bodies);

/* Takes in what the GPU has reported. True if it has more to report. */
bool skl_bodies_poll(skl_bodies *bodies);

#endif
