#include "fixture.h"

#include "skirl/crowd.h"
#include "skirl/flexible.h"
#include "skirl/grains.h"

#define SIZE ((skirl_vec3){50, 50, 50})

static skirl_vec3 place_of(body_name name) {
    return (skirl_vec3){200.0F * (float)name, 100, 300};
}

static void add_flexible_bodies(skirl_world *world, skirl_body *bodies) {
    skirl_cloth_desc cloth = skirl_cloth_defaults();
    cloth.columns = cloth.rows = 5;
    cloth.position = place_of(CLOTH);
    cloth.scale = SIZE;
    assert_ok(world, skirl_cloth_create(world, &cloth, &bodies[CLOTH]));
    skirl_rope_desc rope = skirl_rope_defaults();
    rope.start = rope.end = place_of(ROPE);
    rope.end.y += 100;
    rope.radius = 2;
    rope.segments = 5;
    assert_ok(world, skirl_rope_create(world, &rope, &bodies[ROPE]));
    skirl_soft_desc soft = skirl_soft_defaults();
    soft.resolution = 3;
    soft.position = place_of(SOFT);
    soft.scale = SIZE;
    assert_ok(world, skirl_soft_create(world, &soft, &bodies[SOFT]));
}

all_bodies all_bodies_create(skirl_backend backend, skirl_device *device) {
    skirl_world *world = foreign_world(backend, device);
    all_bodies made = {world};
    add_flexible_bodies(world, made.at);
    for (body_name name = LIQUID; name <= SAND; name++) {
        skirl_grains_desc grains = skirl_grains_defaults();
        grains.type = name == SAND ? SKIRL_GRAINS_SAND : SKIRL_GRAINS_LIQUID;
        grains.particle_count = 27;
        grains.position = place_of(name);
        grains.scale = SIZE;
        assert_ok(world, skirl_grains_create(world, &grains, &made.at[name]));
    }
    for (body_name name = CRATE; name <= VASE; name++) {
        skirl_rigid_desc rigid = skirl_rigid_defaults();
        rigid.position = place_of(name);
        rigid.scale = SIZE;
        rigid.fragment_count = name == VASE ? 3 : 0;
        rigid.dust = 0;
        assert_ok(world, skirl_rigid_create(world, &rigid, &made.at[name]));
    }
    skirl_crowd_desc crowd = skirl_crowd_defaults();
    crowd.agent_count = 9;
    crowd.position = place_of(CROWD + 2);
    crowd.speed = 150;
    crowd.avoidance_radius = 100;
    assert_ok(world, skirl_crowd_create(world, &crowd, &made.at[CROWD]));
    skirl_fluid_desc fluid = skirl_fluid_defaults();
    fluid.particle_count = 100;
    fluid.whitewater = 0;
    fluid.position.x = -1000;
    fluid.scale = SIZE;
    assert_ok(world, skirl_fluid_create(world, &fluid, NULL));
    return made;
}

typedef struct comparison {
    const skirl_shared_particle *places;
    double rewind;
    uint32_t visited;
} comparison;

/* Gravity bends the path that the velocity alone would give. */
static void compare(const skirl_particle *captured, void *user) {
    comparison *with = user;
    const skirl_shared_particle *place = &with->places[captured->id];
    const double position[] = {place->position.x, place->position.y, place->position.z};
    const double velocity[] = {captured->velocity.x, captured->velocity.y, captured->velocity.z};
    double bend = 981 * TEST_TICK * with->rewind;
    for (int axis = 0; axis < 3; axis++) {
        assert_near(position[axis], captured->position[axis] - velocity[axis] * with->rewind,
                    1.0e-3 + bend);
    }
    assert_near(place->velocity.x, velocity[0], 1.0e-3);
    assert_near(place->velocity.y, velocity[1], 1.0e-3);
    assert_near(place->velocity.z, velocity[2], 1.0e-3);
    assert_near(place->radius, captured->size / 2, 1.0e-4);
    assert_true(place->mass > 0);
    assert_near(place->mass, captured->mass, 0);
    assert_near(place->density, captured->density, 0);
    assert_near(place->pressure, captured->pressure, 0);
    with->visited++;
}

void check_bodies(skirl_world *world, const skirl_shared_particle *particles, double rewind) {
    uint64_t captured = test_summary(world, (skirl_selection){0}).count;
    uint32_t used = 0;
    skirl_body last = {0};
    skirl_shared_range range = {.size = sizeof range};
    for (uint32_t index = 0; skirl_shared_get_range(world, index, &range); index++) {
        comparison with = {&particles[range.first], rewind};
        if (range.body.id != last.id) {
            last = range.body;
            assert_ok(world,
                      skirl_capture_visit(world, (skirl_selection){.body = last}, compare, &with));
            assert_true(with.visited > 0);
        }
        for (uint32_t id = 0; id < range.count; id++) {
            assert_near(with.places[id].type, range.type, 0);
            assert_near(with.places[id].phase, index, 0);
            used += with.places[id].radius != 0 || with.places[id].mass != 0;
        }
    }
    assert_int_equal(used, captured);
}
