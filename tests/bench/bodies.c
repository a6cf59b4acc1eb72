/* The benchmark's cases of bodies: what they report that does not depend on the machine's speed. */
#include "cli/shell.h"

#include <stdio.h>
#include <string.h>

/* A software adapter would take minutes over these ticks, so there they run on the CPU. */
static json_t *run_case(const char *name) {
    char line[128];
    bool is_software = strstr(shell(0, "skirl info --json")->out, "\"kind\": \"software\"");
    snprintf(line, sizeof line, "skirl bench %s --json --size 160x90 --backend %s", name,
             is_software ? "cpu" : "gpu");
    json_t *cases = json_object_get(shell_json(line), "cases");
    assert_int_equal(json_array_size(cases), 1);
    return json_array_get(cases, 0);
}

static double number(const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    assert_true(json_is_number(value));
    return json_number_value(value);
}

static double detail(const json_t *result, const char *key) {
    return number(json_object_get(result, "details"), key);
}

static void assert_taut(const json_t *result) {
    double mean = detail(result, "mean_stretch_percent");
    assert_true(mean > 0 && mean < 2);
    assert_true(detail(result, "worst_edge_percent") > mean);
    assert_near(detail(result, "given_up"), 0, 0);
}

static void the_cloths_report_their_mean_stretch_and_worst_edge(void **state) {
    (void)state;
    assert_taut(run_case("cloth"));
    json_t *many = run_case("cloths");
    assert_taut(many);
    assert_true(number(many, "particles") >= 2 * 32 * 32);
}

static void the_gpu_counts_its_dispatches(void **state) {
    (void)state;
    json_t *cases = json_object_get(shell_json("skirl bench crowd --json"), "cases");
    assert_near(detail(json_array_get(cases, 0), "neighbours"), 15, 1.5);
    assert_true(detail(json_array_get(cases, 0), "dispatches") > 0);
}

static void an_agent_has_about_fifteen_neighbours(void **state) {
    (void)state;
    assert_near(detail(run_case("crowd"), "neighbours"), 15, 1.5);
}

/* The case itself fails if a piece leaves the bin. */
static void the_pile_has_landed_and_is_timed_awake(void **state) {
    (void)state;
    json_t *pile = run_case("pile");
    assert_near(detail(pile, "asleep"), 0, 0);
    assert_near(detail(pile, "rms_speed"), 0, 1);
    assert_near(detail(pile, "given_up"), 0, 0);
    assert_in_range(detail(pile, "top"), 2, 6);
}

static void drape_has_both_water_and_bodies(void **state) {
    (void)state;
    json_t *drape = run_case("drape");
    assert_true(number(drape, "particles") >= 3000);
    assert_true(detail(drape, "body_particles") >= 32 * 32);
}

static void bullet_is_timed_at_the_same_stretch(void **state) {
    (void)state;
#ifndef HAS_BULLET
    assert_contains(shell(0, "skirl bench cloth-cpu")->err, "libbullet-dev");
#else
    json_t *contest = run_case("cloth-cpu");
    assert_taut(contest);
    assert_near(number(contest, "particles"), 64 * 64, 0);
    assert_near(detail(contest, "bullet_mean_stretch_percent") /
                    detail(contest, "mean_stretch_percent"),
                0.9, 0.15);
    double bullet = number(json_object_get(contest, "baseline"), "value");
    assert_near(number(contest, "value") * detail(contest, "tick_ms") / bullet, 1, 1e-6);
#endif
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SHELL_TEST(the_cloths_report_their_mean_stretch_and_worst_edge),
        SHELL_TEST(an_agent_has_about_fifteen_neighbours),
        SHELL_TEST(the_pile_has_landed_and_is_timed_awake),
        SHELL_TEST(the_gpu_counts_its_dispatches),
        SHELL_TEST(drape_has_both_water_and_bodies),
        SHELL_TEST(bullet_is_timed_at_the_same_stretch),
    };
    /* The last three compile many shaders, or search through Bullet's settings. */
    size_t count = sizeof tests / sizeof tests[0];
    return test_run(__FILE__, tests, test_is_long() ? count : count - 3);
}
