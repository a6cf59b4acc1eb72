#include "support/support.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

skirl_backend test_backends[2] = {SKIRL_BACKEND_CPU, SKIRL_BACKEND_GPU};
skirl_backend test_long_backends[2] = {SKIRL_BACKEND_CPU, SKIRL_BACKEND_GPU};

static skirl_device *shared_device;

bool test_is_long(void) {
    return getenv("SKIRL_TEST_LONG") != NULL;
}

bool test_has_gpu(void) {
    return SKIRL_WEBGPU && getenv("SKIRL_TEST_CPU_ONLY") == NULL;
}

skirl_device *test_device(void) {
    if (!shared_device) {
        skirl_device_desc desc = skirl_device_defaults();
        desc.large_buffers = false;
        skirl_error error = {0};
        if (skirl_device_open(&desc, &shared_device, &error) != SKIRL_OK) {
            fail_msg("no device: %s", error.message);
        }
    }
    return shared_device;
}

skirl_backend test_backend(void **state) {
    return *(const skirl_backend *)*state;
}

static bool is_wanted(const void *state) {
    bool is_long = state == &test_long_backends[0] || state == &test_long_backends[1];
    bool is_on_gpu = state == &test_backends[1] || state == &test_long_backends[1];
    return (test_is_long() || !is_long) && (test_has_gpu() || !is_on_gpu);
}

int test_run(const char *name, const struct CMUnitTest *tests, size_t count) {
    struct CMUnitTest *chosen = calloc(count, sizeof *chosen);
    size_t chosen_count = 0;
    for (size_t i = 0; chosen && i < count; i++) {
        if (is_wanted(tests[i].initial_state)) {
            chosen[chosen_count++] = tests[i];
        }
    }
    cmocka_set_test_filter(getenv("SKIRL_TEST_FILTER"));
    int failures = chosen ? _cmocka_run_group_tests(name, chosen, chosen_count, NULL, NULL) : 1;
    free(chosen);
    if (shared_device) {
        skirl_device_release(shared_device);
        shared_device = NULL;
    }
    return failures != 0;
}

void test_assert_near(double value, double expected, double tolerance, const char *expression,
                      const char *file, int line) {
    if (!(fabs(value - expected) <= tolerance)) {
        print_error("%s is %.9g, not %.9g within %g\n", expression, value, expected, tolerance);
        _fail(file, line);
    }
}

void test_assert_contains(const char *text, const char *part, const char *file, int line) {
    if (!text || !strstr(text, part)) {
        print_error("\"%s\" does not contain \"%s\"\n", text ? text : "(null)", part);
        _fail(file, line);
    }
}
