/* The collapse of a column of water, against Martin and Moyce (1952), as the Lethe project
 * tabulates their result. SKIRL_PLOT names a file for the picture in the docs. */
#include "support/dam_break.h"
#include "fluid/fixture.h"

#include <stdio.h>
#include <stdlib.h>

#define WIDTH 0.5F
#define TICK_RATE 120

/* The front is the far side of the foremost particle. */
static test_fronts collapse(skirl_backend backend, uint32_t particles) {
    skirl_world_desc world_desc = test_world_desc(backend);
    world_desc.tick_rate = TICK_RATE;
    skirl_world *world = test_world_from(&world_desc);
    skirl_fluid_desc desc = water_box((skirl_vec3){WIDTH, 2 * WIDTH, WIDTH / 2}, particles);
    desc.boundary_max = (skirl_vec3){5 * WIDTH, 3 * WIDTH, WIDTH / 2};
    skirl_fluid water = add_fluid(world, &desc);
    double radius = stats_of(world, water).spacing / 2;
    test_fronts result = {0};
    while (test_add_front(&result, sqrt(2 * GRAVITY / WIDTH) / TICK_RATE,
                          (summary_of(world, water).max[0] + radius) / WIDTH)) {
        test_ticks(world, 1);
    }
    skirl_world_destroy(world);
    return result;
}

static double plot_x(double time) {
    return 56 + 180 * time;
}

static double plot_y(double front) {
    return 330 - 100 * (front - 1);
}

static void plot_axes(FILE *file) {
    for (int i = 0; i <= 3; i++) {
        fprintf(file, "<path d='M%g 14V342M56 %gH610' stroke='#ddd'/>\n", plot_x(i), plot_y(i + 1));
        fprintf(file, "<text x='%g' y='358'>%d</text><text x='44' y='%g'>%d</text>\n", plot_x(i), i,
                plot_y(i + 1) + 5, i + 1);
    }
    fprintf(file,
            "<text x='330' y='380'>t √(2g / a), with %g added to Skirl's</text>\n"
            "<text transform='translate(20 180) rotate(-90)'>front / a</text>\n",
            TEST_GATE_DELAY);
}

static void plot(const char *path, const test_fronts *result, uint32_t particles) {
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fprintf(file, "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 630 392' width='630' "
                  "font-family='sans-serif' font-size='14' text-anchor='middle'>\n"
                  "<rect width='630' height='392' fill='#fff'/>\n");
    plot_axes(file);
    for (size_t i = 0; i < TEST_MEASURED_FRONTS; i++) {
        double x = plot_x(test_measured_fronts[i].time);
        double front = test_measured_fronts[i].front;
        fprintf(file,
                "<path d='M%.1f %.1fV%.1f' stroke='#aaa'/><circle cx='%.1f' cy='%.1f' r='4'/>\n", x,
                plot_y(0.9 * front), plot_y(1.1 * front), x, plot_y(front));
    }
    fprintf(file, "<polyline fill='none' stroke='#0a7ad1' stroke-width='2.5' points='");
    for (const test_front *at = result->at; at < result->at + result->count; at++) {
        fprintf(file, "%.1f,%.1f ", plot_x(at->time), plot_y(at->front));
    }
    fprintf(
        file,
        "'/>\n<g text-anchor='start'><text x='76' y='58'>Martin and Moyce (1952), ±10%%</text>\n"
        "<text x='76' y='80' fill='#0a7ad1'>Skirl, %u particles</text></g></svg>\n",
        particles);
    assert_int_equal(fclose(file), 0);
}

static void the_front_follows_the_experiment(void **state) {
    uint32_t particles = test_is_long() ? 100000 : SMALL_COUNT;
    test_fronts result = collapse(test_backend(state), particles);
    if (getenv("SKIRL_PLOT")) {
        plot(getenv("SKIRL_PLOT"), &result, particles);
    }
    assert_near(test_worst_front(&result), 0, 0.10);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST_ON_BOTH(the_front_follows_the_experiment)};
    return TEST_RUN(tests);
}
