/* Takes a scene's objects and lights. */
#include "stage/set.h"

#include "base/alloc.h"
#include "base/error.h"
#include "stage/geometry/props.h"
#include "world/world.h"

skirl_result skl_set_from_scene(skirl_stage *stage, const skirl_scene *scene) {
    skl_set *set = &stage->set;
    SKL_TRY(skl_set_reserve_lights(set, scene, stage->world));
    SKL_TRY(skl_props_from_scene(stage, scene));

    set->time = skl_scene_time(scene);
    set->has_no_scene = false;
    set->camera.size = sizeof set->camera;
    skirl_scene_get_camera(scene, &set->camera);
    skl_lamp default_sun;
    skl_set_environment(set, scene, &default_sun);
    skl_set_take_lights(set, scene, &default_sun);
    skl_props_settle(stage);
    return SKIRL_OK;
}

void skl_set_release(skl_set *set, const skirl_allocator *allocator) {
    skl_set_release_lights(set, allocator);
    skl_free(allocator, set->actors);
    skl_free(allocator, set->props);
}
