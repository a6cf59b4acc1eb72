/* A long random run of calls. The CPU knows its counts exactly and the GPU only bounds them, so the
 * two agree only if every bound, move of memory and reused slot is right. */
#include "support/particles.h"

#include "base/handles.h"
#include "base/random.h"

#include <stdlib.h>

#define KINDS 6
#define INSTANCES 24

typedef struct game {
    skirl_world *world;
    skirl_effect effects[KINDS];
    skirl_instance instances[INSTANCES];
    uint32_t seed, draws;
} game;

static uint32_t roll(game *run, uint32_t sides) {
    return skl_hash_pair(run->seed, run->draws++) % sides;
}

static skirl_vec3 somewhere(game *run) {
    float x = (float)roll(run, 300);
    return (skirl_vec3){x, (float)roll(run, 3), 0};
}

static void redefine(game *run) {
    static const char *const names[KINDS] = {"a", "b", "c", "d", "e", "f"};
    uint32_t kind = roll(run, KINDS);
    (void)skirl_effect_destroy(run->world, run->effects[kind]);
    skirl_particles_desc desc = test_burst(roll(run, 400));
    desc.name = names[kind];
    desc.max_particles = roll(run, 4) ? 1 + roll(run, 6000) : 0;
    desc.overflow = (skirl_overflow)roll(run, 2);
    desc.budget = roll(run, 3) ? SKIRL_BUDGET_RATE : SKIRL_BUDGET_BURST;
    desc.local_space = roll(run, 4) == 0;
    desc.emission.rate = (float)(roll(run, 2) * 960);
    desc.emission.rate_over_distance = (float)roll(run, 2);
    desc.emission.duration = (float)roll(run, 3) / 4;
    desc.lifetime.min = desc.lifetime.max = (float)(1 + roll(run, 16)) / 32;
    if (kind > 0 && roll(run, 2)) {
        desc.sub_emitters[0] = (skirl_sub_emitter){names[roll(run, kind)], .count = 2};
        desc.sub_emitters[0].trigger = (skirl_trigger)roll(run, 2);
        desc.sub_emitters[0].inherit_color = roll(run, 2);
    } else if (roll(run, 5) == 0) {
        desc.ambient.enabled = true;
        desc.budget = SKIRL_BUDGET_FOG;
        desc.max_particles = 0;
    }
    run->effects[kind] = test_define(run->world, &desc);
}

/* Many of these calls are refused, for stale handles or missing names, and alike in both worlds. */
static void act(game *run) {
    skirl_world *world = run->world;
    skirl_instance *instance = &run->instances[roll(run, INSTANCES)];
    skirl_play_desc play = skirl_play_defaults();
    play.position = somewhere(run);
    skirl_puff puff = {play.position, {0, 1, 0}, (float)roll(run, 3), (float)roll(run, 2)};
    switch (roll(run, 16)) {
    case 0:
        redefine(run);
        break;
    case 1:
        (void)skirl_instance_stop(world, *instance);
        break;
    case 2:
        (void)skirl_instance_destroy(world, *instance);
        break;
    case 3:
        (void)skirl_instance_emit(world, *instance, &puff, 1);
        break;
    case 4:
        (void)skirl_instance_move(world, *instance, play.position, TEST_NO_TURN);
        break;
    case 5:
        assert_ok(world, skirl_world_set_tier(world, (skirl_tier)(1 + roll(run, 4))));
        break;
    case 6:
    case 7:
    case 8:
    case 9:
        (void)skirl_instance_destroy(world, *instance);
        (void)skirl_effect_play(world, run->effects[roll(run, KINDS)], &play, instance);
        break;
    default:
        test_ticks(world, roll(run, 4));
    }
}

static void compare(game *runs) {
    test_particles all[2];
    for (size_t i = 0; i < 2; i++) {
        all[i] = test_capture(runs[i].world, (skirl_effect){0});
    }
    assert_int_equal(all[1].count, all[0].count);
    for (uint32_t i = 0; i < all[0].count; i++) {
        assert_int_equal(all[1].at[i].id, all[0].at[i].id);
        assert_int_equal(skl_handle_slot(all[1].at[i].instance.id),
                         skl_handle_slot(all[0].at[i].instance.id));
        assert_near(all[1].at[i].position[0], all[0].at[i].position[0], 1e-3);
        assert_near(all[1].at[i].size, all[0].at[i].size, 1e-6);
    }
    free(all[0].at);
    free(all[1].at);
    for (size_t i = 0; i < INSTANCES; i++) {
        skirl_summary summaries[2] = {{.size = sizeof summaries[0]}, {.size = sizeof summaries[0]}};
        for (size_t j = 0; j < 2; j++) {
            skirl_selection selection = {.instance = runs[j].instances[i]};
            assert_ok(NULL, skirl_capture_summary(runs[j].world, selection, &summaries[j]));
        }
        assert_true(!runs[0].instances[i].id || summaries[1].dropped == summaries[0].dropped);
    }
}

static void both_back_ends_keep_the_same_particles(void **state) {
    for (uint32_t seed = 0; seed < (test_is_long() ? 12U : 1U); seed++) {
        game runs[2] = {{test_world(SKIRL_BACKEND_CPU), .seed = seed},
                        {test_world(test_backend(state)), .seed = seed}};
        for (int call = 1; call <= 600; call++) {
            act(&runs[0]);
            act(&runs[1]);
            if (call % 25 == 0) {
                compare(runs);
            }
        }
        skirl_stats stats[2] = {test_stats(runs[0].world), test_stats(runs[1].world)};
        assert_true(stats[0].deaths > 1000);
        assert_int_equal(stats[1].spawned, stats[0].spawned);
        assert_int_equal(stats[1].deaths, stats[0].deaths);
        assert_int_equal(stats[1].dropped, stats[0].dropped);
        assert_int_equal(stats[1].lost, stats[0].lost);
        skirl_world_destroy(runs[0].world);
        skirl_world_destroy(runs[1].world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST_ON_BOTH(both_back_ends_keep_the_same_particles)};
    return TEST_RUN(tests);
}
