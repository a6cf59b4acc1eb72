#include "bodies/rig.h"

skirl_world *rig_world(void **state, uint32_t substeps) {
    skirl_world_desc desc = test_world_desc(test_backend(state));
    desc.body_substeps = substeps;
    return test_world_from(&desc);
}

skirl_body rig_cloth(skirl_world *world, const skirl_cloth_desc *desc) {
    skirl_body body;
    assert_ok(world, skirl_cloth_create(world, desc, &body));
    return body;
}

skirl_body rig_rope(skirl_world *world, const skirl_rope_desc *desc) {
    skirl_body body;
    assert_ok(world, skirl_rope_create(world, desc, &body));
    return body;
}

skirl_body rig_soft(skirl_world *world, const skirl_soft_desc *desc) {
    skirl_body body;
    assert_ok(world, skirl_soft_create(world, desc, &body));
    return body;
}

skirl_body rig_rigid(skirl_world *world, skirl_primitive shape, float size, float height,
                     float mass) {
    skirl_rigid_desc desc = skirl_rigid_defaults();
    desc.shape = shape;
    desc.scale = (skirl_vec3){size, size, size};
    desc.position.y = height;
    desc.mass = mass;
    skirl_body body;
    assert_ok(world, skirl_rigid_create(world, &desc, &body));
    return body;
}

skirl_collider rig_floor(skirl_world *world) {
    return test_box(world, (skirl_vec3){0, -0.5F, 0}, (skirl_vec3){40, 1, 40});
}

skirl_collider rig_ball(skirl_world *world, skirl_vec3 position, float radius) {
    skirl_collider_desc desc = skirl_collider_defaults();
    desc.shape = SKIRL_PRIMITIVE_SPHERE;
    desc.position = position;
    desc.scale = (skirl_vec3){2 * radius, 2 * radius, 2 * radius};
    skirl_collider ball;
    assert_ok(world, skirl_collider_create(world, &desc, &ball));
    return ball;
}

skirl_cloth_desc rig_sheet(uint32_t across, float size) {
    skirl_cloth_desc desc = skirl_cloth_defaults();
    desc.columns = desc.rows = across;
    desc.scale = (skirl_vec3){size, 1, size};
    desc.wind_response = 0;
    return desc;
}

void rig_hang(skirl_cloth_desc *desc, skirl_pin *pins) {
    desc->rotation = (skirl_quat){sqrtf(0.5F), 0, 0, sqrtf(0.5F)};
    desc->position.y = -desc->scale.z / 2;
    desc->pins = pins;
    for (desc->pin_count = 0; desc->pin_count < desc->columns; desc->pin_count++) {
        pins[desc->pin_count] = (skirl_pin){desc->pin_count};
    }
}

typedef struct looking {
    rig_shot *shot;
    skl_point moment, momentum;
    double mass;
} looking;

static void note(const skirl_particle *particle, void *user) {
    looking *look = user;
    rig_shot *shot = look->shot;
    skirl_vec3 at = {(float)particle->position[0], (float)particle->position[1],
                     (float)particle->position[2]};
    assert_true(shot->count < RIG_MOST_PARTICLES && isfinite(at.x + at.y + at.z));
    shot->at[shot->count++] = at;
    shot->fastest = fmaxf(shot->fastest, skl_length(particle->velocity));
    look->moment = skl_point_add(look->moment, skl_scale(at, particle->mass));
    look->momentum = skl_point_add(look->momentum, skl_scale(particle->velocity, particle->mass));
    look->mass += particle->mass;
}

const rig_shot *rig_look(skirl_world *world, skirl_body body) {
    static rig_shot shots[2];
    static uint32_t taken;
    rig_shot *shot = &shots[taken++ % 2];
    skirl_selection selection = {.body = body};
    skirl_summary summary = test_summary(world, selection);
    shot->count = 0;
    shot->fastest = 0;
    looking look = {shot};
    assert_ok(world, skirl_capture_visit(world, selection, note, &look));
    shot->low = (skirl_vec3){(float)summary.min[0], (float)summary.min[1], (float)summary.min[2]};
    shot->high = (skirl_vec3){(float)summary.max[0], (float)summary.max[1], (float)summary.max[2]};
    shot->centre = skl_scale(skl_point_to_vec3(look.moment), (float)(1 / look.mass));
    shot->velocity = skl_scale(skl_point_to_vec3(look.momentum), (float)(1 / look.mass));
    return shot;
}
