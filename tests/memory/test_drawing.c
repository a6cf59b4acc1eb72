/* Devices, views and the stage, where any one allocation may fail. */
#include "trial.h"

#include "skirl/stage.h"
#include "skirl/webgpu.h"

#include <string.h>

#define SIDE_PIXELS 32
#define PUFFS 16000 /* Their table has over a megabyte. */

static skirl_device *open_device(memory_trial *trial) {
    skirl_device_desc desc = skirl_device_defaults();
    desc.allocator = trial->allocator;
    desc.timestamps = true;
    skirl_device *device = NULL;
    ATTEMPT(trial, skirl_device_open(&desc, &device, &trial->error));
    return device;
}

static void play_sparks(memory_trial *trial) {
    skirl_particles_desc desc = skirl_particles_defaults();
    desc.max_particles = 256;
    desc.emission.rate = 600;
    skirl_effect effect;
    ATTEMPT(trial, skirl_particles_create(trial->world, &desc, &effect));
    skirl_play_desc play = skirl_play_defaults();
    ATTEMPT(trial, skirl_effect_play(trial->world, effect, &play, NULL));
    ATTEMPT(trial, skirl_world_step_ticks(trial->world, 1, 1));
}

static void a_device(memory_trial *trial) {
    skirl_device_release(open_device(trial));
}

/* Pipelines take the device's memory, and timestamps the world's. */
static void a_world_on_a_new_device(memory_trial *trial) {
    skirl_device *device = open_device(trial);
    trial_create_world(trial, device);
    skirl_device_release(device);
    ATTEMPT(trial, skirl_shared_reserve(trial->world, 64));
}

static WGPUAdapter host_adapter;

static void on_adapter(WGPURequestAdapterStatus status, WGPUAdapter adapter, WGPUStringView message,
                       void *user, void *unused) {
    (void)status, (void)message, (void)user, (void)unused;
    host_adapter = adapter;
}

static void a_lent_device(memory_trial *trial) {
    WGPUInstance instance = wgpuCreateInstance(NULL);
    wgpuInstanceRequestAdapter(
        instance, NULL,
        (WGPURequestAdapterCallbackInfo){NULL, WGPUCallbackMode_AllowSpontaneous, on_adapter});
    skirl_lend_desc desc = skirl_lend_defaults();
    desc.adapter = host_adapter;
    desc.device = skirl_device_webgpu(test_device());
    desc.allocator = trial->allocator;
    skirl_device *device = NULL;
    ATTEMPT(trial, skirl_device_lend(&desc, &device, &trial->error));
    skirl_device_release(device);
    wgpuAdapterRelease(host_adapter);
    wgpuInstanceRelease(instance);
}

static void views(memory_trial *trial) {
    trial_create_world(trial, test_device());
    skirl_world *world = trial->world;
    skirl_view_desc desc = skirl_view_defaults();
    skirl_view view;
    ATTEMPT(trial, skirl_view_create(world, &desc, &view));
    skirl_frame_desc frame = skirl_frame_defaults();
    frame.width = frame.height = SIDE_PIXELS;
    ATTEMPT(trial, skirl_view_set_frame(world, view, &frame));
    play_sparks(trial);
    ATTEMPT(trial, skirl_shared_reserve(world, 64));
    ATTEMPT(trial, skirl_shared_fill_buffer(world));
    ATTEMPT(trial, skirl_bodies_prepare_buffers(world));
}

/* More than the first megabyte of uploads. */
static void a_large_upload(memory_trial *trial) {
    trial_create_world(trial, test_device());
    skirl_crowd_desc crowd = skirl_crowd_defaults();
    crowd.agent_count = 25000;
    ATTEMPT(trial, skirl_crowd_create(trial->world, &crowd, NULL));
    ATTEMPT(trial, skirl_shared_reserve(trial->world, crowd.agent_count));
    ATTEMPT(trial, skirl_shared_fill_buffer(trial->world));
}

/* A step cannot be undone half way, so it must not be able to run out. */
static void a_step_with_large_uploads_allocates_nothing(void **state) {
    test_ledger ledger = {0};
    skirl_world_desc desc = test_world_desc(test_backend(state));
    desc.allocator = test_counting_allocator(&ledger);
    skirl_world *world = test_world_from(&desc);
    skirl_particles_desc smoke = skirl_particles_defaults();
    skirl_play_desc play = skirl_play_defaults();
    play.emits = false;
    skirl_effect effect;
    skirl_instance instance;
    assert_ok(world, skirl_particles_create(world, &smoke, &effect));
    assert_ok(world, skirl_effect_play(world, effect, &play, &instance));
    static skirl_puff puffs[PUFFS];
    for (int i = 0; i < PUFFS; i++) {
        puffs[i].position.x = (float)i / PUFFS;
    }
    assert_ok(world, skirl_instance_emit(world, instance, puffs, PUFFS));
    long allocations = ledger.allocations;
    assert_ok(world, skirl_world_step_ticks(world, 1, 1));
    assert_int_equal(ledger.allocations, allocations);

    skirl_summary summary = {0};
    assert_ok(world, skirl_capture_request(world));
    assert_ok(world, skirl_world_wait(world));
    assert_ok(world, skirl_capture_summary(world, (skirl_selection){0}, &summary));
    assert_int_equal(summary.count, PUFFS);
    assert_near(summary.centre[0], 0.5, 0.001);
    skirl_world_destroy(world);
    assert_int_equal(ledger.blocks, 0);
}

static void recover_on(memory_trial *trial, skirl_device *next) {
    skirl_device_desc desc = skirl_device_defaults();
    skirl_device *first = NULL;
    assert_ok(NULL, skirl_device_open(&desc, &first, NULL));
    trial_create_world(trial, first);
    play_sparks(trial);
    ATTEMPT(trial, skirl_shared_reserve(trial->world, 64));
    /* On the GPU, each run would compile the bodies' pipelines for its new device. */
    if (trial->backend == SKIRL_BACKEND_CPU) {
        skirl_rigid_desc crate = skirl_rigid_defaults();
        ATTEMPT(trial, skirl_rigid_create(trial->world, &crate, NULL));
    }
    skirl_device_report_lost(first);
    skirl_device_release(first);
    ATTEMPT(trial, skirl_world_recover(trial->world, next));
    ATTEMPT(trial, skirl_world_step_ticks(trial->world, 1, 1));
}

static void recovery(memory_trial *trial) {
    recover_on(trial, test_device());
}

static void recovery_on_the_cpu(memory_trial *trial) {
    recover_on(trial, NULL);
}

/* Each run must give the same picture too. */
static void stage_scene(memory_trial *trial, const char *text) {
    trial_read_scene(trial, text);
    trial_create_world(trial, test_device());
    skirl_stage_desc desc = skirl_stage_defaults();
    desc.width = desc.height = SIDE_PIXELS;
    desc.quality = SKIRL_STAGE_DRAFT;
    skirl_stage *stage = NULL;
    ATTEMPT(trial, skirl_stage_create(trial->world, &desc, &stage));
    ATTEMPT(trial, skirl_scene_start(trial->scene, trial->world));
    ATTEMPT(trial, skirl_scene_advance(trial->scene, trial->world, 0.03));
    ATTEMPT(trial, skirl_stage_show_scene(stage, trial->scene));
    uint8_t pixels[4 * SIDE_PIXELS * SIDE_PIXELS];
    ATTEMPT(trial, skirl_stage_render(stage, pixels));
    static uint8_t expected[sizeof pixels];
    if (trial->ledger.failing == 0) {
        memcpy(expected, pixels, sizeof pixels);
    }
    assert_memory_equal(pixels, expected, sizeof pixels);

    ATTEMPT(trial, skirl_stage_resize(stage, 4, 4));
    float light[4 * 4 * 4];
    ATTEMPT(trial, skirl_stage_render_linear(stage, light));
    ATTEMPT(trial, skirl_stage_pick(stage, 0.5F, 0.5F, &(skirl_stage_hit){0}));
    skirl_stage_destroy(stage);
}

static void staged_effects(memory_trial *trial) {
    stage_scene(trial, effects_scene);
}

static void staged_fluid(memory_trial *trial) {
    stage_scene(trial, fluid_scene);
}

static void staged_bodies(memory_trial *trial) {
    stage_scene(trial, bodies_scene);
}

TRIAL_TEST(a_device)
TRIAL_TEST(a_world_on_a_new_device)
TRIAL_TEST(a_lent_device)
TRIAL_TEST(a_large_upload)
TRIAL_TEST(views)
TRIAL_TEST(recovery)
TRIAL_TEST(recovery_on_the_cpu)
TRIAL_TEST(staged_effects)
TRIAL_TEST(staged_fluid)
TRIAL_TEST(staged_bodies)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_CPU(with_a_device),
        TEST_ON_CPU(with_a_lent_device),
        TEST_ON_LONG_CPU(with_a_world_on_a_new_device),
        TEST_ON_CPU(with_views),
        TEST_ON_LONG_GPU(with_views),
        TEST_ON_LONG_CPU(with_a_large_upload),
        TEST_ON_GPU(a_step_with_large_uploads_allocates_nothing),
        TEST_ON_LONG_CPU(with_recovery),
        TEST_ON_LONG_GPU(with_recovery),
        TEST_ON_LONG_GPU(with_recovery_on_the_cpu),
        TEST_ON_LONG_CPU(with_staged_effects),
        TEST_ON_LONG_CPU(with_staged_fluid),
        TEST_ON_LONG_CPU(with_staged_bodies),
    };
    return TEST_RUN(tests);
}
