/* What every test program shares. */
#ifndef TESTS_SUPPORT_H
#define TESTS_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "skirl/skirl.h"

/* Whether to run at full size: SKIRL_TEST_LONG is set. */
bool test_is_long(void);

/* Whether to run on the GPU too: the build has WebGPU, and SKIRL_TEST_CPU_ONLY is not set. */
bool test_has_gpu(void);

/* The program's one device, with WebGPU's default limits. A test fails if there is none. */
skirl_device *test_device(void);

/* An ultra world on that back end; a GPU one uses the shared device. */
skirl_world_desc test_world_desc(skirl_backend backend);

/* Fails if the world is not on the back end that the desc names. */
skirl_world *test_world_from(const skirl_world_desc *desc);
skirl_world *test_world(skirl_backend backend);

/* An allocator that counts its calls, and the blocks not yet released. */
typedef struct test_ledger {
    long allocations, blocks;
    long failing; /* The call that makes `allocations` this returns NULL. 0 is none. */
} test_ledger;
skirl_allocator test_counting_allocator(test_ledger *ledger);

/* A test that takes its back end from `test_backend(state)`, listed once for each. */
skirl_backend test_backend(void **state);
extern skirl_backend test_backends[2], test_long_backends[2];
#define TEST_ON_CPU(function)                                                                      \
    { #function " (cpu)", function, NULL, NULL, &test_backends[0] }
#define TEST_ON_GPU(function)                                                                      \
    { #function " (gpu)", function, NULL, NULL, &test_backends[1] }
#define TEST_ON_BOTH(function) TEST_ON_CPU(function), TEST_ON_GPU(function)

/* Listed only in the long run. A slow test always runs on the CPU, and on the GPU only then. */
#define TEST_ON_LONG_CPU(function)                                                                 \
    { #function " (cpu)", function, NULL, NULL, &test_long_backends[0] }
#define TEST_ON_LONG_GPU(function)                                                                 \
    { #function " (gpu)", function, NULL, NULL, &test_long_backends[1] }
#define TEST_SLOW_ON_GPU(function) TEST_ON_CPU(function), TEST_ON_LONG_GPU(function)

/* Runs a table of tests, and releases the shared device. It leaves out those ON_GPU only where
 * test_has_gpu is false. SKIRL_TEST_FILTER, such as "*rain*", picks tests by name. */
int test_run(const char *name, const struct CMUnitTest *tests, size_t count);
#define TEST_RUN(tests) test_run(__FILE__, tests, sizeof(tests) / sizeof((tests)[0]))

#define assert_ok(world, call) test_assert_ok(world, call, __FILE__, __LINE__)
#define assert_near(value, expected, tolerance)                                                    \
    test_assert_near(value, expected, tolerance, #value, __FILE__, __LINE__)
#define assert_contains(text, part) test_assert_contains(text, part, __FILE__, __LINE__)
#define assert_refused(world, call, result, words)                                                 \
    (assert_int_equal(call, result), assert_contains(skirl_world_error(world)->message, words))

void test_assert_ok(const skirl_world *world, skirl_result result, const char *file, int line);
void test_assert_near(double value, double expected, double tolerance, const char *expression,
                      const char *file, int line);
void test_assert_contains(const char *text, const char *part, const char *file, int line);

#endif
