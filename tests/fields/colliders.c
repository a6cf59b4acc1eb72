/* Sets of colliders: resting, moving, the broad phase and the table. */
#include "base/alloc.h"
#include "fields/fixture.h"
#include "fields/solids.h"

static const skirl_vec3 zero = {0, 0, 0};
static const skirl_vec3 z_axis = {0, 0, 1};

/* One tick of a ball that falls and slides, and does not bounce. */
static skirl_vec3 settle(const skl_collider_table *table, skirl_vec3 origin, skirl_vec3 from,
                         float radius) {
    skirl_vec3 path = {0, -0.02F, 0};
    for (int leg = 0; leg < 2; leg++) {
        skl_contact contact;
        if (!skl_sweep(table, origin, from, skl_add(from, path), radius, &contact)) {
            return skl_add(from, path);
        }
        from = contact.position;
        path = skl_scale(path, 1 - contact.share);
        path = skl_add_scaled(path, contact.normal, -skl_dot(path, contact.normal));
    }
    return from;
}

static void test_a_ball_rests_in_a_groove_near_and_far(void **state) {
    (void)state;
    const skirl_vec3 lowest = {0.3F, 0.3F, 0.3F}; /* Too fine for a far float. */
    static const struct {
        float distance, degrees, radius;
    } cases[] = {{0, 45, 0}, {0, 70, 0.05F}, {0, 20, 0.05F}, {1e5F, 45, 0}, {3e6F, 70, 0.05F}};
    for (size_t i = 0; i < SKL_COUNT(cases); i++) {
        skirl_vec3 origin = {cases[i].distance, cases[i].distance, -cases[i].distance};
        skl_point bottom = skl_point_add((skl_point){origin.x, origin.y, origin.z}, lowest);
        skl_colliders *colliders = new_colliders();
        for (int side = -1; side <= 1; side += 2) {
            add_collider(colliders, SKIRL_PRIMITIVE_PLANE,
                         pose_turned(bottom, z_axis, (float)side * cases[i].degrees),
                         (skirl_vec3){8, 1, 8});
        }
        const skl_collider_table *table = tick_colliders(colliders);
        skirl_vec3 ball = skl_add(lowest, (skirl_vec3){0.2F, 1, 0});
        for (int tick = 0; tick < 10000; tick++) {
            ball = settle(table, origin, ball, cases[i].radius);
        }
        double height = cases[i].radius / cos(cases[i].degrees * SKL_PI / 180);
        assert_near(ball.y - lowest.y, height + 2e-4, 2e-4);
        assert_near(ball.z - lowest.z, 0, 1e-5);
        skirl_vec3 later = settle(table, origin, ball, cases[i].radius);
        assert_true(later.x == ball.x && later.y == ball.y && later.z == ball.z);
        skl_colliders_destroy(colliders);
    }
}

static void test_a_fast_thin_wall_carries_a_ball_along_the_floor(void **state) {
    (void)state;
    skl_colliders *colliders = new_colliders();
    add_collider(colliders, SKIRL_PRIMITIVE_PLANE, pose_at(0, 0, 0), (skirl_vec3){99, 1, 99});
    uint64_t wall =
        add_collider(colliders, SKIRL_PRIMITIVE_BOX, pose_at(-1, 0, 0), (skirl_vec3){0.002F, 2, 2});
    move_collider(colliders, wall, pose_at(3, 0, 0));
    skl_contact contact;
    assert_true(skl_sweep(tick_colliders(colliders), zero, (skirl_vec3){0, 0.1001F, 0},
                          (skirl_vec3){0, 0.09F, 0}, 0.1F, &contact));
    assert_near(contact.position.x, 3.101, 2e-4);
    assert_near(contact.position.y, 0.1, 2e-4);
    assert_near(contact.normal.x, 1, 1e-6);
    assert_near(contact.surface_velocity.x, 240, 1e-3);

    /* A jump pushes nothing. */
    assert_ok(NULL, skl_colliders_move(colliders, wall, pose_at(-1, 0, 0), true, NULL));
    skirl_vec3 ball = {0, 0.5F, 0};
    assert_false(skl_sweep(tick_colliders(colliders), zero, ball, ball, 0.1F, &contact));
    skl_colliders_destroy(colliders);
}

static void test_a_turning_paddle_has_the_speed_of_its_rim(void **state) {
    (void)state;
    const double degrees = 4;
    skl_colliders *colliders = new_colliders();
    uint64_t paddle =
        add_collider(colliders, SKIRL_PRIMITIVE_PLANE, pose_at(0, 0, 0), (skirl_vec3){6, 1, 1});
    move_collider(colliders, paddle, pose_turned((skl_point){0, 0, 0}, z_axis, degrees));
    skirl_vec3 ball = {2, 0.07F, 0};
    skl_contact contact;
    assert_true(skl_sweep(tick_colliders(colliders), zero, ball, ball, 0, &contact));
    double angle = degrees * SKL_PI / 180;
    assert_near(contact.share, atan2(0.07, 2) / angle, 2e-3);
    assert_near(contact.position.y / contact.position.x, tan(angle), 1e-4);
    assert_near(skl_length(contact.surface_velocity), 2 * angle / TICK_SECONDS, 0.01);
    skl_colliders_destroy(colliders);
}

#define CROWD 60

static float soonest_alone(skl_colliders *const *alone, skirl_vec3 from, skirl_vec3 to) {
    float soonest = 2;
    for (int i = 0; i < CROWD; i++) {
        skl_contact contact;
        if (skl_sweep(skl_colliders_table(alone[i]), zero, from, to, 0.1F, &contact)) {
            soonest = skl_min(soonest, contact.share);
        }
    }
    return soonest;
}

static void test_the_broad_phase_loses_nothing_as_colliders_move(void **state) {
    (void)state;
    uint64_t seed = 3;
    skl_colliders *crowd = new_colliders();
    skl_colliders *alone[CROWD];
    uint64_t ids[CROWD][2];
    for (int i = 0; i < CROWD; i++) {
        skirl_primitive shape = (skirl_primitive)(i % PRIMITIVE_COUNT);
        skirl_vec3 size = draw_vec3(&seed, 0.2F, i < 3 ? 30 : 4);
        alone[i] = new_colliders();
        ids[i][0] = add_collider(crowd, shape, pose_at(0, 0, 0), size);
        ids[i][1] = add_collider(alone[i], shape, pose_at(0, 0, 0), size);
    }
    int hits = 0;
    for (int round = 0; round < 6; round++) {
        for (int i = 0; i < CROWD; i++) {
            if (round == 0 || i % 12 == round) {
                skl_pose pose = draw_pose(&seed, 10);
                assert_ok(NULL, skl_colliders_move(crowd, ids[i][0], pose, true, NULL));
                assert_ok(NULL, skl_colliders_move(alone[i], ids[i][1], pose, true, NULL));
            }
            tick_colliders(alone[i]);
        }
        const skl_collider_table *table = tick_colliders(crowd);
        for (int i = 0; i < 1000; i++) {
            skirl_vec3 from = draw_vec3(&seed, -10, 10);
            skirl_vec3 to = skl_add(from, draw_vec3(&seed, -4, 4));
            skl_contact contact = {.share = 2};
            hits += skl_sweep(table, zero, from, to, 0.1F, &contact);
            assert_near(contact.share, soonest_alone(alone, from, to), 0);
        }
    }
    assert_in_range(hits, 500, 5000);
    for (int i = 0; i < CROWD; i++) {
        skl_colliders_destroy(alone[i]);
    }
    skl_colliders_destroy(crowd);
}

static void test_the_table_follows_changes_and_then_rests(void **state) {
    (void)state;
    const skirl_vec3 above = {5, 7, 0};
    skl_colliders *colliders = new_colliders();
    assert_int_equal(tick_colliders(colliders)->row_count, 1);
    uint64_t id =
        add_collider(colliders, SKIRL_PRIMITIVE_SPHERE, pose_at(0, 0, 0), (skirl_vec3){2, 2, 2});
    assert_false(skl_colliders_under(tick_colliders(colliders), above));

    move_collider(colliders, id, pose_at(5, 0, 0));
    const skl_collider_table *table = tick_colliders(colliders);
    assert_int_not_equal(
        skl_nodes_within(table->rows, (skl_box){(skirl_vec3){2, 0, 0}, (skirl_vec3){3, 1, 1}}).end,
        0);
    uint64_t version = tick_colliders(colliders)->version;
    move_collider(colliders, id, pose_at(5, 0, 0));
    assert_int_equal(tick_colliders(colliders)->version, version);
    assert_int_equal(
        skl_nodes_within(table->rows, (skl_box){(skirl_vec3){2, 0, 0}, (skirl_vec3){3, 1, 1}}).end,
        0);
    assert_true(skl_colliders_under(table, above));
    assert_true(skl_colliders_under(table, (skirl_vec3){5, 0, 0}));
    assert_false(skl_colliders_under(table, (skirl_vec3){5.9F, 7, 0.9F}));
    assert_false(skl_colliders_under(table, (skirl_vec3){5, -2, 0}));

    skl_colliders_shift_origin(colliders, (skl_point){5, 0, 0});
    assert_true(skl_colliders_under(tick_colliders(colliders), zero));
    assert_ok(NULL, skl_colliders_remove(colliders, id, NULL));
    assert_false(skl_colliders_under(tick_colliders(colliders), zero));
    assert_int_equal(skl_colliders_remove(colliders, id, NULL), SKIRL_ERROR_STALE_HANDLE);
    skl_colliders_destroy(colliders);
}

static void test_the_limit_is_reached_and_then_refused(void **state) {
    (void)state;
    const skirl_vec3 size = {0.5F, 0.5F, 0.5F};
    skl_colliders *colliders = new_colliders();
    for (int i = 0; i < SKIRL_MAX_COLLIDERS; i++) {
        add_collider(colliders, SKIRL_PRIMITIVE_BOX, pose_at(i % 256, 0, floor(i / 256.0)), size);
    }
    uint64_t id = 0;
    skirl_error error;
    assert_int_equal(skl_colliders_add(colliders, SKIRL_PRIMITIVE_BOX, pose_at(0, 0, 0), size,
                                       false, &id, &error),
                     SKIRL_ERROR_LIMIT);
    assert_contains(error.message, "65536");
    const skl_collider_table *table = tick_colliders(colliders);
    assert_true(skl_colliders_under(table, (skirl_vec3){255, 1, 255}));
    assert_false(skl_colliders_under(table, (skirl_vec3){254.5F, 1, 255}));
    skl_colliders_destroy(colliders);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_ball_rests_in_a_groove_near_and_far),
        cmocka_unit_test(test_a_fast_thin_wall_carries_a_ball_along_the_floor),
        cmocka_unit_test(test_a_turning_paddle_has_the_speed_of_its_rim),
        cmocka_unit_test(test_the_broad_phase_loses_nothing_as_colliders_move),
        cmocka_unit_test(test_the_table_follows_changes_and_then_rests),
        cmocka_unit_test(test_the_limit_is_reached_and_then_refused),
    };
    return TEST_RUN(tests);
}
