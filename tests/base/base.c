/* Skirl's own mathematics, noise and threads. */
#include "support/support.h"

#include "base/jobs.h"
#include "base/maths.h"
#include "base/noise.h"
#include "base/random.h"

static void its_own_functions_match_the_c_librarys(void **state) {
    (void)state;
    for (int i = 0; i <= 2000; i++) {
        double x = (i - 1000) * 0.0137;
        assert_near(skl_sin(x), sin(x), 1e-14);
        assert_near(skl_cos(x), cos(x), 1e-14);
        assert_near(skl_exp(x) / exp(x), 1, 1e-14);
        assert_near(skl_log(exp(x)), x, 1e-14);
        float share = (float)i / 2000;
        assert_near(skl_circle(share).x, cos(2 * SKL_PI * share), 1e-6);
        assert_near(skl_circle(share).y, sin(2 * SKL_PI * share), 1e-6);
        assert_near(skl_cube_root(share), cbrt((double)share), 1e-6);
        assert_near(skl_unpack_half(skl_pack_half(share + 1)), share + 1, 1e-3);
    }
}

static skirl_vec3 random_place(uint32_t id) {
    skirl_vec3 draws = {skl_random(id, 0), skl_random(id, 1), skl_random(id, 2)};
    return skl_add_scaled((skirl_vec3){-4, -4, -4}, draws, 8);
}

static void curl_noise_has_no_divergence_and_no_seam(void **state) {
    (void)state;
    const float step = 1.0e-3F;
    const skirl_vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    double divergence = 0;
    double stretching = 0;
    for (uint32_t id = 0; id < 2000; id++) {
        skirl_vec3 place = random_place(id);
        double sum = 0;
        for (size_t axis = 0; axis < 3; axis++) {
            skirl_vec3 change =
                skl_sub(skl_curl_noise(skl_add_scaled(place, axes[axis], step), 2),
                        skl_curl_noise(skl_add_scaled(place, axes[axis], -step), 2));
            sum += skl_dot(change, axes[axis]);
            stretching += fabsf(skl_dot(change, axes[axis]));
        }
        divergence += fabs(sum);
        skirl_vec3 again = skl_add_scaled(place, axes[id % 3], SKL_NOISE_PERIOD);
        assert_near(skl_length(skl_sub(skl_curl_noise(again, 2), skl_curl_noise(place, 2))), 0,
                    1e-3);
    }
    assert_near(divergence / stretching, 0, 1e-3);
}

static void count_call(uint32_t index, void *context) {
    ((int *)context)[index]++;
}

static void each_task_runs_once(void **state) {
    (void)state;
    skirl_allocator allocator = {0};
    skl_jobs *jobs = skl_jobs_create(&allocator, (skirl_tasks){0}, 4);
    assert_int_equal(skl_jobs_threads(jobs), 4);
    int calls[200] = {0};
    for (uint32_t count = 0; count <= 200; count++) {
        skl_jobs_run(jobs, count_call, calls, count);
    }
    for (int i = 0; i < 200; i++) {
        assert_int_equal(calls[i], 200 - i);
    }
    skl_jobs_destroy(jobs);
}

static void a_struct_whose_size_is_zero_is_filled(void **state) {
    (void)state;
    skirl_world *world = test_world(SKIRL_BACKEND_CPU);
    skirl_stats stats = {0};
    skirl_world_get_stats(world, &stats);
    assert_int_equal(stats.size, sizeof stats);
    assert_int_equal(stats.backend, SKIRL_BACKEND_CPU);
    skirl_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(its_own_functions_match_the_c_librarys),
        cmocka_unit_test(curl_noise_has_no_divergence_and_no_seam),
        cmocka_unit_test(each_task_runs_once),
        cmocka_unit_test(a_struct_whose_size_is_zero_is_filled),
    };
    return TEST_RUN(tests);
}
