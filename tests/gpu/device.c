/* Opening, lending, timing and losing a device. */
#include "requests.h"
#include "rig.h"

#include <string.h>

typedef struct test_host {
    WGPUInstance instance;
    WGPUAdapter adapter;
    WGPUDevice device;
} test_host;

static WGPULimits default_limits(void) {
    WGPULimits limits;
    memset(&limits, 0xFF, sizeof limits);
    limits.nextInChain = NULL;
    return limits;
}

/* It sets no error callback, so wgpu-native aborts on any error that Skirl lets through. */
static test_host open_host(WGPULimits limits) {
    test_host host = {.instance = wgpuCreateInstance(NULL)};
    host.adapter = test_request_adapter(host.instance);
    host.device =
        test_request_device(host.adapter, &(WGPUDeviceDescriptor){.requiredLimits = &limits});
    return host;
}

static void close_host(test_host host) {
    wgpuDeviceRelease(host.device);
    wgpuAdapterRelease(host.adapter);
    wgpuInstanceRelease(host.instance);
}

static skirl_lend_desc lend_desc(test_host host) {
    skirl_lend_desc desc = skirl_lend_defaults();
    desc.instance = host.instance;
    desc.adapter = host.adapter;
    desc.device = host.device;
    return desc;
}

static void create_lent_rig(test_rig *rig, test_host host, bool may_submit) {
    skirl_lend_desc desc = lend_desc(host);
    desc.may_submit = may_submit;
    skirl_device *device = NULL;
    assert_int_equal(skirl_device_lend(&desc, &device, NULL), SKIRL_OK);
    assert_ptr_equal(skirl_device_webgpu(device), host.device);
    rig_create(rig, device);
    skirl_device_release(device);
}

static void create_own_rig(test_rig *rig, skirl_device_desc desc) {
    skirl_device *device = NULL;
    assert_int_equal(skirl_device_open(&desc, &device, NULL), SKIRL_OK);
    rig_create(rig, device);
    skirl_device_release(device);
}

static void submit(test_host host, WGPUCommandEncoder encoder) {
    WGPUCommandBuffer commands = wgpuCommandEncoderFinish(encoder, NULL);
    WGPUQueue queue = wgpuDeviceGetQueue(host.device);
    wgpuQueueSubmit(queue, 1, &commands);
    wgpuQueueRelease(queue);
    wgpuCommandBufferRelease(commands);
    wgpuCommandEncoderRelease(encoder);
}

static void the_test_device_has_default_limits_and_is_not_opengl(void **state) {
    (void)state;
    skirl_device_info info = {.size = sizeof info};
    skirl_device_get_info(test_device(), &info);
    const char *modern_apis = "Vulkan, Metal, Direct3D 12";
    assert_true(info.name[0] && info.graphics_api[0]);
    assert_contains(modern_apis, info.graphics_api);
    assert_int_equal(info.max_buffer_bytes, 128 << 20);
    assert_int_equal(info.max_groups, 65535);
    assert_false(info.timestamps);
}

static void a_lent_device_records_only_in_the_hosts_frame(void **state) {
    (void)state;
    test_host host = open_host(default_limits());
    test_rig rig;
    create_lent_rig(&rig, host, false);
    assert_int_equal(skl_gpu_open(rig.gpu), SKIRL_ERROR_ORDER);
    assert_int_equal(skl_gpu_submitted(rig.gpu), SKIRL_ERROR_ORDER);

    WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(host.device, NULL);
    assert_rig_ok(&rig, skl_gpu_begin_frame(rig.gpu, encoder));
    assert_int_equal(skl_gpu_begin_frame(rig.gpu, encoder), SKIRL_ERROR_ORDER);
    for (uint32_t amount = 1; amount <= 100; amount *= 10) {
        assert_rig_ok(&rig, skl_gpu_open(rig.gpu));
        rig_add(&rig, amount);
        rig_request_total(&rig);
        assert_rig_ok(&rig, skl_gpu_close(rig.gpu));
    }
    assert_int_equal(skl_gpu_wait(rig.gpu), SKIRL_ERROR_ORDER);
    submit(host, encoder);
    assert_rig_ok(&rig, skl_gpu_submitted(rig.gpu));
    assert_int_equal(rig_take_total(&rig), 111);
    rig_destroy(&rig);
    close_host(host);
}

static void errors_never_reach_the_host(void **state) {
    (void)state;
    test_host host = open_host(default_limits());
    test_rig rig;
    create_lent_rig(&rig, host, true);
    WGPUBuffer buffer = NULL;
    WGPUBufferUsage forbidden = WGPUBufferUsage_MapRead | WGPUBufferUsage_Storage;
    assert_int_equal(skl_gpu_buffer(rig.gpu, "odd", 4, forbidden, &buffer), SKIRL_ERROR_DEVICE);
    assert_rig_ok(&rig, skl_gpu_open(rig.gpu));
    skl_gpu_clear(rig.gpu, rig.total, 0, 4096);
    assert_int_equal(skl_gpu_close(rig.gpu), SKIRL_ERROR_DEVICE);
    assert_int_equal(rig_add_now(&rig, 3), 3);
    rig_destroy(&rig);
    close_host(host);
}

static void a_device_below_the_default_limits_is_refused(void **state) {
    (void)state;
    WGPULimits limits = default_limits();
    limits.maxStorageBuffersPerShaderStage = 4;
    test_host host = open_host(limits);
    skirl_lend_desc desc = lend_desc(host);
    skirl_device *device = NULL;
    skirl_error error;
    assert_int_equal(skirl_device_lend(&desc, &device, &error), SKIRL_ERROR_LIMIT);
    assert_contains(error.message, "maxStorageBuffersPerShaderStage is 4");
    desc.adapter = NULL;
    assert_int_equal(skirl_device_lend(&desc, &device, &error), SKIRL_ERROR_INVALID);
    assert_contains(error.message, "adapter");
    assert_null(device);
    close_host(host);
}

static void limits_are_raised_only_as_far_as_needed_and_allowed(void **state) {
    (void)state;
    test_host host = open_host(default_limits());
    WGPULimits limits = default_limits();
    assert_int_equal(skirl_device_raise_limits(host.adapter, 1000, &limits), SKIRL_OK);
    assert_true(limits.maxBufferSize == WGPU_LIMIT_U64_UNDEFINED);
    assert_int_equal(skirl_device_raise_limits(host.adapter, 10000000, &limits), SKIRL_OK);
    assert_int_equal(limits.maxBufferSize, 1200000000);
    close_host(open_host(limits));
    assert_int_equal(skirl_device_raise_limits(host.adapter, UINT32_MAX, &limits),
                     SKIRL_ERROR_INVALID);
    close_host(host);
}

static void assert_lost(test_rig *rig) {
    WGPUBuffer buffer = NULL;
    assert_true(skl_gpu_is_lost(rig->gpu));
    assert_int_equal(skl_gpu_open(rig->gpu), SKIRL_ERROR_DEVICE_LOST);
    assert_int_equal(skl_gpu_wait(rig->gpu), SKIRL_ERROR_DEVICE_LOST);
    assert_int_equal(skl_gpu_buffer(rig->gpu, "late", 4, WGPUBufferUsage_Storage, &buffer),
                     SKIRL_ERROR_DEVICE_LOST);
    skl_gpu_poll(rig->gpu);
    rig_destroy(rig);
}

static void a_loss_that_the_host_reports_stops_all_work(void **state) {
    (void)state;
    test_host host = open_host(default_limits());
    test_rig rig;
    create_lent_rig(&rig, host, true);
    assert_rig_ok(&rig, skl_gpu_open(rig.gpu));
    rig_add(&rig, 1);
    rig_request_total(&rig);
    wgpuDeviceDestroy(host.device);
    skirl_device_report_lost(skl_gpu_device(rig.gpu));
    rig_add(&rig, 1);
    assert_int_equal(skl_gpu_close(rig.gpu), SKIRL_ERROR_DEVICE_LOST);
    assert_lost(&rig);
    close_host(host);
}

static void the_loss_of_skirls_own_device_is_noticed(void **state) {
    (void)state;
    test_rig rig;
    create_own_rig(&rig, skirl_device_defaults());
    assert_rig_ok(&rig, skl_gpu_open(rig.gpu));
    rig_add(&rig, 1);
    rig_request_total(&rig);
    assert_rig_ok(&rig, skl_gpu_close(rig.gpu));
    wgpuDeviceDestroy(skirl_device_webgpu(skl_gpu_device(rig.gpu)));
    skl_gpu_poll(rig.gpu);
    if (skl_gpu_open(rig.gpu) == SKIRL_OK) {
        rig_add(&rig, 1);
        assert_int_equal(skl_gpu_close(rig.gpu), SKIRL_ERROR_DEVICE_LOST);
    }
    assert_lost(&rig);
}

static void the_passes_of_one_label_are_summed(void **state) {
    (void)state;
    skirl_device_desc desc = skirl_device_defaults();
    desc.timestamps = true;
    test_rig rig;
    create_own_rig(&rig, desc);
    skl_program_desc other = rig_add_desc();
    other.label = "other";
    const skl_program *programs[2] = {rig.add};
    assert_rig_ok(&rig, skl_gpu_program(rig.gpu, &other, &programs[1]));
    for (int frame = 0; frame < 20; frame++) {
        assert_rig_ok(&rig, skl_gpu_open(rig.gpu));
        for (int pass = 0; pass < 6; pass++) {
            rig.add = programs[pass % 2];
            rig_add(&rig, 1);
        }
        assert_rig_ok(&rig, skl_gpu_close(rig.gpu));
    }
    assert_rig_ok(&rig, skl_gpu_wait(rig.gpu));
    skirl_pass_time times[4];
    assert_int_equal(skl_gpu_get_pass_times(rig.gpu, times, 4), 2);
    assert_string_equal(times[0].name, "add");
    assert_string_equal(times[1].name, "other");
    assert_true(times[0].seconds > 0 && times[1].seconds > 0);
    assert_int_equal(rig_add_now(&rig, 0), 120);
    rig_destroy(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_test_device_has_default_limits_and_is_not_opengl),
        cmocka_unit_test(a_lent_device_records_only_in_the_hosts_frame),
        cmocka_unit_test(errors_never_reach_the_host),
        cmocka_unit_test(a_device_below_the_default_limits_is_refused),
        cmocka_unit_test(limits_are_raised_only_as_far_as_needed_and_allowed),
        cmocka_unit_test(a_loss_that_the_host_reports_stops_all_work),
        cmocka_unit_test(the_loss_of_skirls_own_device_is_noticed),
        cmocka_unit_test(the_passes_of_one_label_are_summed),
    };
    return TEST_RUN(tests);
}
