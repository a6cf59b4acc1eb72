/* Snapshots within a host's frame, under its views, and over a lost device. */
#include "fixture.h"

#include "../draw/host.h"

#include <stdlib.h>

static WGPUCommandEncoder begin_frame(skirl_world *world) {
    WGPUCommandEncoder encoder =
        wgpuDeviceCreateCommandEncoder(skirl_device_webgpu(test_device()), NULL);
    assert_ok(world, skirl_world_begin_frame(world, encoder));
    return encoder;
}

static void submit(skirl_world *world, WGPUCommandEncoder encoder) {
    WGPUCommandBuffer commands = wgpuCommandEncoderFinish(encoder, NULL);
    WGPUQueue queue = wgpuDeviceGetQueue(skirl_device_webgpu(test_device()));
    wgpuQueueSubmit(queue, 1, &commands);
    assert_ok(world, skirl_world_submitted(world));
    wgpuQueueRelease(queue);
    wgpuCommandBufferRelease(commands);
    wgpuCommandEncoderRelease(encoder);
}

static uint64_t outcome_in_frames(skirl_world *world) {
    skirl_world *reader = test_world(SKIRL_BACKEND_CPU);
    WGPUCommandEncoder encoder = begin_frame(world);
    assert_ok(world, skirl_snapshot_request(world, NULL));
    submit(world, encoder);
    assert_ok(world, skirl_world_wait(world));
    static unsigned char buffer[1 << 20];
    size_t bytes = 0;
    assert_ok(world, skirl_snapshot_poll(world, buffer, sizeof buffer, &bytes));
    assert_ok(reader, skirl_snapshot_restore(reader, NULL, buffer, bytes));
    uint64_t outcome = outcome_of(reader);
    skirl_world_destroy(reader);
    return outcome;
}

/* The request has the events of its own frame's ticks, and none of those after it. The restore
 * follows steps in the same frame, whose events never arrive. */
static void a_host_saves_and_restores_between_steps_of_one_frame(void **state) {
    skirl_world_desc desc = test_world_desc(test_backend(state));
    desc.device = host_lend_device();
    test_game game = game_start(&desc);
    skirl_world *world = game.world;
    skirl_device_release(desc.device);
    assert_refused(world, skirl_snapshot_request(world, NULL), SKIRL_ERROR_ORDER, "begin_frame");

    test_snapshot saved = {malloc(1 << 20)};
    assert_refused(world, skirl_snapshot_save(world, NULL, saved.data, 1 << 20, &saved.bytes),
                   SKIRL_ERROR_ORDER, "use skirl_snapshot_request");
    WGPUCommandEncoder encoder = begin_frame(world);
    game_run(&game, 12);
    test_game then = game;
    assert_ok(world, skirl_snapshot_request(world, NULL));
    game_run(&game, 19);
    assert_int_equal(skirl_snapshot_poll(world, NULL, 0, &saved.bytes), SKIRL_PENDING);
    assert_refused(world, skirl_snapshot_save(world, NULL, NULL, 0, &saved.bytes),
                   SKIRL_ERROR_ORDER, "inside a frame");
    submit(world, encoder);
    assert_ok(world, skirl_world_wait(world));
    assert_ok(world, skirl_snapshot_poll(world, saved.data, 1 << 20, &saved.bytes));
    uint64_t outcome = outcome_in_frames(world);

    encoder = begin_frame(world);
    game_run(&game, 22);
    snapshot_restore(world, NULL, saved);
    game_run(&then, 19);
    submit(world, encoder);
    assert_int_equal(outcome_in_frames(world), outcome);
    free(saved.data);
    skirl_world_destroy(world);
}

static void a_view_draws_a_restored_world_as_it_was(void **state) {
    skirl_world_desc desc = host_world_desc(test_backend(state));
    skirl_world *world = test_world_from(&desc);
    skirl_world *fresh = test_world_from(&desc);
    test_shot shot = shot_on_path(SKIRL_PATH_RASTER);
    test_shot fresh_shot = shot;
    assert_ok(world, skirl_view_create(world, &shot.view, &shot.existing));
    assert_ok(fresh, skirl_view_create(fresh, &shot.view, &fresh_shot.existing));
    skirl_particles_desc burst = test_burst(300);
    burst.velocity = (skirl_velocity){.speed = {1, 30}, .spread = 3};
    burst.start_size = (skirl_range){0.3F, 0.6F};
    skirl_effect effect = test_define(world, &burst);
    test_play(world, effect, (skirl_vec3){0});
    assert_ok(world, skirl_world_step(world, 4.5 * TEST_TICK));
    test_snapshot saved = snapshot_of(world, NULL);
    test_picture before = host_take(world, &shot);
    assert_true(picture_light(before).total > 100);

    assert_ok(world, skirl_effect_destroy(world, effect));
    test_ticks(world, 1);
    snapshot_restore(world, NULL, saved);
    snapshot_restore(fresh, NULL, saved);
    assert_same_picture(host_take(world, &shot), before, ROUNDING_DB);
    assert_same_picture(host_take(fresh, &fresh_shot), before, ROUNDING_DB);
    picture_free(before);
    free(saved.data);
    skirl_world_destroy(fresh);
    skirl_world_destroy(world);
}

static void a_snapshot_outlives_a_lost_device(void **state) {
    skirl_world_desc desc = test_world_desc(test_backend(state));
    desc.device = host_open_exact_device();
    skirl_world *world = test_world_from(&desc);
    skirl_particles_desc burst = test_burst(30);
    test_start(world, &burst, (skirl_vec3){0});
    test_ticks(world, 1);
    test_snapshot saved = snapshot_of(world, NULL);
    uint64_t hash = test_hash(world);
    assert_ok(world, skirl_snapshot_request(world, NULL));
    skirl_device_report_lost(desc.device);
    size_t bytes = 0;
    assert_int_equal(skirl_snapshot_poll(world, NULL, 0, &bytes), SKIRL_ERROR_DEVICE_LOST);
    assert_int_equal(skirl_snapshot_restore(world, NULL, saved.data, saved.bytes),
                     SKIRL_ERROR_DEVICE_LOST);
    assert_ok(world, skirl_world_recover(world, NULL));
    assert_int_equal(skirl_snapshot_poll(world, NULL, 0, &bytes), SKIRL_ERROR_ORDER);
    snapshot_restore(world, NULL, saved);
    assert_int_equal(test_hash(world), hash);
    free(saved.data);
    skirl_world_destroy(world);
    skirl_device_release(desc.device);
}

static void a_view_draws_a_restored_cpu_world(void **state) {
    (void)state;
    void *backend = &test_backends[0];
    a_view_draws_a_restored_world_as_it_was(&backend);
}

TEST_LIST(frame_tests, TEST_ON_GPU(a_host_saves_and_restores_between_steps_of_one_frame),
          TEST_ON_GPU(a_view_draws_a_restored_world_as_it_was),
          TEST_ON_GPU(a_view_draws_a_restored_cpu_world),
          TEST_ON_LONG_GPU(a_snapshot_outlives_a_lost_device));
