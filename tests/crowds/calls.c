/* What the calls on crowds and grains refuse, and how they take a host's space. */
#include "crowds/fixture.h"

#define REFUSE(kind, field, value, words)                                                          \
    do {                                                                                           \
        skirl_##kind##_desc desc = skirl_##kind##_defaults();                                      \
        desc.field = value;                                                                        \
        refuse_##kind(world, &desc, words);                                                        \
    } while (0)

static void refuse_crowd(skirl_world *world, const skirl_crowd_desc *desc, const char *words) {
    assert_refused(world, skirl_crowd_create(world, desc, NULL), SKIRL_ERROR_INVALID, words);
    assert_int_equal(test_stats(world).bodies, 0);
}

static void refuse_grains(skirl_world *world, const skirl_grains_desc *desc, const char *words) {
    assert_refused(world, skirl_grains_create(world, desc, NULL), SKIRL_ERROR_INVALID, words);
    assert_int_equal(test_stats(world).bodies, 0);
}

static void a_bad_crowd_is_refused_by_name(void **state) {
    static skirl_vec3 positions[1000];
    positions[7].z = NAN;
    skirl_world *world = test_world(test_backend(state));
    REFUSE(crowd, mode, (skirl_crowd_mode)2, "mode");
    REFUSE(crowd, agent_count, 0, "agent_count");
    REFUSE(crowd, agent_count, SKIRL_MAX_BODY_PARTICLES + 1, "agent_count");
    REFUSE(crowd, position.x, NAN, "position");
    REFUSE(crowd, scale.y, INFINITY, "scale");
    REFUSE(crowd, positions, positions, "positions[7]");
    REFUSE(crowd, speed, -1, "speed");
    REFUSE(crowd, avoidance_radius, 0, "avoidance_radius");
    REFUSE(crowd, agent_radius, NAN, "agent_radius");
    REFUSE(crowd, goal.z, NAN, "goal");
    REFUSE(crowd, cohesion_weight, 101, "cohesion_weight");
    skirl_world_destroy(world);
}

static void bad_grains_are_refused_by_name(void **state) {
    skirl_world *world = test_world(test_backend(state));
    REFUSE(grains, type, (skirl_grains_type)2, "type");
    REFUSE(grains, particle_count, 0, "particle_count");
    REFUSE(grains, shape, SKIRL_PRIMITIVE_PLANE, "plane");
    REFUSE(grains, scale.x, 0, "scale");
    REFUSE(grains, velocity.x, NAN, "velocity");
    REFUSE(grains, density, -1, "density");
    REFUSE(grains, viscosity, 2, "viscosity");
    REFUSE(grains, cohesion, NAN, "cohesion");
    REFUSE(grains, material.friction, -1, "friction");
    test_box(world, (skirl_vec3){0, 0, 0}, (skirl_vec3){9, 9, 9});
    REFUSE(grains, particle_count, 100, "do not fit");
    skirl_world_destroy(world);
}

static void only_a_crowd_takes_a_goal(void **state) {
    skirl_world *world = test_world(test_backend(state));
    skirl_crowd_desc crowd_desc = skirl_crowd_defaults();
    skirl_grains_desc grains_desc = skirl_grains_defaults();
    skirl_body crowd = add_crowd(world, &crowd_desc);
    skirl_body grains = add_grains(world, &grains_desc);
    assert_refused(world, skirl_crowd_set_goal(world, crowd, &(skirl_vec3){NAN, 0, 0}),
                   SKIRL_ERROR_INVALID, "goal");
    assert_refused(world, skirl_crowd_set_goal(world, grains, NULL), SKIRL_ERROR_INVALID, "crowd");
    assert_ok(world, skirl_body_destroy(world, crowd));
    assert_int_not_equal(skirl_crowd_set_goal(world, crowd, NULL), SKIRL_OK);
    skirl_world_destroy(world);
}

static void every_shape_holds_exactly_its_count(void **state) {
    static const uint32_t counts[] = {1, 2, 65, 257};
    skirl_world *world = test_world(test_backend(state));
    skirl_grains_desc desc = skirl_grains_defaults();
    for (int shape = 0; shape <= SKIRL_PRIMITIVE_ICOSAHEDRON; shape++) {
        for (uint32_t i = 0; i < 8 && shape != SKIRL_PRIMITIVE_PLANE; i++) {
            desc.shape = (skirl_primitive)shape;
            desc.type = (skirl_grains_type)(i % 2);
            desc.particle_count = counts[i / 2];
            skirl_body body = add_grains(world, &desc);
            test_ticks(world, 1);
            skirl_summary summary = summary_of(world, body);
            assert_int_equal(summary.count, desc.particle_count);
            assert_near(summary.rms_speed, 0, 0.5);
            assert_ok(world, skirl_body_destroy(world, body));
        }
    }
    skirl_world_destroy(world);
}

static void the_most_extreme_crowds_stay_in_bounds(void **state) {
    skirl_world *world = test_world(test_backend(state));
    skirl_crowd_desc desc = skirl_crowd_defaults();
    desc.agent_count = 65;
    for (uint32_t i = 0; i < 16; i++) {
        float weight = i & 1 ? 100 : 0;
        desc.goal_weight = desc.separation_weight = weight;
        desc.alignment_weight = desc.cohesion_weight = 100 - weight;
        desc.speed = i & 2 ? 100 : 0;
        desc.avoidance_radius = i & 4 ? 1000 : 0.002F;
        desc.mode = i & 8 ? SKIRL_CROWD_FLOCK : SKIRL_CROWD_GROUND;
        skirl_body crowd = add_crowd(world, &desc);
        test_ticks(world, 10);
        assert_near(summary_of(world, crowd).rms_speed, 0, 2 * desc.speed + 0.01);
        assert_ok(world, skirl_body_destroy(world, crowd));
    }
    skirl_world_destroy(world);
}

/* In centimetres with Z up, 100 km out, and with the origin moved on the way. */
static void a_goal_is_in_the_host_s_space(void **state) {
    skirl_world_desc world_desc = test_world_desc(test_backend(state));
    world_desc.up_axis = SKIRL_UP_Z;
    world_desc.units_per_metre = 100;
    skirl_world *world = test_world_from(&world_desc);
    skirl_crowd_desc desc = skirl_crowd_defaults();
    desc.agent_count = 1;
    desc.position = (skirl_vec3){1.0e7F, 0, 50};
    desc.has_goal = true;
    desc.goal = (skirl_vec3){1.0e7F, 200, 50};
    desc.speed = 150;
    desc.avoidance_radius = 100;
    skirl_body crowd = add_crowd(world, &desc);
    test_ticks(world, 30);
    assert_ok(world, skirl_world_shift_origin(world, (skirl_vec3){1.0e7F, 0, 0}));
    test_ticks(world, 210);
    skirl_vec3 end = centre_of(summary_of(world, crowd));
    assert_near(skl_length(skl_sub(end, (skirl_vec3){0, 200, 50})), 0, 12);
    skirl_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_BOTH(a_bad_crowd_is_refused_by_name),
        TEST_ON_BOTH(bad_grains_are_refused_by_name),
        TEST_ON_CPU(only_a_crowd_takes_a_goal),
        TEST_ON_CPU(every_shape_holds_exactly_its_count),
        TEST_ON_BOTH(the_most_extreme_crowds_stay_in_bounds),
        TEST_ON_BOTH(a_goal_is_in_the_host_s_space),
    };
    return TEST_RUN(tests);
}
