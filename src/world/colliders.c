/* The public calls on colliders. */
#include "skirl/fields.h"

#include "base/error.h"
#include "world/world.h"

void skirl_collider_init(skirl_collider_desc *desc, size_t size) {
    skirl_collider_desc defaults = {
        .rotation = SKL_NO_ROTATION, .scale = {1, 1, 1}, .material = {0.5F, 0, 0.3F, 0}};
    skl_give_struct(desc, size, &defaults, sizeof defaults);
}

skirl_result skirl_collider_create(skirl_world *world, const skirl_collider_desc *desc,
                                   skirl_collider *collider) {
    SKL_ENTER(world);
    skirl_error *error = &world->error;
    skirl_collider_desc full = skirl_collider_defaults();
    SKL_TRY(skl_take_desc(error, "skirl_collider", desc, &full));
    SKL_TRY(skl_check_vec3(error, "scale", full.scale));
    SKL_TRY(skl_check_material(error, full.material));
    skl_pose pose;
    SKL_TRY(skl_pose_in(&world->space, full.position, full.rotation, &pose, error));
    skirl_vec3 size = skl_size_in(&world->space, full.scale);
    uint64_t id = 0;
    if (full.surface.id) {
        SKL_TRY(skl_colliders_add_baked(world->colliders, full.surface.id, pose,
                                        skl_scale(size, world->space.units_per_metre),
                                        full.feels_forces, &id, error));
    } else {
        SKL_TRY(skl_colliders_add(world->colliders, full.shape, pose, size, full.feels_forces, &id,
                                  error));
    }
    skl_colliders_set_material(world->colliders, id, full.material);
    if (collider) {
        collider->id = id;
    }
    return SKIRL_OK;
}

static skirl_result place(skirl_world *world, skirl_collider collider, skirl_vec3 position,
                          skirl_quat rotation, bool teleport) {
    SKL_ENTER(world);
    skl_pose pose;
    SKL_TRY(skl_pose_in(&world->space, position, rotation, &pose, &world->error));
    const skl_motion *motion = skl_colliders_motion(world->colliders, collider.id);
    if (teleport && motion) {
        skl_bodies_follow_collider(world->bodies, collider.id, motion->now, pose);
    }
    return skl_colliders_move(world->colliders, collider.id, pose, teleport, &world->error);
}

skirl_result skirl_collider_move(skirl_world *world, skirl_collider collider, skirl_vec3 position,
                                 skirl_quat rotation) {
    return place(world, collider, position, rotation, false);
}

skirl_result skirl_collider_teleport(skirl_world *world, skirl_collider collider,
                                     skirl_vec3 position, skirl_quat rotation) {
    return place(world, collider, position, rotation, true);
}

skirl_result skirl_collider_destroy(skirl_world *world, skirl_collider collider) {
    SKL_ENTER(world);
    return skl_colliders_remove(world->colliders, collider.id, &world->error);
}
