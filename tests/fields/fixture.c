#include "fields/fixture.h"

skl_colliders *new_colliders(void) {
    static const skirl_allocator standard = {0};
    skl_colliders *colliders = skl_colliders_create(&standard);
    assert_non_null(colliders);
    return colliders;
}

uint64_t add_collider(skl_colliders *colliders, skirl_primitive shape, skl_pose pose,
                      skirl_vec3 size) {
    uint64_t id = 0;
    assert_ok(NULL, skl_colliders_add(colliders, shape, pose, size, false, &id, NULL));
    return id;
}

void move_collider(skl_colliders *colliders, uint64_t id, skl_pose pose) {
    assert_ok(NULL, skl_colliders_move(colliders, id, pose, false, NULL));
}

const skl_collider_table *tick_colliders(skl_colliders *colliders) {
    skl_colliders_tick(colliders, 1, TICK_SECONDS);
    skl_colliders_end_step(colliders);
    return skl_colliders_table(colliders);
}

skl_pose pose_at(double x, double y, double z) {
    return (skl_pose){{x, y, z}, SKL_NO_ROTATION};
}

skl_pose pose_turned(skl_point position, skirl_vec3 axis, double degrees) {
    double half_angle = degrees * SKL_PI / 360;
    axis = skl_scale(skl_normalize(axis, (skirl_vec3){0, 1, 0}), (float)sin(half_angle));
    return (skl_pose){position, {axis.x, axis.y, axis.z, (float)cos(half_angle)}};
}

float draw_between(uint64_t *state, float min, float max) {
    *state = *state * 6364136223846793005U + 1442695040888963407U; /* Knuth's MMIX. */
    return skl_mix(min, max, (float)(*state >> 40U) * 0x1p-24F);
}

skirl_vec3 draw_vec3(uint64_t *state, float min, float max) {
    skirl_vec3 drawn;
    drawn.x = draw_between(state, min, max);
    drawn.y = draw_between(state, min, max);
    drawn.z = draw_between(state, min, max);
    return drawn;
}

skl_pose draw_pose(uint64_t *state, float reach) {
    skirl_vec3 place = draw_vec3(state, -reach, reach);
    skirl_vec3 axis = draw_vec3(state, -1, 1);
    return pose_turned((skl_point){place.x, place.y, place.z}, axis, draw_between(state, 0, 360));
}
