#include "fixture.h"

#define CENTIMETRES 100

skirl_world *foreign_world(skirl_backend backend, skirl_device *device) {
    skirl_world_desc desc = test_world_desc(backend);
    desc.device = device;
    desc.up_axis = SKIRL_UP_Z;
    desc.units_per_metre = CENTIMETRES;
    return test_world_from(&desc);
}

two_fluids two_fluids_create(skirl_backend backend, skirl_device *device) {
    two_fluids made = {foreign_world(backend, device)};

    skirl_fluid_desc desc = skirl_fluid_defaults();
    desc.whitewater = 0;
    desc.particle_count = POOL_PARTICLES;
    desc.max_particles = POOL_CAPACITY;
    desc.position = (skirl_vec3){100, 200, 300};
    desc.scale = (skirl_vec3){100, 80, 60};
    assert_ok(made.world, skirl_fluid_create(made.world, &desc, &made.pool));
    desc.particle_count = BLOB_PARTICLES;
    desc.max_particles = 0;
    desc.rest_density = 800;
    desc.boundary = SKIRL_BOUNDARY_OPEN;
    desc.velocity = (skirl_vec3){50, -100, 150};
    assert_ok(made.world, skirl_fluid_create(made.world, &desc, &made.blob));
    return made;
}

typedef struct comparison {
    const skirl_shared_particle *places;
    skirl_fluid_stats fluid;
    double rewind;
    uint32_t visited;
} comparison;

static void compare(const skirl_particle *captured, void *user) {
    comparison *with = user;
    const skirl_shared_particle *place = &with->places[captured->id];
    const double position[] = {place->position.x, place->position.y, place->position.z};
    const double velocity[] = {place->velocity.x, place->velocity.y, place->velocity.z};
    const double expected[] = {captured->velocity.x, captured->velocity.y, captured->velocity.z};
    for (int axis = 0; axis < 3; axis++) {
        assert_near(velocity[axis], expected[axis], 1.0e-3);
        assert_near(position[axis], captured->position[axis] - expected[axis] * with->rewind,
                    1.0e-3);
    }
    assert_near(place->radius, with->fluid.spacing / 2, 1.0e-4);
    assert_near(place->mass, with->fluid.particle_mass, 0);
    assert_near(place->density, captured->density, 1.0e-3);
    assert_near(place->pressure, captured->pressure, 1.0e-5 * with->fluid.bulk_modulus);
    with->visited++;
}

void check_against_capture(skirl_world *world, const skirl_shared_particle *particles,
                           double rewind) {
    assert_ok(world, skirl_capture_request(world));
    assert_ok(world, skirl_world_wait(world));
    skirl_shared_range range = {.size = sizeof range};
    for (uint32_t index = 0; skirl_shared_get_range(world, index, &range); index++) {
        comparison with = {&particles[range.first], {.size = sizeof with.fluid}, rewind};
        assert_ok(world, skirl_fluid_get_stats(world, range.fluid, &with.fluid));
        assert_ok(world, skirl_capture_visit(world, (skirl_selection){.fluid = range.fluid},
                                             compare, &with));
        uint32_t used = 0;
        for (uint32_t id = 0; id < range.count; id++) {
            assert_near(with.places[id].type, SKIRL_SHARED_FLUID, 0);
            assert_near(with.places[id].phase, index, 0);
            used += with.places[id].radius != 0 || with.places[id].mass != 0;
        }
        assert_true(with.visited > 0);
        assert_int_equal(used, with.visited);
    }
}
