/* The suites are one program, so that their shaders are compiled once. */
#include "yard.h"

#define MOST_TESTS 128

int main(void) {
    const yard_suite suites[] = {motion_suite, rest_suite, breaking_suite, company_suite,
                                 input_suite};
    struct CMUnitTest tests[MOST_TESTS];
    size_t count = 0;
    for (size_t i = 0; i < sizeof suites / sizeof *suites; i++) {
        for (size_t test = 0; test < suites[i].count; test++) {
            assert_true(count < MOST_TESTS);
            tests[count++] = suites[i].tests[test];
        }
    }
    return test_run(__FILE__, tests, count);
}
