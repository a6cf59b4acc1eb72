#include "scene/changes.h"

#include "scene/model.h"

uint64_t skl_scene_identity(const skirl_scene *scene) {
    return scene->fingerprint ^ scene->looks_hash;
}

bool skl_scene_object_changes(const skirl_scene *scene, uint32_t index) {
    const skl_object *object = scene->objects.items[index];
    return object->frame->moves || object->body;
}

uint64_t skl_scene_object_leg(const skirl_scene *scene, uint32_t index) {
    const skl_object *object = scene->objects.items[index];
    return object->frame->world.leg;
}
