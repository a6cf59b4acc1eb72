/* A host's own shader reads the shared buffer, in the frame that fills it. */
#include "fixture.h"
#include "host_reader.wgsl.h"
#include "skirl/webgpu.h"

#include <string.h>
#include <wgpu.h>

#define READER_THREADS 64

static skirl_shared_particle particles[PLACES];

static WGPUBuffer make_buffer(WGPUDevice device, WGPUBufferUsage usage) {
    return wgpuDeviceCreateBuffer(
        device, &(WGPUBufferDescriptor){.usage = usage, .size = sizeof particles});
}

static void record_reader(WGPUDevice device, WGPUCommandEncoder encoder, WGPUBuffer shared,
                          WGPUBuffer seen) {
    WGPUShaderSourceWGSL wgsl = {.chain.sType = WGPUSType_ShaderSourceWGSL,
                                 .code = {(const char *)skl_host_reader_wgsl, WGPU_STRLEN}};
    WGPUShaderModule module =
        wgpuDeviceCreateShaderModule(device, &(WGPUShaderModuleDescriptor){&wgsl.chain});
    WGPUComputePipeline pipeline = wgpuDeviceCreateComputePipeline(
        device, &(WGPUComputePipelineDescriptor){
                    .compute = {.module = module, .entryPoint = {"main", WGPU_STRLEN}}});
    WGPUBindGroupLayout layout = wgpuComputePipelineGetBindGroupLayout(pipeline, 0);
    WGPUBindGroupEntry entries[] = {{.binding = 0, .buffer = shared, .size = WGPU_WHOLE_SIZE},
                                    {.binding = 1, .buffer = seen, .size = WGPU_WHOLE_SIZE}};
    WGPUBindGroup group = wgpuDeviceCreateBindGroup(
        device, &(WGPUBindGroupDescriptor){.layout = layout, .entryCount = 2, .entries = entries});

    WGPUComputePassEncoder pass = wgpuCommandEncoderBeginComputePass(encoder, NULL);
    wgpuComputePassEncoderSetPipeline(pass, pipeline);
    wgpuComputePassEncoderSetBindGroup(pass, 0, group, 0, NULL);
    wgpuComputePassEncoderDispatchWorkgroups(pass, PLACES / READER_THREADS + 1, 1, 1);
    wgpuComputePassEncoderEnd(pass);
    wgpuComputePassEncoderRelease(pass);
    wgpuBindGroupRelease(group);
    wgpuBindGroupLayoutRelease(layout);
    wgpuComputePipelineRelease(pipeline);
    wgpuShaderModuleRelease(module);
}

static void on_mapped(WGPUMapAsyncStatus status, WGPUStringView message, void *is_mapped,
                      void *unused) {
    (void)message;
    (void)unused;
    *(bool *)is_mapped = status == WGPUMapAsyncStatus_Success;
}

static void download(WGPUDevice device, WGPUBuffer buffer) {
    bool is_mapped = false;
    WGPUBufferMapCallbackInfo callback = {.mode = WGPUCallbackMode_AllowProcessEvents,
                                          .callback = on_mapped,
                                          .userdata1 = &is_mapped};
    wgpuBufferMapAsync(buffer, WGPUMapMode_Read, 0, sizeof particles, callback);
    wgpuDevicePoll(device, true, NULL);
    assert_true(is_mapped);
    memcpy(particles, wgpuBufferGetConstMappedRange(buffer, 0, sizeof particles), sizeof particles);
}

/* Leaves what the host's shader saw in `particles`. */
static void run_frame(skirl_world *world, uint32_t ticks, float fraction) {
    WGPUDevice device = skirl_device_webgpu(skirl_world_device(world));
    WGPUBuffer seen = make_buffer(device, WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc);
    WGPUBuffer readable = make_buffer(device, WGPUBufferUsage_MapRead | WGPUBufferUsage_CopyDst);
    WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(device, NULL);
    assert_ok(world, skirl_world_begin_frame(world, encoder));
    assert_ok(world, skirl_world_step_ticks(world, ticks, fraction));
    assert_ok(world, skirl_shared_fill_buffer(world));
    record_reader(device, encoder, skirl_shared_buffer(world), seen);
    wgpuCommandEncoderCopyBufferToBuffer(encoder, seen, 0, readable, 0, sizeof particles);

    WGPUCommandBuffer commands = wgpuCommandEncoderFinish(encoder, NULL);
    WGPUQueue queue = wgpuDeviceGetQueue(device);
    wgpuQueueSubmit(queue, 1, &commands);
    assert_ok(world, skirl_world_submitted(world));
    download(device, readable);
    wgpuQueueRelease(queue);
    wgpuCommandBufferRelease(commands);
    wgpuCommandEncoderRelease(encoder);
    wgpuBufferRelease(readable);
    wgpuBufferRelease(seen);
}

static two_fluids with_buffer(skirl_backend backend, skirl_device *device) {
    two_fluids fluids = two_fluids_create(backend, device);
    assert_null(skirl_shared_buffer(fluids.world));
    assert_ok(fluids.world, skirl_shared_reserve(fluids.world, PLACES));
    return fluids;
}

static void a_hosts_shader_sees_the_drawn_moment(void **state) {
    skirl_world *world = with_buffer(test_backend(state), test_device()).world;
    run_frame(world, 0, 0);
    check_against_capture(world, particles, 0);
    run_frame(world, 5, 0.25F);
    check_against_capture(world, particles, 0.75 * TEST_TICK);
    skirl_world_destroy(world);
}

static void it_sees_every_kind_of_body(void **state) {
    all_bodies bodies = all_bodies_create(test_backend(state), test_device());
    skirl_world *world = bodies.world;
    assert_ok(world, skirl_shared_reserve(world, PLACES));
    run_frame(world, 0, 0);
    check_bodies(world, particles, 0);
    run_frame(world, 4, 0.25F);
    check_bodies(world, particles, 0.75 * TEST_TICK);
    assert_ok(world, skirl_rigid_break(world, bodies.at[VASE]));
    assert_ok(world, skirl_body_destroy(world, bodies.at[ROPE]));
    assert_ok(world, skirl_world_shift_origin(world, (skirl_vec3){300, -200, 100}));
    run_frame(world, 1, 1);
    check_bodies(world, particles, 0);
    skirl_world_destroy(world);
}

static void a_destroyed_object_leaves_zeros_behind(void **state) {
    two_fluids fluids = with_buffer(test_backend(state), test_device());
    assert_ok(fluids.world, skirl_shared_fill_buffer(fluids.world));
    assert_ok(fluids.world, skirl_fluid_destroy(fluids.world, fluids.pool));
    run_frame(fluids.world, 1, 1);
    check_against_capture(fluids.world, particles, 0);
    static const skirl_shared_particle zeros[POOL_CAPACITY];
    assert_memory_equal(&particles[BLOB_PARTICLES], zeros, sizeof zeros);
    skirl_world_destroy(fluids.world);
}

static void it_outlives_its_device(void **state) {
    skirl_device_desc desc = skirl_device_defaults();
    skirl_device *doomed = NULL;
    assert_ok(NULL, skirl_device_open(&desc, &doomed, NULL));
    skirl_world *world = with_buffer(test_backend(state), doomed).world;
    skirl_device_report_lost(doomed);
    skirl_device_release(doomed);
    assert_int_equal(skirl_shared_fill_buffer(world), SKIRL_ERROR_DEVICE_LOST);
    assert_ok(world, skirl_world_recover(world, test_device()));
    run_frame(world, 2, 1);
    check_against_capture(world, particles, 0);
    skirl_world_destroy(world);
}

static void a_refused_call_leaves_the_buffer_as_it_was(void **state) {
    skirl_world *world = two_fluids_create(test_backend(state), test_device()).world;
    assert_refused(world, skirl_shared_fill_buffer(world), SKIRL_ERROR_ORDER,
                   "skirl_shared_reserve");
    assert_ok(world, skirl_shared_reserve(world, PLACES - 1));
    WGPUBuffer buffer = skirl_shared_buffer(world);
    assert_refused(world, skirl_shared_fill_buffer(world), SKIRL_ERROR_LIMIT, "need 1301 places");
    assert_refused(world, skirl_shared_reserve(world, 3000000), SKIRL_ERROR_LIMIT,
                   "capacity is 3000000; the largest buffer of this device holds 2796202");
    assert_ptr_equal(skirl_shared_buffer(world), buffer);
    assert_ok(world, skirl_shared_reserve(world, 0));
    assert_null(skirl_shared_buffer(world));
    skirl_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_BOTH(a_hosts_shader_sees_the_drawn_moment),
        TEST_ON_BOTH(it_sees_every_kind_of_body),
        TEST_ON_BOTH(a_destroyed_object_leaves_zeros_behind),
        TEST_ON_BOTH(it_outlives_its_device),
        TEST_ON_CPU(a_refused_call_leaves_the_buffer_as_it_was),
    };
    return TEST_RUN(tests);
}
