/* The benchmark's cases of draw lists and snapshots: that they do all the work that they name. */
#include "cli/shell.h"

static void all_the_puffs_are_handed_over(void **state) {
    (void)state;
    double sprites = 0;
    int particles[2] = {0};
    int is_met = 0;
    json_t *table = shell_json("skirl bench trails snapshot --json");
    assert_int_equal(json_unpack(table, "{s[{si sb s{sf}} {si sb}!]}", "cases", "particles",
                                 &particles[0], "met", &is_met, "details", "sprites", &sprites,
                                 "particles", &particles[1], "met", &is_met),
                     0);
    assert_int_equal(particles[0], 16384);
    assert_in_range(sprites, 16200, 16384); /* The newest are born after the drawn moment. */
    assert_in_range(particles[1], 9700, 10300);
}

int main(void) {
    const struct CMUnitTest tests[] = {SHELL_TEST(all_the_puffs_are_handed_over)};
    return test_run(__FILE__, tests, test_is_long() ? 1 : 0);
}
