/* Which events set off which effects, and what those then give. */
#include "planting.h"

#include <stdlib.h>

#define BURST 5
#define BURSTS_IN_A_TICK 64

static const skirl_vec3 origin = {0, 0, 0};

static skirl_effect define_burst(skirl_world *world) {
    skirl_particles_desc desc = test_burst(BURST);
    return test_define(world, &desc);
}

static void cause(skirl_world *world, plot owner, skl_notice notice) {
    plant(world, owner, &notice, 1);
    test_ticks(world, 1);
}

static void only_events_that_suit_give_a_burst(void **state) {
    skirl_world *world = test_world(test_backend(state));
    plot one = add_plot(world, origin, 4, 0);
    plot other = add_plot(world, origin, 2, 0);
    enum { ANY, HARD, OTHERS, TWICE, TEARS, EFFECTS };
    skirl_reaction_desc descs[EFFECTS];
    for (int i = 0; i < EFFECTS; i++) {
        descs[i] = reaction_to(i == TEARS ? SKIRL_EVENT_TEAR : SKIRL_EVENT_BODY_IMPACT,
                               define_burst(world));
        descs[i].least_impulse = i == HARD ? 3 : 0;
        descs[i].body = i == OTHERS || i == TWICE ? other.body : (skirl_body){0};
        add_reaction(world, descs[i]);
    }
    descs[TWICE].body = one.body;
    add_reaction(world, descs[TWICE]);

    skl_notice ones[] = {
        notice_of(one, SKIRL_EVENT_BODY_IMPACT, 1), notice_of(one, SKIRL_EVENT_BODY_IMPACT, 2),
        notice_of(one, SKIRL_EVENT_BODY_IMPACT, 3), notice_of(one, SKIRL_EVENT_SLIDE, 9)};
    ones[0].met = other.slot;
    plant(world, one, ones, 4);
    cause(world, other, notice_of(other, SKIRL_EVENT_BODY_IMPACT, 4));
    test_ticks(world, 3);
    const uint32_t bursts[EFFECTS] = {[ANY] = 4, [HARD] = 2, [OTHERS] = 2, [TWICE] = 4};
    for (int i = 0; i < EFFECTS; i++) {
        assert_int_equal(summary_of(world, descs[i].effect).count, BURST * bursts[i]);
    }
    skirl_world_destroy(world);
}

static void a_burst_leaves_along_the_normal_in_the_same_tick(void **state) {
    skirl_world *world = test_world(test_backend(state));
    skirl_particles_desc jet = test_burst(1);
    jet.velocity.speed = (skirl_range){2, 2};
    jet.velocity.inherit = 0.5F;
    skirl_reaction_desc desc = reaction_to(SKIRL_EVENT_BODY_IMPACT, test_define(world, &jet));
    desc.scale = 3;
    add_reaction(world, desc);
    plot owner = add_plot(world, (skirl_vec3){4096, 0, 0}, 3, 0);
    assert_ok(world, skirl_world_shift_origin(world, (skirl_vec3){4000, 0, 0}));
    const skirl_vec3 normals[] = {{0.6F, 0, -0.8F}, {0, -1, 0}, {0, 1, 0}};
    skl_notice notices[3];
    for (int i = 0; i < 3; i++) {
        notices[i] = notice_of(owner, SKIRL_EVENT_BODY_IMPACT, 1);
        notices[i].position = (skirl_vec3){1, 2, (float)i};
        notices[i].velocity = (skirl_vec3){0, 0, 10};
        notices[i].normal = normals[i];
    }
    plant(world, owner, notices, 3);
    test_ticks(world, 1);
    test_particles born = test_capture(world, desc.effect);
    assert_int_equal(born.count, 3);
    for (int i = 0; i < 3; i++) {
        assert_near(born.at[i].position[0], 97, 1.0e-4);
        assert_near(born.at[i].position[2], i, 1.0e-4);
        assert_vec3(born.at[i].velocity, 6 * normals[i].x, 6 * normals[i].y, 6 * normals[i].z + 5,
                    1.0e-4);
    }
    free(born.at);
    skirl_world_destroy(world);
}

static void every_part_answers_and_the_tier_thins_it(void **state) {
    skirl_world *world = test_world(test_backend(state));
    skirl_particles_desc steady = test_burst(0);
    steady.name = "steady";
    steady.emission.rate = 400;
    skirl_particles_desc once = test_burst(BURST);
    once.name = "once";
    skirl_effect parts[] = {test_define(world, &steady), test_define(world, &once)};
    skirl_effect_desc group = skirl_effect_defaults();
    group.parts[0].system = steady.name;
    group.parts[1].system = once.name;
    skirl_effect both;
    assert_ok(world, skirl_effect_create(world, &group, &both));
    add_reaction(world, reaction_to(SKIRL_EVENT_TEAR, both));
    plot owner = add_plot(world, origin, 1, 0);
    test_ticks(world, 5);
    assert_int_equal(test_stats(world).spawned, 0);

    cause(world, owner, notice_of(owner, SKIRL_EVENT_TEAR, 0));
    assert_int_equal(summary_of(world, parts[0]).count, 100);
    assert_int_equal(summary_of(world, parts[1]).count, BURST);
    assert_ok(world, skirl_world_set_tier(world, SKIRL_TIER_LOW));
    cause(world, owner, notice_of(owner, SKIRL_EVENT_TEAR, 0));
    assert_int_equal(summary_of(world, parts[0]).count, 120);
    assert_int_equal(summary_of(world, parts[1]).count, BURST + 1);
    skirl_world_destroy(world);
}

static void too_many_are_thinned_evenly_and_counted(void **state) {
    enum { EVENTS = 10 * BURSTS_IN_A_TICK };
    skirl_world *world = test_world(test_backend(state));
    skirl_effect effect = define_burst(world);
    add_reaction(world, reaction_to(SKIRL_EVENT_SLIDE, effect));
    plot owner = add_plot(world, origin, EVENTS, 0);
    static skl_notice notices[EVENTS];
    for (uint32_t i = 0; i < EVENTS; i++) {
        notices[i] = notice_of(owner, SKIRL_EVENT_SLIDE, 1);
        notices[i].position.x = (float)i;
    }
    plant(world, owner, notices, EVENTS);
    test_ticks(world, 1);
    skirl_stats stats = test_stats(world);
    assert_int_equal(stats.particles, BURSTS_IN_A_TICK * BURST);
    assert_int_equal(stats.spawned, EVENTS * BURST);
    assert_int_equal(stats.dropped, stats.spawned - stats.particles);
    assert_near(summary_of(world, effect).centre[0], (EVENTS - 10) / 2.0, 1.0e-3);
    assert_int_equal(take_events(world)->count, EVENTS);
    skirl_world_destroy(world);
}

static void like_events_in_one_tick_give_unlike_bursts(void **state) {
    skirl_world *world = test_world(test_backend(state));
    skirl_effect effect = define_burst(world);
    add_reaction(world, reaction_to(SKIRL_EVENT_BODY_IMPACT, effect));
    plot owner = add_plot(world, origin, 2, 0);
    skl_notice notices[] = {notice_of(owner, SKIRL_EVENT_BODY_IMPACT, 1),
                            notice_of(owner, SKIRL_EVENT_BODY_IMPACT, 1)};
    notices[1].piece = 1;
    for (int tick = 0; tick < 2; tick++) {
        plant(world, owner, notices, 2);
        test_ticks(world, 1);
    }
    test_particles born = test_capture(world, effect);
    assert_int_equal(born.count, 4 * BURST);
    for (uint32_t i = 0; i < born.count; i++) {
        for (uint32_t earlier = 0; earlier < i; earlier++) {
            assert_int_not_equal(born.at[i].id, born.at[earlier].id);
        }
    }
    free(born.at);
    skirl_world_destroy(world);
}

static void a_reaction_goes_with_its_body_or_its_effect(void **state) {
    skirl_world *world = test_world(test_backend(state));
    plot owner = add_plot(world, origin, 1, 0);
    skirl_effect effect = define_burst(world);
    skirl_reaction_desc desc = reaction_to(SKIRL_EVENT_TEAR, effect);
    skirl_reaction ended = add_reaction(world, desc);
    cause(world, owner, notice_of(owner, SKIRL_EVENT_TEAR, 0));
    assert_ok(world, skirl_reaction_destroy(world, ended));
    cause(world, owner, notice_of(owner, SKIRL_EVENT_TEAR, 0));
    assert_int_equal(summary_of(world, effect).count, BURST);

    desc.body = owner.body;
    skirl_reaction orphan = add_reaction(world, desc);
    assert_ok(world, skirl_body_destroy(world, owner.body));
    plot heir = add_plot(world, origin, 1, 0);
    assert_int_equal(heir.slot, owner.slot);
    cause(world, heir, notice_of(heir, SKIRL_EVENT_TEAR, 0));
    assert_int_equal(summary_of(world, effect).count, BURST);

    skirl_reaction idle = add_reaction(world, reaction_to(SKIRL_EVENT_TEAR, effect));
    assert_ok(world, skirl_effect_destroy(world, effect));
    cause(world, heir, notice_of(heir, SKIRL_EVENT_TEAR, 0));
    const skirl_reaction gone[] = {ended, orphan, idle, {0}};
    for (int i = 0; i < 4; i++) {
        assert_refused(world, skirl_reaction_destroy(world, gone[i]), SKIRL_ERROR_STALE_HANDLE,
                       "the reaction is gone");
    }
    assert_int_equal(test_stats(world).instances, 0);
    assert_int_equal(count_events(take_events(world), SKIRL_EVENT_FINISHED), 0);
    skirl_world_destroy(world);
}

static void reacting_allocates_nothing(void **state) {
    test_ledger ledger = {0};
    skirl_world_desc desc = test_world_desc(test_backend(state));
    desc.allocator = test_counting_allocator(&ledger);
    skirl_world *world = test_world_from(&desc);
    plot owner = add_plot(world, origin, 1, 0);
    add_reaction(world, reaction_to(SKIRL_EVENT_TEAR, define_burst(world)));
    long allocations = ledger.allocations;
    for (int tick = 0; tick < 10; tick++) {
        cause(world, owner, notice_of(owner, SKIRL_EVENT_TEAR, 0));
    }
    assert_int_equal(test_stats(world).particles, 10 * BURST);
    assert_int_equal(ledger.allocations, allocations);
    skirl_world_destroy(world);
    assert_int_equal(ledger.blocks, 0);
}

static void bad_reactions_are_refused_by_name(void **state) {
    skirl_world *world = test_world(test_backend(state));
    skirl_effect effect = define_burst(world);
    skirl_effect stale = define_burst(world);
    skirl_effect rain;
    assert_ok(world, skirl_effect_destroy(world, stale));
    assert_ok(world, skirl_effect_find(world, "rain", &rain));
    const size_t size = sizeof(skirl_reaction_desc);
    const struct {
        skirl_reaction_desc desc;
        skirl_result result;
        const char *words;
    } cases[] = {
        {{size, SKIRL_EVENT_DEATH, {0}, effect, 0, 1}, SKIRL_ERROR_INVALID, "event is 1"},
        {{size, SKIRL_EVENT_TEAR, {0}, effect, -1, 1}, SKIRL_ERROR_INVALID, "least_impulse is -1"},
        {{size, SKIRL_EVENT_TEAR, {0}, effect, NAN, 1}, SKIRL_ERROR_INVALID, "least_impulse"},
        {{size, SKIRL_EVENT_TEAR, {0}, effect, 0, 0}, SKIRL_ERROR_INVALID, "scale is 0"},
        {{size, SKIRL_EVENT_TEAR, {0}, {0}, 0, 1}, SKIRL_ERROR_INVALID, "effect is none"},
        {{size, SKIRL_EVENT_TEAR, {0}, rain, 0, 1}, SKIRL_ERROR_INVALID, "ambient layer"},
        {{size, SKIRL_EVENT_TEAR, {0}, stale, 0, 1}, SKIRL_ERROR_STALE_HANDLE, "effect"},
        {{size, SKIRL_EVENT_TEAR, {effect.id}, effect, 0, 1}, SKIRL_ERROR_STALE_HANDLE, "body"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_refused(world, skirl_reaction_create(world, &cases[i].desc, NULL), cases[i].result,
                       cases[i].words);
    }
    assert_int_equal(skirl_reaction_create(NULL, &cases[0].desc, NULL), SKIRL_ERROR_INVALID);
    assert_int_equal(skirl_reaction_create(world, NULL, NULL), SKIRL_ERROR_INVALID);
    assert_int_equal(test_stats(world).instances, 0);
    skirl_world_destroy(world);
}

static void check_limits(skirl_world *world) {
    skirl_reaction_desc desc = reaction_to(SKIRL_EVENT_TEAR, define_burst(world));
    for (int i = 1; i <= SKIRL_MAX_REACTING_EFFECTS; i++) {
        desc.scale = (float)i;
        add_reaction(world, desc);
    }
    desc.scale = 0.5F;
    assert_refused(world, skirl_reaction_create(world, &desc, NULL), SKIRL_ERROR_LIMIT,
                   "at most 64 pairs of effect and scale");
    desc.scale = 1;
    for (int i = SKIRL_MAX_REACTING_EFFECTS; i < SKIRL_MAX_REACTIONS; i++) {
        add_reaction(world, desc);
    }
    assert_refused(world, skirl_reaction_create(world, &desc, NULL), SKIRL_ERROR_LIMIT,
                   "at most 16384 reactions");
    plot owner = add_plot(world, origin, 1, 0);
    cause(world, owner, notice_of(owner, SKIRL_EVENT_TEAR, 0));
    assert_int_equal(test_stats(world).particles, SKIRL_MAX_REACTING_EFFECTS * BURST);
    skirl_world_destroy(world);
}

static void all_work_at_the_limits(void **state) {
    check_limits(test_backend(state) == SKIRL_BACKEND_GPU ? world_with_own_device(3)
                                                          : test_world(SKIRL_BACKEND_CPU));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_BOTH(only_events_that_suit_give_a_burst),
        TEST_ON_BOTH(a_burst_leaves_along_the_normal_in_the_same_tick),
        TEST_ON_BOTH(every_part_answers_and_the_tier_thins_it),
        TEST_ON_BOTH(too_many_are_thinned_evenly_and_counted),
        TEST_ON_BOTH(like_events_in_one_tick_give_unlike_bursts),
        TEST_ON_BOTH(a_reaction_goes_with_its_body_or_its_effect),
        TEST_ON_BOTH(reacting_allocates_nothing),
        TEST_ON_CPU(bad_reactions_are_refused_by_name),
        TEST_ON_BOTH(all_work_at_the_limits),
    };
    return TEST_RUN(tests);
}
