/* The collapse of a column of water, as Martin and Moyce (1952) measured it and the Lethe project
 * tabulates their result. The column is twice as high as it is wide. */
#ifndef TESTS_SUPPORT_DAM_BREAK_H
#define TESTS_SUPPORT_DAM_BREAK_H

#include "support/support.h"

/* Simulations lead the experiment, whose gate took time to lift. This is Lethe's allowance. */
#define TEST_GATE_DELAY 0.175
#define TEST_MEASURED_FRONTS 13
#define TEST_MOST_FRONTS 64

/* A time is t √(2g / width), and a front is its distance over the width. */
typedef struct test_front {
    double time, front;
} test_front;

extern const test_front test_measured_fronts[TEST_MEASURED_FRONTS];

typedef struct test_fronts {
    test_front at[TEST_MOST_FRONTS];
    uint32_t count;
} test_fronts;

/* Adds the next of a simulation's, which are `interval` apart. Whether more are needed. */
bool test_add_front(test_fronts *fronts, double interval, double front);

/* The greatest error, as a share of the measured front. */
double test_worst_front(const test_fronts *fronts);

#endif
