/* Takes a scene's objects and lights. */
#include "stage/set.h"

#include "base/alloc.h"
#include "base/error.h"
#include "base/random.h"
#include "scene/changes.h"
#include "scene/setting.h"
#include "world/world.h"

#define THINNEST_METRES 1.0e-5F
#define PATTERN_DARKENING 0.4F /* A pattern's colour, unless the scene gives one. */

#define SUNLIT_SHARE 0.6F /* Of the ground that a thing sees. The rest is in its shadow. */

_Static_assert(SKL_PATTERN_NONE == SKL_STAGE_PLAIN && SKL_PATTERN_STRIPES == SKL_STAGE_STRIPES,
               "shaders know a pattern by the scene's number for it");

static float thickness(float scale) {
    return skl_max(fabsf(scale), THINNEST_METRES);
}

static void shape_prop(skl_prop *prop, skirl_vec3 scale) {
    skl_stage_instance *instance = &prop->instance;
    prop->size = (skirl_vec3){thickness(scale.x), thickness(scale.y), thickness(scale.z)};
    skl_shape_fit fit = skl_fit_shape(prop->shape, prop->size);
    instance->scale = fit.scale;
    instance->cap_offset = fit.cap_offset;
    instance->bevel = fit.bevel;
    if (prop->shape == SKIRL_PRIMITIVE_SPHERE || prop->shape == SKIRL_PRIMITIVE_CAPSULE ||
        prop->shape == SKIRL_PRIMITIVE_TORUS) {
        instance->core = skl_clamp(skl_peak(instance->glow) - 1, 0, 1);
    }
    if (prop->shape == SKIRL_PRIMITIVE_TORUS) {
        prop->size.y /= 4;
    } else if (prop->shape == SKIRL_PRIMITIVE_PLANE) {
        prop->size.y = 0;
    }
}

/* Its scale may mirror it. */
static void model_prop(skl_prop *prop, const skl_model *model, skirl_vec3 scale) {
    skl_stage_instance *instance = &prop->instance;
    instance->scale =
        (skirl_vec3){copysignf(prop->size.x, scale.x), copysignf(prop->size.y, scale.y),
                     copysignf(prop->size.z, scale.z)};
    instance->position =
        skl_add(instance->position,
                skl_rotate(instance->rotation, skl_mul(model->centre, instance->scale)));
    prop->size = skl_mul(prop->size, model->size);
}

static skl_prop prop_of(const skirl_scene_object *object, const skl_finish *finish, uint32_t id,
                        double time) {
    skirl_vec3 darker = skl_scale(skl_rgb(object->color), PATTERN_DARKENING);
    skl_prop prop = {.instance = {.position = object->position,
                                  .rotation = object->rotation,
                                  .color = object->color,
                                  .glow = skl_scale(skl_rgb(object->emissive),
                                                    skl_flicker(finish->flicker, id, time)),
                                  .roughness = object->roughness,
                                  .pattern_color = skl_said_color(finish->pattern_color, darker),
                                  .pattern_size = thickness(finish->pattern_size),
                                  .metallic = object->metallic,
                                  .wetness = finish->wetness,
                                  .seed = skl_hash(id)},
                     .shape = object->mesh ? SKL_MODEL : object->shape,
                     .object = id,
                     .pattern = finish->pattern,
                     .casts_light = finish->cast_light && finish->pattern == SKL_PATTERN_NONE,
                     .casts_shadows = finish->cast_shadows};
    shape_prop(&prop, object->scale);
    return prop;
}

static bool has_model(const skirl_scene_object *object) {
    return object->visible && object->mesh && object->body.id == 0;
}

static void take_objects(skl_set *set, const skirl_scene *scene, bool takes_still) {
    skirl_scene_object object = {.size = sizeof object};
    for (uint32_t i = 0; skirl_scene_get_object(scene, i, &object); i++) {
        const skl_finish *finish = skl_scene_finish(scene, i);
        if (takes_still == (skl_scene_object_changes(scene, i) || finish->flicker > 0)) {
            continue;
        }
        skl_prop prop = prop_of(&object, finish, i, set->time);
        if (has_model(&object)) {
            prop.model = skl_set_model_of(set, object.mesh);
            model_prop(&prop, &set->models[prop.model], object.scale);
        }
        if (object.body.id != 0) {
            set->actors[set->actor_count++] =
                (skl_actor){object.body,
                            {prop.instance.pattern_color, prop.instance.pattern_size, prop.pattern,
                             !prop.casts_shadows}};
        } else if (object.visible) {
            set->props[set->prop_count++] = prop;
        }
    }
}

static void bound_stills(skl_set *set) {
    skirl_vec3 low = set->still_count > 0 ? set->props->instance.position : (skirl_vec3){0};
    skirl_vec3 high = low;
    for (uint32_t i = 0; i < set->still_count; i++) {
        const skl_prop *prop = &set->props[i];
        skirl_quat turn = prop->instance.rotation;
        skirl_vec3 reach = {skl_dot(prop->size, skl_along_axes(turn, (skirl_vec3){0.5F, 0, 0})),
                            skl_prop_half_height(prop),
                            skl_dot(prop->size, skl_along_axes(turn, (skirl_vec3){0, 0, 0.5F}))};
        skirl_vec3 a = skl_sub(prop->instance.position, reach);
        skirl_vec3 b = skl_add(prop->instance.position, reach);
        low = (skirl_vec3){skl_min(low.x, a.x), skl_min(low.y, a.y), skl_min(low.z, a.z)};
        high = (skirl_vec3){skl_max(high.x, b.x), skl_max(high.y, b.y), skl_max(high.z, b.z)};
    }
    set->still_low = low;
    set->still_high = high;
}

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

skirl_result skl_set_from_scene(skl_set *set, const skirl_scene *scene, skirl_world *world) {
    const skirl_allocator *allocator = &world->allocator;
    skirl_error *error = &world->error;
    skl_scene_light light;
    if (skl_scene_get_light(scene, SKL_STAGE_MAX_LIGHTS, &light)) {
        return SKL_FAIL(error, SKIRL_ERROR_LIMIT,
                        "the scene has too many lights: the stage's limit is %u",
                        SKL_STAGE_MAX_LIGHTS);
    }
    uint32_t objects = 0;
    skirl_scene_object object = {.size = sizeof object};
    while (skirl_scene_get_object(scene, objects, &object)) {
        SKL_TRY(has_model(&object) ? skl_set_keep_model(set, object.mesh, world) : SKIRL_OK);
        objects++;
    }
    if (!SKL_RESERVE(allocator, set->props, set->prop_capacity, objects) ||
        !SKL_RESERVE(allocator, set->actors, set->actor_capacity, objects)) {
        return SKL_OUT_OF_MEMORY(error, "the stage's objects");
    }

    set->time = skl_scene_time(scene);
    set->camera.size = sizeof set->camera;
    skirl_scene_get_camera(scene, &set->camera);
    skl_lamp default_sun;
    skl_set_environment(set, scene, &default_sun);
    skl_set_take_lights(set, scene, &default_sun);
    skl_set_sweep_models(set);
    if (set->still_version == 0 || set->scene_identity != skl_scene_identity(scene)) {
        set->scene_identity = skl_scene_identity(scene);
        set->still_version++;
        set->prop_count = 0;
        take_objects(set, scene, true);
        set->still_count = set->prop_count;
        bound_stills(set);
    }
    set->prop_count = set->still_count;
    set->actor_count = 0;
    take_objects(set, scene, false);
    set->sky.bounce = bounce_of(set);
    return SKIRL_OK;
}

void skl_set_release(skl_set *set, const skirl_allocator *allocator) {
    for (uint32_t i = 0; i < set->model_count; i++) {
        wgpuBufferRelease(set->models[i].vertices);
    }
    skl_free(allocator, set->models);
    skl_free(allocator, set->actors);
    skl_free(allocator, set->props);
}
