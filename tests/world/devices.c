/* The choice of back end, a host's frame, and a lost device. */
#include "support/particles.h"

#include "skirl/webgpu.h"

static skirl_device *open_device(void) {
    skirl_device_desc desc = skirl_device_defaults();
    skirl_device *device = NULL;
    assert_ok(NULL, skirl_device_open(&desc, &device, NULL));
    return device;
}

static void auto_follows_the_adapter_and_says_why(void **state) {
    (void)state;
    skirl_device_info info = {.size = sizeof info};
    skirl_device_get_info(test_device(), &info);
    bool is_software = info.kind == SKIRL_ADAPTER_SOFTWARE;
    skirl_world_desc desc = skirl_world_defaults();
    desc.device = test_device();
    for (desc.tier = SKIRL_TIER_AUTO; desc.tier <= SKIRL_TIER_ULTRA; desc.tier++) {
        skirl_world *world = test_world_from(&desc);
        skirl_stats stats = test_stats(world);
        bool on_cpu = is_software || stats.tier < SKIRL_TIER_HIGH;
        assert_int_equal(stats.backend, on_cpu ? SKIRL_BACKEND_CPU : SKIRL_BACKEND_GPU);
        assert_contains(stats.backend_reason, is_software ? "software" : "tiers");
        if (desc.tier == SKIRL_TIER_AUTO) {
            assert_int_equal(stats.tier == SKIRL_TIER_LOW, is_software);
            assert_contains(stats.tier_reason, "adapter");
        }
        skirl_world_destroy(world);
    }
}

static void count_notes(skirl_log_level level, const char *message, void *user) {
    assert_contains(message, "GPU");
    *(int *)user += level == SKIRL_LOG_NOTE;
}

static void a_failed_set_up_falls_back_to_the_cpu(void **state) {
    (void)state;
    int notes = 0;
    skirl_world_desc desc = test_world_desc(SKIRL_BACKEND_GPU);
    desc.device = open_device();
    desc.logger = (skirl_logger){count_notes, &notes};
    skirl_device_report_lost(desc.device);
    skirl_world *world = NULL;
    assert_ok(NULL, skirl_world_create(&desc, &world, NULL));
    skirl_device_release(desc.device);
    skirl_particles_desc burst = test_burst(9);
    test_start(world, &burst, (skirl_vec3){0, 0, 0});
    test_ticks(world, 1);
    skirl_stats stats = test_stats(world);
    assert_int_equal(stats.backend, SKIRL_BACKEND_CPU);
    assert_contains(stats.backend_reason, "lost");
    assert_int_equal(stats.particles, 9);
    assert_int_equal(stats.dispatches, 0);
    assert_int_equal(notes, 1);
    skirl_world_destroy(world);
}

static void run_host_frame(skirl_world *world, int steps) {
    WGPUDevice device = skirl_device_webgpu(test_device());
    WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(device, NULL);
    assert_ok(world, skirl_world_begin_frame(world, encoder));
    for (int step = 0; step < steps; step++) {
        assert_ok(world, skirl_world_step(world, TEST_TICK));
    }
    assert_int_equal(skirl_world_wait(world), SKIRL_ERROR_ORDER);
    WGPUCommandBuffer commands = wgpuCommandEncoderFinish(encoder, NULL);
    WGPUQueue queue = wgpuDeviceGetQueue(device);
    wgpuQueueSubmit(queue, 1, &commands);
    assert_ok(world, skirl_world_submitted(world));
    wgpuQueueRelease(queue);
    wgpuCommandBufferRelease(commands);
    wgpuCommandEncoderRelease(encoder);
}

static void several_steps_in_a_hosts_frame_lose_nothing(void **state) {
    (void)state;
    uint64_t hashes[2];
    for (int hosted = 0; hosted < 2; hosted++) {
        skirl_world *world = test_world(SKIRL_BACKEND_GPU);
        skirl_particles_desc desc = test_burst(0);
        desc.emission.rate = 120;
        desc.lifetime = (skirl_range){0.05F, 0.2F};
        desc.report_deaths = true;
        test_start(world, &desc, (skirl_vec3){0, 0, 0});
        for (int frame = 0; frame < 20; frame++) {
            hosted ? run_host_frame(world, 3) : test_ticks(world, 3);
        }
        skirl_stats stats = test_stats(world);
        assert_int_equal(stats.spawned, 120);
        uint64_t deaths = 0;
        uint64_t tick = 0;
        for (skirl_event event = {.size = sizeof event}; skirl_world_next_event(world, &event);) {
            assert_in_range(event.tick, tick, 60);
            tick = event.tick;
            deaths++;
        }
        assert_int_equal(deaths, stats.deaths);
        hashes[hosted] = test_hash(world);
        skirl_world_destroy(world);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

static void a_world_outlives_its_device(void **state) {
    bool on_gpu = test_backend(state) == SKIRL_BACKEND_GPU;
    skirl_world_desc world_desc = test_world_desc(SKIRL_BACKEND_GPU);
    world_desc.device = open_device();
    skirl_world *world = test_world_from(&world_desc);
    skirl_effect rain;
    assert_ok(world, skirl_effect_find(world, "rain", &rain));
    skirl_selection drops = {.instance = test_play(world, rain, (skirl_vec3){0, 0, 0})};
    skirl_particles_desc desc = test_burst(0);
    desc.emission.rate = 60;
    skirl_selection steady = {.instance = test_start(world, &desc, (skirl_vec3){0, 0, 0})};
    test_ticks(world, 10);
    uint64_t alive = test_stats(world).particles;
    assert_int_equal(skirl_world_recover(world, NULL), SKIRL_ERROR_ORDER);

    skirl_device_report_lost(world_desc.device);
    skirl_device_release(world_desc.device);
    assert_int_equal(skirl_world_step(world, TEST_TICK), SKIRL_ERROR_DEVICE_LOST);
    assert_int_equal(skirl_capture_request(world), SKIRL_ERROR_DEVICE_LOST);
    assert_ok(world, skirl_world_recover(world, on_gpu ? test_device() : NULL));
    test_ticks(world, 5);

    skirl_stats stats = test_stats(world);
    assert_int_equal(stats.backend, test_backend(state));
    assert_int_equal(stats.ticks, 15);
    assert_int_equal(stats.device_losses, 1);
    assert_int_equal(stats.lost, alive);
    assert_int_equal(test_summary(world, steady).count, 5);
    assert_int_equal(test_summary(world, drops).count, 8000);
    skirl_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(auto_follows_the_adapter_and_says_why),
        cmocka_unit_test(a_failed_set_up_falls_back_to_the_cpu),
        cmocka_unit_test(several_steps_in_a_hosts_frame_lose_nothing),
        TEST_ON_BOTH(a_world_outlives_its_device),
    };
    return TEST_RUN(tests);
}
