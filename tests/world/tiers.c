/* The automatic tier, its governor, and budgets of the host's own. */
#include "support/particles.h"

static skirl_world *governed_world(void) {
    skirl_world_desc desc = test_world_desc(SKIRL_BACKEND_CPU);
    desc.tier = SKIRL_TIER_AUTO;
    return test_world_from(&desc);
}

/* A machine on which a frame takes so many milliseconds at low, medium and high. */
static skirl_stats play_for(skirl_world *world, int seconds, float low, float medium, float high) {
    const float costs[] = {0, low, medium, high};
    for (int frame = 0; frame < 60 * seconds; frame++) {
        float jitter = frame % 2 ? 0.95F : 1.05F;
        float cost = costs[test_stats(world).tier] * jitter / 1000;
        assert_ok(world, skirl_world_report_frame_time(world, cost));
    }
    return test_stats(world);
}

static void the_governor_goes_down_and_comes_back_up(void **state) {
    (void)state;
    skirl_world *world = governed_world();
    assert_int_equal(test_stats(world).tier, SKIRL_TIER_HIGH);
    skirl_stats stats = play_for(world, 3, 14, 22, 30);
    assert_int_equal(stats.tier, SKIRL_TIER_LOW);
    assert_contains(stats.tier_reason, "longer than the target");
    skirl_event event = {.size = sizeof event};
    assert_true(skirl_world_next_event(world, &event));
    assert_int_equal(event.type, SKIRL_EVENT_TIER_CHANGED);
    assert_int_equal(event.tier, SKIRL_TIER_MEDIUM);

    stats = play_for(world, 60, 4, 5, 6);
    assert_int_equal(stats.tier, SKIRL_TIER_HIGH);
    assert_int_equal(stats.tier_changes, 4);
    assert_int_equal(stats.backend, SKIRL_BACKEND_CPU);
    skirl_world_destroy(world);
}

static void the_governor_does_not_oscillate_at_a_cliff(void **state) {
    (void)state;
    skirl_world *world = governed_world();
    skirl_stats stats = play_for(world, 3600, 6, 8, 24);
    assert_int_equal(stats.tier, SKIRL_TIER_MEDIUM);
    assert_true(stats.tier_changes <= 3);
    assert_int_equal(play_for(world, 20, 3, 4, 12).tier, SKIRL_TIER_HIGH);
    skirl_world_destroy(world);
}

static void hitches_and_a_named_tier_are_left_alone(void **state) {
    (void)state;
    skirl_world *world = governed_world();
    for (int hitch = 0; hitch < 20; hitch++) {
        assert_ok(world, skirl_world_report_frame_time(world, 2));
        assert_int_equal(play_for(world, 1, 15, 15, 15).tier_changes, 0);
    }
    assert_ok(world, skirl_world_set_tier(world, SKIRL_TIER_HIGH));
    assert_int_equal(play_for(world, 5, 50, 50, 50).tier, SKIRL_TIER_HIGH);
    skirl_world_destroy(world);
}

static void a_change_of_tier_fades_layers_and_keeps_the_living(void **state) {
    skirl_world *world = test_world(test_backend(state));
    skirl_effect fog;
    assert_ok(world, skirl_effect_find(world, "fog", &fog));
    skirl_selection layer = {.instance = test_play(world, fog, (skirl_vec3){0, 0, 0})};
    skirl_particles_desc desc = test_burst(100);
    skirl_selection burst = {.instance = test_start(world, &desc, (skirl_vec3){0, 0, 0})};
    test_ticks(world, 1);

    assert_ok(world, skirl_world_set_tier(world, SKIRL_TIER_HIGH));
    test_ticks(world, 10);
    assert_int_equal(test_summary(world, layer).count, 4000);
    test_ticks(world, 25);
    assert_int_equal(test_summary(world, layer).count, 2500);
    assert_int_equal(test_summary(world, burst).count, 100);

    skirl_budgets budgets = {.size = sizeof budgets};
    assert_ok(world, skirl_world_get_budgets(world, SKIRL_TIER_HIGH, &budgets));
    budgets.fog = 6000;
    assert_ok(world, skirl_world_set_budgets(world, SKIRL_TIER_HIGH, &budgets));
    test_ticks(world, 40);
    assert_int_equal(test_summary(world, layer).count, 6000);
    assert_int_equal(test_stats(world).dropped, 0);

    assert_ok(world, skirl_instance_stop(world, layer.instance));
    test_ticks(world, 80);
    assert_false(skirl_instance_is_alive(world, layer.instance));
    assert_int_equal(test_stats(world).particles, 100);
    skirl_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_governor_goes_down_and_comes_back_up),
        cmocka_unit_test(the_governor_does_not_oscillate_at_a_cliff),
        cmocka_unit_test(hitches_and_a_named_tier_are_left_alone),
        TEST_ON_BOTH(a_change_of_tier_fades_layers_and_keeps_the_living),
    };
    return TEST_RUN(tests);
}
