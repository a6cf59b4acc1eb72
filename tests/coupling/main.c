#include "coupling/tests.h"

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_BOTH(momentum_is_kept),
        TEST_ON_BOTH(runs_give_the_same_bits),
        TEST_SLOW_ON_GPU(sheets_and_ropes_float_or_sink_by_their_density),
        TEST_SLOW_ON_GPU(a_hull_floats_at_the_draught_of_archimedes),
        TEST_SLOW_ON_GPU(the_light_float_and_the_heavy_sink),
        TEST_SLOW_ON_GPU(a_sinking_weight_sends_a_solitary_wave),
        TEST_SLOW_ON_GPU(a_falling_sheet_gives_no_more_energy_than_it_has),
        TEST_SLOW_ON_GPU(a_bowl_holds_its_water),
        TEST_SLOW_ON_GPU(a_sheet_dries_once_its_pool_is_gone),
        TEST_SLOW_ON_GPU(a_body_made_under_water_rises_gently),
        TEST_SLOW_ON_GPU(a_flood_wakes_what_sleeps),
        TEST_ON_LONG_CPU(crates_and_jellies_float_at_the_draught_of_archimedes),
        TEST_ON_LONG_GPU(bodies_go_on_after_a_lost_device_as_on_the_cpu),
    };
    return TEST_RUN(tests);
}
