/* Hands that pull bodies. */
#include "base/alloc.h"
#include "bodies/rig.h"

static skirl_grab grab_at(skirl_world *world, skirl_vec3 position) {
    skirl_grab_desc desc = skirl_grab_defaults();
    desc.position = position;
    skirl_grab grab;
    assert_ok(world, skirl_grab_create(world, &desc, &grab));
    return grab;
}

static void drag(skirl_world *world, skirl_grab grab, skirl_vec3 to, uint32_t ticks) {
    assert_ok(world, skirl_grab_move(world, grab, to));
    test_ticks(world, 1);
    test_ticks(world, ticks - 1);
}

/* Smoothly, so that nothing is flung. */
static void carry(skirl_world *world, skirl_grab grab, skirl_vec3 from, skirl_vec3 to) {
    for (int tick = 1; tick <= 75; tick++) {
        float share = fminf((float)tick / 60, 1);
        drag(world, grab, skl_mix3(from, to, share * share * (3 - 2 * share)), 1);
    }
}

static float nearest(skirl_world *world, skirl_body body, skirl_vec3 point) {
    const rig_shot *shot = rig_look(world, body);
    float least = INFINITY;
    for (uint32_t i = 0; i < shot->count; i++) {
        least = fminf(least, rig_distance(shot->at[i], point));
    }
    return least;
}

static float extent(skirl_world *world, skirl_body body) {
    const rig_shot *shot = rig_look(world, body);
    return rig_distance(shot->low, shot->high);
}

/* Each is about 0.5 m across, and lies on the floor at the origin. */
static skirl_body add_body(skirl_world *world, skirl_body_kind kind) {
    skirl_cloth_desc cloth = rig_sheet(12, 0.5F);
    skirl_rope_desc rope = skirl_rope_defaults();
    skirl_soft_desc soft = skirl_soft_defaults();
    cloth.position.y = 0.02F;
    rope.start = (skirl_vec3){-0.25F, 0.02F, 0};
    rope.end = (skirl_vec3){0.25F, 0.02F, 0};
    rope.segments = 10;
    soft.resolution = 6;
    soft.position.y = 0.27F;
    soft.scale = (skirl_vec3){0.5F, 0.5F, 0.5F};
    return kind == SKIRL_BODY_CLOTH  ? rig_cloth(world, &cloth)
           : kind == SKIRL_BODY_ROPE ? rig_rope(world, &rope)
           : kind == SKIRL_BODY_SOFT ? rig_soft(world, &soft)
                                     : rig_rigid(world, SKIRL_PRIMITIVE_BOX, 0.5F, 0.25F, 20);
}

static const skirl_body_kind kinds[] = {SKIRL_BODY_CLOTH, SKIRL_BODY_ROPE, SKIRL_BODY_SOFT,
                                        SKIRL_BODY_RIGID};

static void a_grab_wakes_lifts_and_drops_each_kind(void **state) {
    for (size_t i = 0; i < SKL_COUNT(kinds); i++) {
        skirl_world *world = rig_world(state, 0);
        rig_floor(world);
        skirl_body body = add_body(world, kinds[i]);
        test_ticks(world, 90);
        const rig_shot *lying = rig_look(world, body);
        skirl_vec3 from = lying->at[0];
        skirl_vec3 to = {0.5F, 1.5F, 0};
        skirl_grab grab = grab_at(world, from);
        carry(world, grab, from, to);
        assert_true(nearest(world, body, to) < 0.03F);
        assert_true(rig_look(world, body)->low.y > 0.5F);
        assert_ok(world, skirl_grab_destroy(world, grab));
        float lowest = INFINITY;
        for (int look = 0; look < 10; look++) {
            test_ticks(world, 5);
            lowest = fminf(lowest, rig_look(world, body)->low.y);
        }
        assert_true(lowest < 0.2F);
        skirl_world_destroy(world);
    }
}

static void a_wild_hand_blows_nothing_up(void **state) {
    for (size_t i = 0; i < SKL_COUNT(kinds); i++) {
        skirl_world *world = rig_world(state, 0);
        skirl_body body = add_body(world, kinds[i]);
        float size = extent(world, body);
        skirl_grab grab = grab_at(world, rig_look(world, body)->at[0]);
        for (uint32_t jerk = 0; jerk < 8; jerk++) {
            float far = jerk % 2 ? 1.0e6F : -3.0F;
            drag(world, grab, (skirl_vec3){far, far / 2, 0}, 2 + 2 * jerk);
            assert_true(extent(world, body) < 1.75F * size);
            assert_true(rig_look(world, body)->fastest < 3 * skirl_grab_defaults().max_speed);
        }
        skirl_world_destroy(world);
    }
}

static void a_pinned_cloth_is_pulled_only_taut(void **state) {
    skirl_world *world = rig_world(state, 0);
    skirl_pin pins[32];
    skirl_cloth_desc desc = rig_sheet(test_backend(state) == SKIRL_BACKEND_CPU ? 32 : 12, 1);
    rig_hang(&desc, pins);
    skirl_body cloth = rig_cloth(world, &desc);
    skirl_grab grab = grab_at(world, (skirl_vec3){0, -1, 0});
    drag(world, grab, (skirl_vec3){0, 0, 50}, 60);
    const rig_shot *shot = rig_look(world, cloth);
    assert_near(shot->high.z, 1.05, 0.15);
    skirl_world_destroy(world);
}

static void a_hard_pull_tears_cloth(void **state) {
    skirl_world *world = rig_world(state, 0);
    skirl_pin pins[12];
    skirl_cloth_desc desc = rig_sheet(12, 1);
    rig_hang(&desc, pins);
    desc.tear_force = 8;
    rig_cloth(world, &desc);
    test_ticks(world, 10);
    assert_int_equal(test_stats(world).tears, 0);
    drag(world, grab_at(world, (skirl_vec3){0, -1, 0}), (skirl_vec3){0, -3, 0}, 20);
    assert_true(test_stats(world).tears > 0);
    skirl_world_destroy(world);
}

static void a_grab_takes_only_what_it_may(void **state) {
    skirl_world *world = rig_world(state, 0);
    assert_ok(world, skirl_world_set_gravity(world, (skirl_vec3){0, 0, 0}));
    skirl_grab early = grab_at(world, (skirl_vec3){0, 0, 0});
    test_ticks(world, 1);
    skirl_body near = rig_rigid(world, SKIRL_PRIMITIVE_SPHERE, 0.1F, 0, 1);
    skirl_body far = rig_rigid(world, SKIRL_PRIMITIVE_SPHERE, 0.1F, 0.2F, 1);
    skirl_grab out_of_reach = grab_at(world, (skirl_vec3){0.4F, 0, 0});
    skirl_grab_desc desc = skirl_grab_defaults();
    desc.body = far;
    skirl_grab choosy;
    assert_ok(world, skirl_grab_create(world, &desc, &choosy));
    assert_ok(world, skirl_grab_move(world, early, (skirl_vec3){0, 0, 1}));
    assert_ok(world, skirl_grab_move(world, out_of_reach, (skirl_vec3){0, 0, 1}));
    drag(world, choosy, (skirl_vec3){0, 1, 0}, 30);
    assert_near(skl_length(rig_look(world, near)->centre), 0, 1.0e-6);
    assert_near(rig_look(world, far)->centre.y, 1.2, 0.02);

    /* The next body takes the slot of the one that it held. */
    assert_ok(world, skirl_body_destroy(world, far));
    skirl_body heir = rig_rigid(world, SKIRL_PRIMITIVE_SPHERE, 0.1F, 0.5F, 1);
    test_ticks(world, 10);
    assert_near(rig_look(world, heir)->centre.y, 0.5, 1.0e-6);
    skirl_world_destroy(world);
}

static void a_grab_lifts_a_handful_of_grains(void **state) {
    skirl_world *world = rig_world(state, 0);
    rig_floor(world);
    skirl_grains_desc desc = skirl_grains_defaults();
    desc.type = SKIRL_GRAINS_SAND;
    desc.particle_count = 64;
    desc.scale = (skirl_vec3){0.16F, 0.16F, 0.16F};
    desc.position.y = 0.09F;
    skirl_body sand;
    assert_ok(world, skirl_grains_create(world, &desc, &sand));
    skirl_vec3 top = {0, 0.17F, 0};
    carry(world, grab_at(world, top), top, (skirl_vec3){0, 1, 0});
    assert_true(nearest(world, sand, (skirl_vec3){0, 1, 0}) < 0.04F);
    assert_true(rig_look(world, sand)->centre.y < 0.4F);
    skirl_world_destroy(world);
}

static uint64_t hash_of_tug(void **state, float shift) {
    skirl_world *world = rig_world(state, 0);
    skirl_body cloth = add_body(world, SKIRL_BODY_CLOTH);
    skirl_grab grabs[] = {grab_at(world, (skirl_vec3){0, 0, 0}),
                          grab_at(world, (skirl_vec3){0.02F, 0, 0})};
    drag(world, grabs[0], (skirl_vec3){0, 0.25F, 0}, 5);
    assert_ok(world, skirl_world_shift_origin(world, (skirl_vec3){shift, 0, 0}));
    drag(world, grabs[1], (skirl_vec3){-shift, 0.25F, 0}, 15);
    assert_true(nearest(world, cloth, (skirl_vec3){-shift, 0.25F, 0}) < 0.06F);
    assert_ok(world, skirl_world_shift_origin(world, (skirl_vec3){-shift, 0, 0}));
    uint64_t hash = test_hash(world);
    skirl_world_destroy(world);
    return hash;
}

static void two_hands_on_one_place_repeat_across_a_shift_of_origin(void **state) {
    assert_int_equal(hash_of_tug(state, 0), hash_of_tug(state, 64));
}

static void bad_grabs_are_refused(void **state) {
    skirl_world *world = rig_world(state, 0);
    skirl_grab grab;
    skirl_grab_desc desc = skirl_grab_defaults();
    desc.radius = NAN;
    assert_refused(world, skirl_grab_create(world, &desc, &grab), SKIRL_ERROR_INVALID, "radius");
    desc = skirl_grab_defaults();
    assert_refused(world, skirl_grab_create(world, &desc, NULL), SKIRL_ERROR_INVALID, "NULL");
    desc.body.id = 7;
    assert_refused(world, skirl_grab_create(world, &desc, &grab), SKIRL_ERROR_STALE_HANDLE, "body");
    for (uint32_t i = 0; i < SKIRL_MAX_GRABS; i++) {
        grab = grab_at(world, desc.position);
    }
    desc.body.id = 0;
    assert_refused(world, skirl_grab_create(world, &desc, &grab), SKIRL_ERROR_LIMIT, "16 grabs");
    assert_refused(world, skirl_grab_move(world, grab, (skirl_vec3){INFINITY, 0, 0}),
                   SKIRL_ERROR_INVALID, "position");
    assert_ok(world, skirl_grab_destroy(world, grab));
    assert_refused(world, skirl_grab_destroy(world, grab), SKIRL_ERROR_STALE_HANDLE, "grab");
    skirl_world_destroy(world);
}

static void a_grab_survives_each_failed_allocation(void **state) {
    skirl_result result = SKIRL_ERROR_OUT_OF_MEMORY;
    for (long failing = 1; result != SKIRL_OK; failing++) {
        test_ledger ledger = {0};
        skirl_world_desc desc = test_world_desc(test_backend(state));
        desc.allocator = test_counting_allocator(&ledger);
        skirl_world *world = test_world_from(&desc);
        skirl_grab grab;
        skirl_grab_desc hand = skirl_grab_defaults();
        ledger.failing = ledger.allocations + failing;
        result = skirl_grab_create(world, &hand, &grab);
        assert_int_equal(result, ledger.allocations < ledger.failing ? SKIRL_OK
                                                                     : SKIRL_ERROR_OUT_OF_MEMORY);
        ledger.failing = 0;
        test_ticks(world, 1);
        skirl_world_destroy(world);
        assert_int_equal(ledger.blocks, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_CPU(a_grab_wakes_lifts_and_drops_each_kind),
        TEST_ON_CPU(a_wild_hand_blows_nothing_up),
        TEST_SLOW_ON_GPU(a_pinned_cloth_is_pulled_only_taut),
        TEST_SLOW_ON_GPU(a_hard_pull_tears_cloth),
        TEST_ON_BOTH(a_grab_takes_only_what_it_may),
        TEST_SLOW_ON_GPU(a_grab_lifts_a_handful_of_grains),
        TEST_ON_BOTH(two_hands_on_one_place_repeat_across_a_shift_of_origin),
        TEST_ON_CPU(a_grab_survives_each_failed_allocation),
        TEST_ON_CPU(bad_grabs_are_refused),
    };
    return TEST_RUN(tests);
}
