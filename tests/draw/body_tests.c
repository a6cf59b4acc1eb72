#include "body_tests.h"

#include "bodies/state.h"
#include "world/world.h"

skirl_world *weightless_world(skirl_world_desc desc) {
    skirl_world *world = test_world_from(&desc);
    assert_ok(world, skirl_world_set_gravity(world, ORIGIN));
    return world;
}

skirl_body add_sheet(skirl_world *world, skirl_vec3 position, float width, float height) {
    skirl_cloth_desc desc = skirl_cloth_defaults();
    desc.columns = desc.rows = 5;
    desc.position = position;
    desc.rotation = UPRIGHT;
    desc.scale = (skirl_vec3){width, 1, height};
    skirl_body sheet = {0};
    assert_ok(world, skirl_cloth_create(world, &desc, &sheet));
    return sheet;
}

static skirl_vec3 place_of(uint32_t member, float units) {
    return (skirl_vec3){1.7F * units * ((float)member - 4), 0, 0};
}

static void add_flexible(skirl_world *world, float units, skirl_body bodies[TROUPE]) {
    const skirl_vec3 size = {units, units, units};
    skirl_cloth_desc cloth = skirl_cloth_defaults();
    cloth.columns = cloth.rows = 4;
    cloth.position = place_of(SHEET, units);
    cloth.rotation = (skirl_quat){0.4F, 0.2F, 0, 0.9F};
    cloth.scale = cloth.velocity = size;
    assert_ok(world, skirl_cloth_create(world, &cloth, &bodies[SHEET]));
    for (uint32_t member = ROPE; member <= CHAIN; member++) {
        skirl_rope_desc rope = skirl_rope_defaults();
        rope.start = place_of(member, units);
        rope.end = skl_add(rope.start, size);
        rope.segments = 5;
        rope.radius = 0.15F * units;
        rope.is_chain = member == CHAIN;
        assert_ok(world, skirl_rope_create(world, &rope, &bodies[member]));
    }
    skirl_soft_desc ball = skirl_soft_defaults();
    ball.resolution = 4;
    ball.position = place_of(BALL, units);
    ball.scale = size;
    assert_ok(world, skirl_soft_create(world, &ball, &bodies[BALL]));
}

void add_troupe(skirl_world *world, float units, skirl_body bodies[TROUPE]) {
    const skirl_vec3 size = {units, units, units};
    add_flexible(world, units, bodies);
    for (uint32_t member = BOX; member <= RUBBLE; member++) {
        skirl_rigid_desc box = skirl_rigid_defaults();
        box.position = place_of(member, units);
        box.scale = box.velocity = size;
        box.spin = (skirl_vec3){1, 2, 3};
        box.fragment_count = member == RUBBLE ? 4 : 0;
        box.dust = 0;
        assert_ok(world, skirl_rigid_create(world, &box, &bodies[member]));
    }
    assert_ok(world, skirl_rigid_break(world, bodies[RUBBLE]));
    skirl_grains_desc sand = skirl_grains_defaults();
    sand.type = SKIRL_GRAINS_SAND;
    sand.particle_count = 27;
    sand.position = place_of(SAND, units);
    sand.scale = size;
    assert_ok(world, skirl_grains_create(world, &sand, &bodies[SAND]));
    for (uint32_t member = WALKERS; member <= BIRDS; member++) {
        skirl_crowd_desc crowd = skirl_crowd_defaults();
        crowd.mode = member == BIRDS ? SKIRL_CROWD_FLOCK : SKIRL_CROWD_GROUND;
        crowd.agent_count = 2;
        crowd.position = place_of(member, units);
        crowd.scale = size;
        crowd.speed = crowd.avoidance_radius = units;
        assert_ok(world, skirl_crowd_create(world, &crowd, &bodies[member]));
    }
}

static const skl_body *record_of(skirl_world *world, skirl_body body) {
    skl_body_item *item = NULL;
    assert_ok(world, skl_find_body(world->bodies, body, SKL_NO_BODY, &item));
    return skl_body_at(world->bodies, item->slot);
}

void tear_faces(skirl_world *world, skirl_body body, uint32_t count) {
    skl_face *faces = world->bodies->stock.host.faces + record_of(world, body)->first[SKL_PER_FACE];
    for (uint32_t i = 0; i < count; i++) {
        faces[i].is_torn = 1;
    }
}

void soak(skirl_world *world, skirl_body body) {
    skl_span particles = skl_body_span(record_of(world, body), SKL_PER_PARTICLE);
    for (uint32_t i = 0; i < particles.count; i++) {
        world->bodies->stock.host.shown[particles.first + i].wetness = 1;
    }
}
