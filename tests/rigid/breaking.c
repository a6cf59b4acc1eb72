/* Rigid bodies that break, and their debris. */
#include "yard.h"

#define BOX SKIRL_PRIMITIVE_BOX
#define SPHERE SKIRL_PRIMITIVE_SPHERE
#define FRAGMENTS 12

typedef struct totals {
    double mass;
    skirl_vec3 momentum;
} totals;

static void add_sample(const skirl_particle *sample, void *user) {
    totals *sums = user;
    sums->mass += sample->mass;
    sums->momentum = skl_add_scaled(sums->momentum, sample->velocity, sample->mass);
}

/* A fragment's samples share its mass evenly, so they are told apart by their masses. */
typedef struct masses {
    double of[FRAGMENTS];
    float last;
    uint32_t count;
} masses;

static void weigh_sample(const skirl_particle *sample, void *user) {
    masses *found = user;
    found->count += sample->mass != found->last;
    found->last = sample->mass;
    assert_in_range(found->count, 1, FRAGMENTS);
    found->of[found->count - 1] += sample->mass;
}

static totals sum_fragments(skirl_world *world, skirl_body body) {
    masses found = {0};
    totals sums = {0};
    test_hash(world);
    assert_ok(world,
              skirl_capture_visit(world, (skirl_selection){.body = body}, weigh_sample, &found));
    assert_int_equal(found.count, FRAGMENTS);
    for (uint32_t i = 0; i < FRAGMENTS; i++) {
        skirl_particle whole = {.velocity = yard_piece(world, body, 1 + i).velocity,
                                .mass = (float)found.of[i]};
        add_sample(&whole, &sums);
    }
    return sums;
}

static skirl_rigid_desc brittle(skirl_primitive shape, skirl_vec3 position, float break_impulse) {
    skirl_rigid_desc desc = yard_desc(shape, position, 1);
    desc.mass = 10;
    desc.fragment_count = FRAGMENTS;
    desc.break_impulse = break_impulse;
    return desc;
}

static bool is_whole(skirl_world *world, skirl_body body) {
    return yard_look(world, body).scale == 1;
}

static void fragments_keep_the_mass_and_momentum_of_the_whole(void **state) {
    const skirl_primitive shapes[] = {BOX, SPHERE, SKIRL_PRIMITIVE_CONE};
    skirl_body bodies[3];
    skirl_world *world = yard_weightless_world(state);
    for (size_t i = 0; i < 3; i++) {
        skirl_rigid_desc desc = brittle(shapes[i], (skirl_vec3){0, 0, 5 * (float)i}, 10);
        desc.velocity = (skirl_vec3){2, 1, 0};
        desc.spin = (skirl_vec3){1, 2, 3};
        bodies[i] = yard_add(world, &desc);
        assert_ok(world, skirl_rigid_break(world, bodies[i]));
    }
    test_ticks(world, 10);
    for (size_t i = 0; i < 3; i++) {
        totals sums = sum_fragments(world, bodies[i]);
        assert_false(is_whole(world, bodies[i]));
        assert_near(sums.mass, 10, 1.0e-3);
        assert_near(yard_distance(sums.momentum, (skirl_vec3){20, 10, 0}), 0, 0.02);
    }
    assert_int_equal(yard_take_events(world, SKIRL_EVENT_BREAK).count, 3);
    skirl_world_destroy(world);
}

static void a_blow_breaks_just_above_the_threshold_and_not_just_below(void **state) {
    const double blow = 10 * sqrt(2 * YARD_GRAVITY * 0.5);
    skirl_world *world = yard_world(state, 0);
    yard_floor(world);
    skirl_rigid_desc desc = brittle(BOX, (skirl_vec3){0, 1, 0}, (float)(0.95 * blow));
    skirl_body weak = yard_add(world, &desc);
    desc = brittle(BOX, (skirl_vec3){5, 1, 0}, (float)(1.05 * blow));
    skirl_body strong = yard_add(world, &desc);
    test_ticks(world, 25);
    assert_false(is_whole(world, weak));
    assert_true(is_whole(world, strong));
    yard_events breaks = yard_take_events(world, SKIRL_EVENT_BREAK);
    assert_int_equal(breaks.count, 1);
    assert_memory_equal(&breaks.first.body, &weak, sizeof weak);
    assert_near(breaks.impulse, blow, 0.02 * blow);
    assert_near(yard_distance(breaks.first.position, (skirl_vec3){0, 0, 0}), 0, 0.02);
    skirl_world_destroy(world);
}

static void resting_weight_is_no_blow(void **state) {
    skirl_world *world = yard_world(state, 0);
    yard_floor(world);
    for (int i = 0; i < 4; i++) {
        skirl_rigid_desc desc = brittle(BOX, (skirl_vec3){0, 0.5F + (float)i, 0}, 0.1F);
        desc.mass = 2000;
        yard_add(world, &desc);
    }
    test_ticks(world, 40);
    assert_int_equal(test_stats(world).break_events, 0);
    skirl_world_destroy(world);
}

static void a_projectile_carries_on_through_what_it_breaks(void **state) {
    skirl_world *world = yard_weightless_world(state);
    skirl_body walls[2];
    skirl_body balls[2];
    for (size_t i = 0; i < 2; i++) {
        skirl_rigid_desc desc = brittle(BOX, (skirl_vec3){0, 0, 10 * (float)i}, 20);
        desc.scale = (skirl_vec3){0.2F, 2, 2};
        desc.is_anchored = i == 1;
        walls[i] = yard_add(world, &desc);
        desc = yard_desc(SPHERE, (skirl_vec3){-1, 0, desc.position.z}, 0.5F);
        desc.mass = 20;
        desc.velocity.x = 20;
        balls[i] = yard_add(world, &desc);
    }
    test_ticks(world, 12);
    for (size_t i = 0; i < 2; i++) {
        skirl_transform ball = yard_look(world, balls[i]);
        assert_true(ball.position.x > 1.5F);
        /* It would go slower only by taking the whole wall along. */
        assert_true(ball.velocity.x > 20 * 20 / 30.0F);
        double momentum = 20 * ball.velocity.x + sum_fragments(world, walls[i]).momentum.x;
        /* An anchor takes what the wall could bear. */
        assert_near(momentum, i == 1 ? 400 - 20 : 400, 0.1);
    }
    skirl_world_destroy(world);
}

static void a_blast_or_a_moving_collider_breaks_an_anchored_wall(void **state) {
    skirl_world *world = yard_weightless_world(state);
    skirl_body walls[3];
    for (size_t i = 0; i < 3; i++) {
        skirl_rigid_desc desc = brittle(BOX, (skirl_vec3){0, 0, 10 * (float)i}, 20);
        desc.is_anchored = true;
        walls[i] = yard_add(world, &desc);
        skirl_blast_desc blast = skirl_blast_defaults();
        blast.position = desc.position;
        blast.radius = 3;
        blast.velocity.x = i == 0 ? 2.2F : 1.8F;
        assert_ok(world, skirl_bodies_blast(world, &blast));
    }
    skirl_collider ram = test_box(world, (skirl_vec3){-1.2F, 0, 20}, (skirl_vec3){1, 0.5F, 0.5F});
    assert_ok(world, skirl_collider_move(world, ram, (skirl_vec3){-0.7F, 0, 20}, TEST_NO_TURN));
    test_ticks(world, 6);
    assert_near(sum_fragments(world, walls[0]).momentum.x, 22, 0.02);
    assert_true(is_whole(world, walls[1]));
    assert_near(yard_look(world, walls[1]).position.x, 0, 0);
    assert_true(sum_fragments(world, walls[2]).momentum.x > 5);
    skirl_world_destroy(world);
}

static void debris_lies_on_the_floor_until_its_lifetime_ends(void **state) {
    skirl_world *world = yard_world(state, 0);
    yard_floor(world);
    skirl_rigid_desc desc = brittle(BOX, (skirl_vec3){0, 0.5F, 0}, 10);
    desc.fragment_lifetime = 1;
    skirl_body body = yard_add(world, &desc);
    assert_ok(world, skirl_rigid_break(world, body));
    /* It is 15, 31, 47 and 63 ticks old, and shrinks through the last 30 of its 60. */
    const float scales[] = {1, 29 / 30.0F, 13 / 30.0F, 0};
    for (size_t step = 0; step < 4; step++) {
        test_ticks(world, 16);
        for (uint32_t piece = 1; piece <= FRAGMENTS; piece++) {
            assert_near(yard_piece(world, body, piece).scale, scales[step], 1.0e-4);
        }
        skirl_summary debris = test_summary(world, (skirl_selection){.body = body});
        assert_int_equal(debris.count > 0, step < 3);
        assert_true(debris.min[1] >= 0 && debris.rms_speed < 2);
    }
    skirl_world_destroy(world);
}

static void debris_is_not_driven_through_a_plane(void **state) {
    skirl_world *world = yard_world(state, 0);
    skirl_collider_desc plane = yard_floor_desc();
    plane.shape = SKIRL_PRIMITIVE_PLANE;
    plane.position.y = 0;
    yard_collider(world, &plane);
    skirl_rigid_desc desc = brittle(BOX, (skirl_vec3){0, 0.2F, 0}, 1);
    desc.scale = (skirl_vec3){0.3F, 0.3F, 0.3F};
    desc.velocity.y = -7;
    desc.fragment_count = 100;
    skirl_body body = yard_add(world, &desc);
    test_ticks(world, 25);
    assert_false(is_whole(world, body));
    assert_true(test_summary(world, (skirl_selection){.body = body}).min[1] > -0.005);
    skirl_world_destroy(world);
}

static const struct CMUnitTest tests[] = {
    TEST_ON_BOTH(fragments_keep_the_mass_and_momentum_of_the_whole),
    TEST_ON_BOTH(a_blow_breaks_just_above_the_threshold_and_not_just_below),
    TEST_ON_BOTH(resting_weight_is_no_blow),
    TEST_ON_BOTH(a_projectile_carries_on_through_what_it_breaks),
    TEST_ON_BOTH(a_blast_or_a_moving_collider_breaks_an_anchored_wall),
    TEST_SLOW_ON_GPU(debris_lies_on_the_floor_until_its_lifetime_ends),
    TEST_SLOW_ON_GPU(debris_is_not_driven_through_a_plane),
};
const yard_suite breaking_suite = {tests, sizeof tests / sizeof *tests};
