/* Rigid bodies that stack, pile up, come to rest, sleep and wake. */
#include "yard.h"

#define BOX SKIRL_PRIMITIVE_BOX
#define SPHERE SKIRL_PRIMITIVE_SPHERE
#define STACK 10
#define MOST_PILED 400

/* Carelessly: each is a little turned, and off the middle. */
static void stack_boxes(skirl_world *world, skirl_body *boxes, skirl_vec3 *places, size_t count) {
    for (size_t i = 0; i < count; i++) {
        places[i] = (skirl_vec3){0.03F * sinf(2 * (float)i), 0.25F + 0.5F * (float)i,
                                 0.03F * cosf(3 * (float)i)};
        skirl_rigid_desc desc = yard_desc(BOX, places[i], 0.5F);
        desc.rotation = yard_turn((skirl_vec3){0, 1, 0}, 7.0 * (double)i);
        boxes[i] = yard_add(world, &desc);
    }
}

/* A blast of no strength. */
static void keep_awake(skirl_world *world, uint32_t ticks) {
    skirl_blast_desc blast = skirl_blast_defaults();
    blast.radius = 100;
    for (uint32_t done = 0; done < ticks; done += 20) {
        assert_ok(world, skirl_bodies_blast(world, &blast));
        test_ticks(world, 20);
    }
}

static void a_stack_of_ten_stands_though_it_is_kept_awake(void **state) {
    skirl_world *world = yard_world(state, 0);
    skirl_body boxes[STACK];
    skirl_vec3 places[STACK];
    yard_floor(world);
    stack_boxes(world, boxes, places, STACK);
    keep_awake(world, test_is_long() || test_backend(state) == SKIRL_BACKEND_CPU ? 3600 : 60);
    for (size_t i = 0; i < STACK; i++) {
        assert_false(yard_look(world, boxes[i]).is_asleep);
        assert_near(yard_distance(yard_look(world, boxes[i]).position, places[i]), 0, 0.005);
    }
    test_ticks(world, 45);
    for (size_t i = 0; i < STACK; i++) {
        assert_true(yard_look(world, boxes[i]).is_asleep);
    }
    assert_int_equal(yard_take_events(world, SKIRL_EVENT_BODY_IMPACT).count, 0);
    skirl_world_destroy(world);
}

static void a_light_box_bears_one_a_hundred_times_as_heavy(void **state) {
    skirl_world *world = yard_world(state, 0);
    yard_floor(world);
    skirl_rigid_desc desc = yard_desc(BOX, (skirl_vec3){0, 0.25F, 0}, 0.5F);
    yard_add(world, &desc);
    desc.position.y = 0.75F;
    desc.mass = 100;
    skirl_body heavy = yard_add(world, &desc);
    keep_awake(world, 100);
    test_ticks(world, 30);
    /* A contact gives by its load times h², over the shares of the masses that it moves. The light
     * box has half of its own in each. */
    double give = YARD_GRAVITY / (960.0 * 960) * (101 * 2 + 100 * (2 + 0.01));
    assert_near(0.75 - yard_look(world, heavy).position.y, give, 0.05 * give);
    assert_true(yard_look(world, heavy).is_asleep);
    skirl_world_destroy(world);
}

static void sleepers_wake_to_a_knock_a_blast_and_the_loss_of_their_support(void **state) {
    skirl_world *world = yard_world(state, 0);
    skirl_body boxes[3];
    skirl_vec3 places[3];
    yard_floor(world);
    stack_boxes(world, boxes, places, 3);
    skirl_rigid_desc desc = yard_desc(BOX, (skirl_vec3){5, 0.25F, 0}, 0.5F);
    skirl_body knocked = yard_add(world, &desc);
    desc.position.x = 10;
    skirl_body blasted = yard_add(world, &desc);
    test_ticks(world, 55);
    assert_true(yard_look(world, knocked).is_asleep && yard_look(world, boxes[2]).is_asleep);

    skirl_blast_desc blast = skirl_blast_defaults();
    blast.position = desc.position;
    blast.velocity.y = 3;
    assert_ok(world, skirl_bodies_blast(world, &blast));
    desc.position.x = 4.45F;
    desc.velocity.x = 4;
    skirl_body knocker = yard_add(world, &desc);
    test_ticks(world, 6);
    assert_near(yard_look(world, knocker).velocity.x, yard_look(world, knocked).velocity.x, 0.04);
    assert_near(yard_look(world, blasted).velocity.y, 3 - 0.1 * YARD_GRAVITY, 0.02);
    assert_near(yard_look(world, knocked).velocity.x, 2 - 0.1 * 0.5 * YARD_GRAVITY, 0.1);
    assert_true(yard_look(world, boxes[2]).is_asleep);

    assert_ok(world, skirl_body_destroy(world, boxes[0]));
    test_ticks(world, 30);
    assert_near(yard_look(world, boxes[2]).position.y, 0.75, 0.005);
    skirl_world_destroy(world);
}

static void every_shape_comes_to_rest_at_its_own_height(void **state) {
    const struct {
        skirl_primitive shape;
        double height;
    } rows[] = {{BOX, 0.5},
                {SPHERE, 0.5},
                {SKIRL_PRIMITIVE_CYLINDER, 0.5},
                {SKIRL_PRIMITIVE_CONE, 0.5},
                {SKIRL_PRIMITIVE_TORUS, 0.125},
                {SKIRL_PRIMITIVE_PLANE, 0.005},
                {SKIRL_PRIMITIVE_OCTAHEDRON, 0.5 / sqrt(3)},
                {SKIRL_PRIMITIVE_ICOSAHEDRON, 0.5 * 0.79465447}};
    skirl_body bodies[8];
    skirl_world *world = yard_world(state, 0);
    yard_floor(world);
    for (size_t i = 0; i < 8; i++) {
        skirl_rigid_desc desc = yard_desc(rows[i].shape, (skirl_vec3){4 * (float)i, 0.7F, 0}, 1);
        desc.rotation = yard_turn((skirl_vec3){1, 0, 0.6F}, 15);
        desc.rolling_resistance = 0.01F;
        bodies[i] = yard_add(world, &desc);
    }
    test_ticks(world, 180);
    for (size_t i = 0; i < 8; i++) {
        assert_near(yard_look(world, bodies[i]).position.y, rows[i].height, 0.002);
        assert_true(yard_look(world, bodies[i]).is_asleep);
    }
    skirl_world_destroy(world);
}

/* A plate lies on a collider's highest point, where it has no corner of its own. */
static void a_plate_rests_on_top_of_every_kind_of_collider(void **state) {
    static const skirl_vec3 corners[] = {{0, 0.5F, 0}, {-1, -1, -1}, {1, -1, -1}, {0, -1, 1}};
    static const uint32_t indices[] = {0, 2, 1, 0, 3, 2, 0, 1, 3, 1, 2, 3};
    /* Smoothing leaves 9/16 of a lone peak. */
    static const float heights[25] = {[12] = 0.5F * 16 / 9};
    const skirl_primitive shapes[] = {BOX,
                                      SPHERE,
                                      SKIRL_PRIMITIVE_CYLINDER,
                                      SKIRL_PRIMITIVE_CONE,
                                      SKIRL_PRIMITIVE_CAPSULE,
                                      SKIRL_PRIMITIVE_OCTAHEDRON,
                                      SKIRL_PRIMITIVE_TORUS,
                                      BOX,
                                      BOX};
    skirl_world *world = yard_world(state, 0);
    skirl_surface surfaces[9] = {0};
    skirl_height_field_desc ground = skirl_height_field_defaults();
    ground.columns = ground.rows = 5;
    ground.heights = heights;
    assert_ok(world, skirl_height_field_create(world, &ground, &surfaces[7]));
    skirl_distance_field_desc baked = skirl_distance_field_defaults();
    baked.mesh = &(skirl_mesh){corners, NULL, 4, indices, 4};
    baked.resolution = 32;
    assert_ok(world, skirl_distance_field_create(world, &baked, &surfaces[8]));
    skirl_body plates[9];
    for (size_t i = 0; i < 9; i++) {
        skirl_collider_desc solid = skirl_collider_defaults();
        solid.shape = shapes[i];
        solid.surface = surfaces[i];
        solid.position =
            (skirl_vec3){5 * (float)i, shapes[i] == SKIRL_PRIMITIVE_TORUS ? 0.375F : 0};
        solid.material.restitution = 0;
        yard_collider(world, &solid);
        skirl_rigid_desc desc =
            yard_desc(BOX, (skirl_vec3){solid.position.x + 0.2F, 0.56F, 0.3F}, 2);
        desc.scale.y = 0.1F;
        plates[i] = yard_add(world, &desc);
    }
    test_ticks(world, 15);
    for (size_t i = 0; i < 9; i++) {
        /* It is tipping off, about the point that holds it up. */
        skirl_transform plate = yard_look(world, plates[i]);
        skirl_vec3 top = skl_sub((skirl_vec3){5 * (float)i, 0.5F, 0}, plate.position);
        float depth = skl_rotate(skl_quat_inverse(plate.rotation), top).y + 0.05F;
        /* It rolls a little way over what is round, and lies on a torus by chords. */
        assert_true(depth < 0.001F && depth > -0.015F);
    }
    skirl_world_destroy(world);
}

static void a_ball_rolls_down_a_height_field_as_down_a_plane(void **state) {
    static const float heights[] = {2, -2, 2, -2};
    skirl_world *world = yard_world(state, 0);
    skirl_height_field_desc ground = skirl_height_field_defaults();
    ground.columns = ground.rows = 2;
    ground.heights = heights;
    skirl_collider_desc solid = skirl_collider_defaults();
    solid.scale = (skirl_vec3){16, 1, 16};
    assert_ok(world, skirl_height_field_create(world, &ground, &solid.surface));
    yard_collider(world, &solid);
    double slope = atan(0.25);
    skirl_rigid_desc desc = yard_desc(SPHERE, (skirl_vec3){0, (float)(0.5 / cos(slope)), 0}, 1);
    skirl_body ball = yard_add(world, &desc);
    desc = yard_desc(BOX, (skirl_vec3){0, desc.position.y, 3}, 1);
    desc.rotation = yard_turn((skirl_vec3){0, 0, -1}, slope / YARD_DEGREE);
    skirl_body box = yard_add(world, &desc);
    test_ticks(world, 45);
    double speed = 0.75 * YARD_GRAVITY * sin(slope) * 5 / 7;
    assert_near(skl_length(yard_look(world, ball).velocity), speed, 0.01 * speed);
    assert_near(yard_distance(yard_look(world, box).position, desc.position), 0, 0.001);
    skirl_world_destroy(world);
}

/* The hollows' faces lean by 45°. */
static void a_ball_comes_to_rest_in_a_hopper_and_in_a_gully(void **state) {
    static const skirl_vec3 corners[] = {{0, 0, 0}, {-1, 1, -1}, {1, 1, -1}, {1, 1, 1}, {-1, 1, 1}};
    static const uint32_t indices[] = {0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 1};
    float heights[2 * 33];
    for (int i = 0; i < 2 * 33; i++) {
        heights[i] = fabsf((float)(i % 33 - 16)) / 16;
    }
    skirl_world *world = yard_world(state, 0);
    skirl_collider_desc solids[2] = {yard_floor_desc(), yard_floor_desc()};
    skirl_distance_field_desc hopper = skirl_distance_field_defaults();
    hopper.mesh = &(skirl_mesh){corners, NULL, 5, indices, 4};
    hopper.resolution = 24;
    hopper.thickness = 0.2F;
    hopper.is_hollow = true;
    assert_ok(world, skirl_distance_field_create(world, &hopper, &solids[0].surface));
    skirl_height_field_desc gully = skirl_height_field_defaults();
    gully.columns = 33;
    gully.rows = 2;
    gully.heights = heights;
    assert_ok(world, skirl_height_field_create(world, &gully, &solids[1].surface));
    const skirl_vec3 scales[] = {{1, 1, 1}, {2, 1, 2}};
    const double rests[] = {0.5 * sqrt(2), 0.4 * sqrt(2)};
    skirl_body balls[2];
    for (size_t i = 0; i < 2; i++) {
        solids[i].position = (skirl_vec3){5 * (float)i, 0, 0};
        solids[i].scale = scales[i];
        yard_collider(world, &solids[i]);
        skirl_vec3 position = {5 * (float)i + 0.05F, (float)rests[i] + 0.1F, 0.02F};
        skirl_rigid_desc desc = yard_desc(SPHERE, position, 0.8F);
        desc.rolling_resistance = 0.05F;
        balls[i] = yard_add(world, &desc);
    }
    test_ticks(world, 80);
    for (size_t i = 0; i < 2; i++) {
        assert_near(yard_look(world, balls[i]).position.y, rests[i], 0.005);
        assert_true(yard_look(world, balls[i]).is_asleep);
    }
    skirl_world_destroy(world);
}

static void bodies_that_start_overlapping_part_gently(void **state) {
    const skirl_vec3 places[] = {{0, 0.5F, 0},  {0.3F, 0.5F, 0.1F}, {5, 0.5F, 0}, {5, 0.5F, 0},
                                 {10, 0.1F, 0}, {15, 0.5F, 0},      {15, 0.5F, 0}};
    skirl_body bodies[7];
    skirl_world *world = yard_world(state, 0);
    yard_floor(world);
    for (size_t i = 0; i < 7; i++) {
        skirl_rigid_desc desc = yard_desc(i < 5 ? BOX : SPHERE, places[i], 1);
        desc.material.restitution = 0.8F;
        desc.fragment_count = i < 2 ? 4 : 0;
        desc.break_impulse = 2;
        bodies[i] = yard_add(world, &desc);
    }
    for (int step = 0; step < 30; step++) {
        test_ticks(world, 5);
        for (size_t i = 0; i < 7; i++) {
            assert_near(skl_length(yard_look(world, bodies[i]).velocity), 0, i < 5 ? 0.6 : 1.5);
        }
    }
    const size_t firsts[] = {0, 2, 5};
    for (size_t i = 0; i < 3; i++) {
        assert_true(yard_distance(yard_look(world, bodies[firsts[i]]).position,
                                  yard_look(world, bodies[firsts[i] + 1]).position) > 0.99F);
    }
    assert_near(yard_look(world, bodies[4]).position.y, 0.5, 0.002);
    assert_int_equal(test_stats(world).break_events, 0);
    skirl_world_destroy(world);
}

/* Mixed shapes, in layers of sixteen over a bin that is 3 m wide. */
static void pour_pile(skirl_world *world, skirl_body *bodies, uint32_t count) {
    const skirl_primitive shapes[] = {BOX, SPHERE, SKIRL_PRIMITIVE_CYLINDER, BOX,
                                      SKIRL_PRIMITIVE_ICOSAHEDRON};
    yard_floor(world);
    for (int side = 0; side < 4; side++) {
        float out = side & 1 ? 2.0F : -2.0F;
        test_box(world, (skirl_vec3){side & 2 ? out : 0, 10, side & 2 ? 0 : out},
                 (skirl_vec3){side & 2 ? 1.0F : 5.0F, 20, side & 2 ? 5.0F : 1.0F});
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t layer = i / 16;
        skirl_vec3 position = {0.7F * (float)(i % 4) - 1.05F, 0.4F + 0.7F * (float)layer,
                               0.7F * (float)(i / 4 % 4) - 1.05F};
        skirl_rigid_desc desc = yard_desc(shapes[i % 5], position, 0.4F);
        desc.rotation = yard_turn((skirl_vec3){1, (float)(i % 3), (float)(i % 7)}, 37.0 * i);
        desc.rolling_resistance = 0.05F;
        desc.material.restitution = 0.3F;
        bodies[i] = yard_add(world, &desc);
    }
}

static void a_pile_settles_in_its_bin_and_sleeps(void **state) {
    uint32_t count = test_is_long()                             ? MOST_PILED
                     : test_backend(state) == SKIRL_BACKEND_CPU ? 128
                                                                : 32;
    skirl_body bodies[MOST_PILED];
    skirl_vec3 places[MOST_PILED];
    /* The deep one needs stiffer contacts. */
    skirl_world *world = yard_world(state, count == MOST_PILED ? 32 : 0);
    pour_pile(world, bodies, count);
    for (uint32_t asleep = 0, seconds = 0; asleep < count; seconds++) {
        assert_true(seconds < 10);
        test_ticks(world, 60);
        for (asleep = 0; asleep < count && yard_look(world, bodies[asleep]).is_asleep; asleep++) {
            places[asleep] = yard_look(world, bodies[asleep]).position;
        }
    }
    /* Every shape holds a ball of this radius. */
    const float least = 0.2F * 0.794F - 0.002F;
    for (uint32_t i = 0; i < count; i++) {
        assert_true(places[i].y > least);
        assert_true(fmaxf(fabsf(places[i].x), fabsf(places[i].z)) < 1.5F - least);
        for (uint32_t other = 0; other < i; other++) {
            assert_true(yard_distance(places[i], places[other]) > 2 * least);
        }
    }
    assert_int_equal(test_stats(world).pairs_dropped, 0);
    skirl_world_destroy(world);
}

static uint64_t hash_of_pile(skirl_backend backend, uint32_t threads) {
    skirl_world_desc desc = test_world_desc(backend);
    desc.threads = threads;
    skirl_world *world = test_world_from(&desc);
    skirl_body bodies[MOST_PILED];
    pour_pile(world, bodies, backend == SKIRL_BACKEND_CPU ? 288 : 48);
    skirl_rigid_desc brittle = yard_desc(BOX, (skirl_vec3){4, 0.6F, 0}, 1);
    brittle.fragment_count = 8;
    brittle.break_impulse = 1;
    yard_add(world, &brittle);
    test_ticks(world, 40);
    assert_int_equal(test_stats(world).break_events, 1);
    assert_true(test_stats(world).body_impact_events > 50);
    uint64_t hash = test_hash(world);
    skirl_world_destroy(world);
    return hash;
}

static void a_pile_has_the_same_bits_in_every_run_and_at_any_thread_count(void **state) {
    assert_int_equal(hash_of_pile(test_backend(state), 1), hash_of_pile(test_backend(state), 3));
}

static const struct CMUnitTest tests[] = {
    TEST_ON_BOTH(a_stack_of_ten_stands_though_it_is_kept_awake),
    TEST_SLOW_ON_GPU(a_light_box_bears_one_a_hundred_times_as_heavy),
    TEST_ON_BOTH(sleepers_wake_to_a_knock_a_blast_and_the_loss_of_their_support),
    TEST_SLOW_ON_GPU(every_shape_comes_to_rest_at_its_own_height),
    TEST_ON_BOTH(a_plate_rests_on_top_of_every_kind_of_collider),
    TEST_SLOW_ON_GPU(a_ball_rolls_down_a_height_field_as_down_a_plane),
    TEST_ON_BOTH(a_ball_comes_to_rest_in_a_hopper_and_in_a_gully),
    TEST_ON_BOTH(bodies_that_start_overlapping_part_gently),
    TEST_SLOW_ON_GPU(a_pile_settles_in_its_bin_and_sleeps),
    TEST_ON_BOTH(a_pile_has_the_same_bits_in_every_run_and_at_any_thread_count),
};
const yard_suite rest_suite = {tests, sizeof tests / sizeof *tests};
