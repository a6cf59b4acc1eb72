#include "yard.h"

skirl_world *yard_world(void **state, uint32_t substeps) {
    skirl_world_desc desc = test_world_desc(test_backend(state));
    desc.body_substeps = substeps;
    return test_world_from(&desc);
}

skirl_world *yard_weightless_world(void **state) {
    skirl_world *world = yard_world(state, 0);
    assert_ok(world, skirl_world_set_gravity(world, (skirl_vec3){0, 0, 0}));
    return world;
}

skirl_collider_desc yard_floor_desc(void) {
    skirl_collider_desc desc = skirl_collider_defaults();
    desc.position.y = -0.5F;
    desc.scale = (skirl_vec3){200, 1, 200};
    desc.material = (skirl_material){0.5F};
    return desc;
}

skirl_collider yard_collider(skirl_world *world, const skirl_collider_desc *desc) {
    skirl_collider collider;
    assert_ok(world, skirl_collider_create(world, desc, &collider));
    return collider;
}

skirl_collider yard_floor(skirl_world *world) {
    skirl_collider_desc desc = yard_floor_desc();
    return yard_collider(world, &desc);
}

skirl_rigid_desc yard_desc(skirl_primitive shape, skirl_vec3 position, float size) {
    skirl_rigid_desc desc = skirl_rigid_defaults();
    desc.shape = shape;
    desc.position = position;
    desc.scale = (skirl_vec3){size, size, size};
    desc.material = yard_floor_desc().material;
    desc.rolling_resistance = 0;
    return desc;
}

skirl_body yard_add(skirl_world *world, const skirl_rigid_desc *desc) {
    skirl_body body;
    assert_ok(world, skirl_rigid_create(world, desc, &body));
    return body;
}

skirl_transform yard_piece(skirl_world *world, skirl_body body, uint32_t piece) {
    skirl_transform transform = {sizeof transform};
    assert_ok(world, skirl_world_wait(world));
    assert_ok(world, skirl_rigid_get_transform(world, body, piece, &transform));
    return transform;
}

skirl_transform yard_look(skirl_world *world, skirl_body body) {
    return yard_piece(world, body, 0);
}

yard_events yard_take_events(skirl_world *world, skirl_event_type type) {
    yard_events found = {0};
    skirl_event event = {sizeof event};
    assert_ok(world, skirl_world_wait(world));
    while (skirl_world_next_event(world, &event)) {
        if (event.type == type) {
            found.first = found.count++ == 0 ? event : found.first;
            found.impulse += event.impulse;
        }
    }
    return found;
}

skirl_quat yard_turn(skirl_vec3 axis, double degrees) {
    double half = degrees * YARD_DEGREE / 2;
    axis = skl_scale(axis, (float)sin(half) / skl_length(axis));
    return (skirl_quat){axis.x, axis.y, axis.z, (float)cos(half)};
}
