/* What the parts that run a scene in a world share. */
#ifndef SKL_SCENE_RUNNING_H
#define SKL_SCENE_RUNNING_H

#include "scene/model.h"

/* running.c */

/* Puts the line of the cause before a failure's message, and its name if the message lacks it. */
skirl_result skl_blame(const skirl_scene *scene, skirl_world *world, uint32_t place,
                       const char *name, skirl_result result);
uint64_t skl_nearest_tick(const skirl_scene *scene, double time);

/* UINT64_MAX once it has played for the last time. */
uint64_t skl_next_cue_tick(const skirl_scene *scene, const skl_cue *cue);

/* embodying.c */
skirl_result skl_start_solids(const skirl_scene *scene, skirl_world *world);
skirl_result skl_start_bodies(const skirl_scene *scene, skirl_world *world);

/* As skl_remove_fluids. */
void skl_remove_bodies(const skirl_scene *scene, skirl_world *world);

/* Moves the pins and the goals that follow frames. */
skirl_result skl_move_bodies(const skirl_scene *scene, skirl_world *world);
skirl_result skl_act_due(const skirl_scene *scene, skirl_world *world);

/* flowing.c */
skirl_result skl_start_fluids(const skirl_scene *scene, skirl_world *world);

/* Given a world, takes them out of it. Either way, forgets the handles. */
void skl_remove_fluids(const skirl_scene *scene, skirl_world *world);

/* Moves, opens and shuts the taps for the ticks that come next. */
skirl_result skl_set_taps(const skirl_scene *scene, skirl_world *world);
skirl_result skl_push_due(const skirl_scene *scene, skirl_world *world);

/* The first tick, up to `until`, at which a tap opens or shuts or a push is due. */
uint64_t skl_fluids_quiet_until(const skirl_scene *scene, uint64_t until);

#endif
