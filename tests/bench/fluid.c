/* The benchmark's cases of fluid: what they report that does not depend on the machine's speed. */
#include "cli/shell.h"

static void the_dam_break_keeps_its_substep_and_its_memory(void **state) {
    (void)state;
    double milliseconds = 0;
    double substep = 0;
    double per_time = 0;
    double bytes = 0;
    json_t *table = shell_json("skirl bench dam-1m fluid-memory --json");
    assert_int_equal(json_unpack(table, "{s[{sf s{sf sf}} {sf}!]}", "cases", "value", &milliseconds,
                                 "details", "dt", &substep, "ms_per_time", &per_time, "value",
                                 &bytes),
                     0);
    assert_true(substep >= 0.15);
    assert_near(per_time * substep / milliseconds, 1, 1.0e-6);
    assert_in_range(bytes, 32, 128);
}

static void the_ocean_tells_a_user_whether_their_machine_will_do(void **state) {
    (void)state;
    const shell_result *ran =
        shell(0, "skirl bench ocean-100k ocean-300k shared --size 160x90 --pictures shots");
    assert_contains(ran->out, "Can this machine run 100k fluid particles at 60 fps? ");
    assert_contains(ran->out, "Can this machine run 300k fluid particles at 30 fps? ");
    assert_contains(ran->out, "Filling the shared buffer");
    assert_string_equal(shell(0, "LC_ALL=C ls shots")->out, "ocean-100k.png\nocean-300k.png\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SHELL_TEST(the_dam_break_keeps_its_substep_and_its_memory),
        SHELL_TEST(the_ocean_tells_a_user_whether_their_machine_will_do),
    };
    /* The last compiles all the shaders that draw water. */
    size_t count = sizeof tests / sizeof tests[0];
    return test_run(__FILE__, tests, test_is_long() ? count : count - 1);
}
