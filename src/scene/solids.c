#include "scene/solids.h"

#include "scene/model.h"

bool skl_scene_get_solid(const skirl_scene *scene, uint32_t index, skl_scene_solid *solid) {
    if (index >= scene->solids.count) {
        return false;
    }
    const skl_solid *own = scene->solids.items[index];
    const skl_object *object = own->object;
    *solid = (skl_scene_solid){own->collider, &object->shown, &object->finish,
                               object->has_shape && !object->shown.mesh};
    return true;
}
