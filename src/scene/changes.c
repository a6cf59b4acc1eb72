#include "scene/changes.h"

#include "scene/model.h"

uint64_t skl_scene_identity(const skirl_scene *scene) {
    return scene->fingerprint ^ scene->looks_hash;
}

bool skl_scene_has_started(const skirl_scene *scene) {
    return scene->world != NULL;
}

bool skl_scene_object_moves(const skirl_scene *scene, uint32_t index) {
    const skl_object *object = scene->objects.items[index];
    return object->frame->moves;
}

bool skl_scene_object_may_show(const skirl_scene *scene, uint32_t index) {
    const skl_object *object = scene->objects.items[index];
    return object->shown.visible && (object->frame->moves || !object->frame->world.is_hidden);
}

uint64_t skl_scene_object_leg(const skirl_scene *scene, uint32_t index) {
    const skl_object *object = scene->objects.items[index];
    return object->frame->world.leg;
}
