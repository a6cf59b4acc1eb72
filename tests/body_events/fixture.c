#include "fixture.h"

skirl_collider add_ground(skirl_world *world, float friction) {
    skirl_collider_desc desc = skirl_collider_defaults();
    desc.position.y = -0.5F;
    desc.scale = (skirl_vec3){20, 1, 20};
    desc.material = (skirl_material){.friction = friction, .id = GROUND_MATERIAL};
    skirl_collider ground = {0};
    assert_ok(world, skirl_collider_create(world, &desc, &ground));
    return ground;
}

skirl_rigid_desc ball_at(skirl_vec3 position) {
    skirl_rigid_desc desc = skirl_rigid_defaults();
    desc.shape = SKIRL_PRIMITIVE_SPHERE;
    desc.position = position;
    desc.scale = (skirl_vec3){2 * BALL_RADIUS, 2 * BALL_RADIUS, 2 * BALL_RADIUS};
    return desc;
}

skirl_body add_rigid(skirl_world *world, skirl_rigid_desc desc) {
    skirl_body body = {0};
    assert_ok(world, skirl_rigid_create(world, &desc, &body));
    return body;
}

const event_list *take_events(skirl_world *world) {
    static event_list events;
    assert_ok(world, skirl_world_wait(world));
    events.count = 0;
    for (skirl_event event = {.size = sizeof event}; skirl_world_next_event(world, &event);) {
        assert_true(events.count < EVENT_QUEUE);
        events.at[events.count++] = event;
    }
    return &events;
}

uint32_t count_events(const event_list *events, skirl_event_type type) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < events->count; i++) {
        count += events->at[i].type == type;
    }
    return count;
}

skirl_event first_event(const event_list *events, skirl_event_type type) {
    for (uint32_t i = 0; i < events->count; i++) {
        if (events->at[i].type == type) {
            return events->at[i];
        }
    }
    fail_msg("none of %u events has type %d", events->count, (int)type);
    return (skirl_event){0};
}

skirl_reaction_desc reaction_to(skirl_event_type event, skirl_effect effect) {
    skirl_reaction_desc desc = skirl_reaction_defaults();
    desc.event = event;
    desc.effect = effect;
    return desc;
}

skirl_reaction add_reaction(skirl_world *world, skirl_reaction_desc desc) {
    skirl_reaction reaction = {0};
    assert_ok(world, skirl_reaction_create(world, &desc, &reaction));
    return reaction;
}

skirl_summary summary_of(skirl_world *world, skirl_effect effect) {
    return test_summary(world, (skirl_selection){.effect = effect});
}

skirl_world *world_with_own_device(uint32_t max_groups) {
    skirl_device_desc device = skirl_device_defaults();
    device.max_groups = max_groups;
    skirl_world_desc desc = test_world_desc(SKIRL_BACKEND_GPU);
    assert_ok(NULL, skirl_device_open(&device, &desc.device, NULL));
    skirl_world *world = test_world_from(&desc);
    skirl_device_release(desc.device);
    return world;
}
