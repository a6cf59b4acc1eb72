/* Takes a scene's objects and lights. */
#include "stage/set.h"

#include "base/alloc.h"
#include "base/error.h"
#include "stage/geometry/props.h"
#include "world/world.h"

#define SUNLIT_SHARE 0.6F /* Of the ground that a thing sees. The rest is in its shadow. */

/* The ground is the solid prop under the camera's level that covers the most. */
static skirl_vec3 ground_color(const skl_set *set) {
    skirl_vec3 color = {0};
    float most = 0;
    for (const skl_prop *prop = set->props; prop < set->props + set->prop_count; prop++) {
        const skl_stage_instance *look = &prop->instance;
        float area =
            skl_silhouette(prop->size, skl_along_axes(look->rotation, (skirl_vec3){0, 1, 0}));
        if (area > most && look->color.a >= 1 && look->position.y < set->camera.position.y) {
            most = area;
            color = skl_scale(skl_rgb(look->color), 1 - look->metallic);
        }
    }
    return color;
}

/* It is never brighter than the ambient light, so a scene without that has no indirect light. */
static skirl_vec3 bounce_of(const skl_set *set) {
    skirl_vec3 sunlight = {0};
    for (const skl_lamp *lamp = set->lamps; lamp < set->lamps + set->lamp_count; lamp++) {
        float slant = lamp->is_sun ? skl_max(-lamp->direction.y, 0) : 0;
        sunlight = skl_add_scaled(sunlight, lamp->intensity, slant * SUNLIT_SHARE / (float)SKL_PI);
    }
    skirl_vec3 bounce = skl_mul(sunlight, ground_color(set));
    float most = skl_peak(set->sky.ambient);
    return skl_peak(bounce) > most ? skl_scale(bounce, most / skl_peak(bounce)) : bounce;
}

skirl_result skl_set_from_scene(skirl_stage *stage, const skirl_scene *scene) {
    skl_set *set = &stage->set;
    skirl_world *world = stage->world;
    skl_scene_light light;
    if (skl_scene_get_light(scene, SKL_STAGE_MAX_LIGHTS, &light)) {
        return SKL_FAIL(&world->error, SKIRL_ERROR_LIMIT,
                        "the scene has too many lights: the stage's limit is %u",
                        SKL_STAGE_MAX_LIGHTS);
    }
    SKL_TRY(skl_props_from_scene(stage, scene));

    set->time = skl_scene_time(scene);
    set->has_no_scene = false;
    set->camera.size = sizeof set->camera;
    skirl_scene_get_camera(scene, &set->camera);
    skl_lamp default_sun;
    skl_set_environment(set, scene, &default_sun);
    skl_set_take_lights(set, scene, &default_sun);
    skl_props_settle(stage);
    set->sky.bounce = bounce_of(set);
    return SKIRL_OK;
}

void skl_set_release(skl_set *set, const skirl_allocator *allocator) {
    skl_free(allocator, set->actors);
    skl_free(allocator, set->props);
}
