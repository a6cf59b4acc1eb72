/* The bodies' built-in scenes still do what their first lines say. */
#include "playing.h"

#include "skirl/skirl.h"

#include <stdlib.h>

static test_playing start(const char *name, const char *override) {
    test_playing run = {test_read(skirl_builtin_scene_text(name), override).scene,
                        test_world(SKIRL_BACKEND_CPU)};
    assert_ok(run.world, skirl_scene_start(run.scene, run.world));
    return run;
}

static void the_ball_breaks_the_wall_and_the_charge_fells_the_chimney(void **state) {
    (void)state;
    test_playing run = start("demolition", "Wall.fragment_count=30");
    test_advance(run, 1);
    assert_int_equal(test_stats(run.world).break_events, 0);
    assert_true(test_summary_at(run, "Ball", 2.2).centre[0] > 0);
    assert_int_equal(test_stats(run.world).break_events, 1);
    skirl_summary rubble = test_summary_at(run, "Chimney", 6.5);
    assert_true(rubble.max[1] < 3 && rubble.min[1] > -0.1);
    test_finish(run);
}

static void the_flag_streams_from_its_pole(void **state) {
    (void)state;
    test_playing run = start("flag", NULL);
    skirl_summary flag = test_summary_at(run, "Flag", 1);
    assert_near(flag.min[0], -1.15, 0.05);
    assert_true(flag.max[0] > 1.4 && flag.min[1] > 3 && flag.rms_speed > 0.3);
    test_finish(run);
}

static void the_jellies_pile_up_on_the_stand(void **state) {
    (void)state;
    test_playing run = start("jelly", NULL);
    skirl_summary base = test_summary_at(run, "Raspberry", 2);
    assert_near(base.min[1], 0.32, 0.05);
    assert_true(test_summary_at(run, "Blueberry", 2).centre[1] > base.max[1]);
    test_finish(run);
}

static void the_crowd_parts_round_the_fountain_and_the_rubble(void **state) {
    (void)state;
    test_playing run = start("crowd", NULL);
    skirl_summary rubble = test_summary_at(run, "Tower", 9);
    test_particles all = test_particles_at(run, "Reds", 9);
    uint32_t past[2] = {0};
    for (uint32_t i = 0; i < all.count; i++) {
        const double *at = all.at[i].position;
        past[at[2] > rubble.centre[2]] += at[0] > rubble.centre[0];
        assert_true(hypot(at[0] + 3, at[2]) > 3); /* Clear of the fountain. */
    }
    assert_true(rubble.max[1] < 3);
    assert_true(past[0] >= 10 && past[1] >= 10);
    free(all.at);
    test_finish(run);
}

static void the_sheet_drapes_over_the_floating_crate_and_sinks(void **state) {
    (void)state;
    test_playing run = start("drape", "Pool.particle_count=20000");
    skirl_summary sheet = test_summary_at(run, "Sheet", 5);
    skirl_summary crate = test_summary_at(run, "Crate", 5);
    assert_true(crate.max[1] > 0.2 && crate.min[1] > -0.4);
    assert_true(sheet.max[1] > 0.2 && sheet.min[1] < -0.3);
    test_finish(run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_flag_streams_from_its_pole),
        cmocka_unit_test(the_ball_breaks_the_wall_and_the_charge_fells_the_chimney),
        cmocka_unit_test(the_jellies_pile_up_on_the_stand),
        cmocka_unit_test(the_crowd_parts_round_the_fountain_and_the_rubble),
        cmocka_unit_test(the_sheet_drapes_over_the_floating_crate_and_sinks),
    };
    return test_run(__FILE__, tests, test_is_long() ? sizeof tests / sizeof tests[0] : 1);
}
