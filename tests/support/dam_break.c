#include "support/dam_break.h"

#include <math.h>

const test_front test_measured_fronts[TEST_MEASURED_FRONTS] = {
    {0.41, 1.11}, {0.84, 1.23}, {1.19, 1.44}, {1.43, 1.67}, {1.63, 1.89},
    {1.82, 2.11}, {1.97, 2.33}, {2.20, 2.56}, {2.32, 2.78}, {2.50, 3.00},
    {2.64, 3.22}, {2.82, 3.44}, {2.96, 3.67}};

bool test_add_front(test_fronts *fronts, double interval, double front) {
    assert_true(fronts->count < TEST_MOST_FRONTS);
    double time = TEST_GATE_DELAY + fronts->count * interval;
    fronts->at[fronts->count++] = (test_front){time, front};
    return time < test_measured_fronts[TEST_MEASURED_FRONTS - 1].time;
}

static double front_at(const test_fronts *fronts, double time) {
    const test_front *after = fronts->at + 1;
    while (after->time < time) {
        after++;
    }
    double share = (after->time - time) / (after->time - after[-1].time);
    return after->front + (after[-1].front - after->front) * share;
}

double test_worst_front(const test_fronts *fronts) {
    double worst = 0;
    for (int i = 0; i < TEST_MEASURED_FRONTS; i++) {
        test_front measured = test_measured_fronts[i];
        worst = fmax(worst, fabs(front_at(fronts, measured.time) / measured.front - 1));
    }
    print_message("the front is within %.1f%%\n", 100 * worst);
    return worst;
}
