/* The set's props, from one picture to the next. They lie in four runs: the scene's still ones, the
 * host's still ones, the host's moving ones, and those of the scene's moving ones that are shown.
 */
#ifndef SKL_STAGE_GEOMETRY_PROPS_H
#define SKL_STAGE_GEOMETRY_PROPS_H

#include "scene/setting.h"
#include "skirl/stage_props.h"
#include "stage/geometry/meshes.h"

/* A scene's prop that may move, flicker or hide. */
typedef struct skl_mover {
    skl_prop prop;
    uint64_t leg;
    bool is_shown;
} skl_mover;

typedef struct skl_roster {
    skl_meshes meshes;
    skl_handles handles; /* Of the host's props: where each is in the set. */
    uint32_t scene_still_count, host_end;
    skl_mover *movers;
    uint32_t mover_count;
    uint64_t scene_identity;
    bool has_scene, has_started;
    bool is_still_stale, is_moving_stale;
    bool has_flicker;
    double flickered_at;
    uint32_t picture; /* The number of the next, from 1. */
} skl_roster;

/* props.c */

/* It is placed next. `mesh` is a slot, and `id` makes it differ from its like. */
skl_prop skl_make_prop(const skirl_stage *stage, uint32_t mesh, const skirl_mesh_look_desc *look,
                       uint32_t material, const skl_finish *finish, uint32_t id);
void skl_place_prop(const skl_roster *roster, skl_prop *prop, const skirl_prop_pose *pose,
                    bool jumps);

/* Fails unless the set can have so many. */
skirl_result skl_props_reserve(skirl_stage *stage, uint64_t count);

/* These two are for the host's, in room that has been reserved. */
void skl_props_insert(skirl_stage *stage, const skl_prop *prop, bool moves);
void skl_props_erase(skirl_stage *stage, uint32_t index);

void skl_props_replace_scenes(skirl_stage *stage, const skl_prop *stills, uint32_t count);

/* Makes the set's runs, versions and bounds true again after any of those. */
void skl_props_settle(skirl_stage *stage);

/* scenery.c: takes a scene's objects, or only what has changed if it is the one before. On failure
 * the set is as it was. */
skirl_result skl_props_from_scene(skirl_stage *stage, const skirl_scene *scene);

#endif
