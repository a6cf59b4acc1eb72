/* Opening a device of Skirl's own. */
#include "base/error.h"
#include "gpu/device.h"

#include <string.h>

typedef struct request {
    bool answered;
    WGPUAdapter adapter;
    WGPUDevice device;
    char message[256];
} request;

static void on_adapter(WGPURequestAdapterStatus status, WGPUAdapter adapter, WGPUStringView message,
                       void *user, void *unused) {
    (void)unused;
    (void)message;
    request *answer = user;
    answer->answered = true;
    answer->adapter = status == WGPURequestAdapterStatus_Success ? adapter : NULL;
}

static void on_device(WGPURequestDeviceStatus status, WGPUDevice device, WGPUStringView message,
                      void *user, void *unused) {
    (void)unused;
    request *answer = user;
    answer->answered = true;
    answer->device = status == WGPURequestDeviceStatus_Success ? device : NULL;
    skl_copy_string_view(answer->message, sizeof answer->message, message);
}

static void on_lost(const WGPUDevice *handle, WGPUDeviceLostReason reason, WGPUStringView message,
                    void *device, void *unused) {
    (void)handle;
    (void)reason;
    (void)message;
    (void)unused;
    skirl_device_report_lost(device);
}

static void on_uncaught(const WGPUDevice *handle, WGPUErrorType type, WGPUStringView message,
                        void *device, void *unused) {
    (void)handle;
    (void)unused;
    skl_device_note_error(device, type, message);
}

static void wait_for_answer(WGPUInstance instance, const request *answer) {
    while (!answer->answered) {
        wgpuInstanceProcessEvents(instance);
    }
}

/* Leaves the adapter's instance in `device`. */
static WGPUAdapter find_adapter(skirl_device *device, bool fallback) {
    WGPUInstance instance = skl_create_instance(fallback);
    if (!instance) {
        return NULL;
    }
    request answer = {0};
    WGPURequestAdapterOptions options = {
        .featureLevel = WGPUFeatureLevel_Core,
        .powerPreference = WGPUPowerPreference_HighPerformance,
    };
    WGPURequestAdapterCallbackInfo callback = {
        .mode = WGPUCallbackMode_AllowProcessEvents,
        .callback = on_adapter,
        .userdata1 = &answer,
    };
    wgpuInstanceRequestAdapter(instance, &options, callback);
    wait_for_answer(instance, &answer);
    if (answer.adapter) {
        device->instance = instance;
    } else {
        wgpuInstanceRelease(instance);
    }
    return answer.adapter;
}

static WGPULimits choose_limits(WGPUAdapter adapter, bool large_buffers) {
    /* A limit with every bit set is "undefined", which asks for the default. */
    WGPULimits limits;
    memset(&limits, 0xFF, sizeof limits);
    limits.nextInChain = NULL;
    WGPULimits most = {0};
    if (large_buffers && wgpuAdapterGetLimits(adapter, &most) == WGPUStatus_Success) {
        limits.maxBufferSize = most.maxBufferSize;
        limits.maxStorageBufferBindingSize = most.maxStorageBufferBindingSize;
    }
    return limits;
}

static skirl_result request_device(skirl_device *device, WGPUAdapter adapter,
                                   const skirl_device_desc *desc, skirl_error *error) {
    WGPULimits limits = choose_limits(adapter, desc->large_buffers);
    WGPUFeatureName timestamps = WGPUFeatureName_TimestampQuery;
    WGPUDeviceDescriptor descriptor = {
        .label = skl_string_view("skirl"),
        .requiredFeatureCount = desc->timestamps && wgpuAdapterHasFeature(adapter, timestamps),
        .requiredFeatures = &timestamps,
        .requiredLimits = &limits,
        .deviceLostCallbackInfo = {.mode = WGPUCallbackMode_AllowSpontaneous,
                                   .callback = on_lost,
                                   .userdata1 = device},
        .uncapturedErrorCallbackInfo = {.callback = on_uncaught, .userdata1 = device},
    };
    request answer = {0};
    WGPURequestDeviceCallbackInfo callback = {
        .mode = WGPUCallbackMode_AllowProcessEvents,
        .callback = on_device,
        .userdata1 = &answer,
    };
    wgpuAdapterRequestDevice(adapter, &descriptor, callback);
    wait_for_answer(device->instance, &answer);
    if (!answer.device) {
        return SKL_FAIL(error, SKIRL_ERROR_NO_DEVICE, "the adapter gave no device: %s",
                        answer.message);
    }
    device->handle = answer.device;
    return skl_device_describe(device, adapter, desc->timestamps, error);
}

static skirl_result connect_device(skirl_device *device, const skirl_device_desc *desc,
                                   skirl_error *error) {
    WGPUAdapter adapter = find_adapter(device, false);
    if (!adapter) {
        adapter = find_adapter(device, true);
    }
    if (!adapter) {
        return SKL_FAIL(error, SKIRL_ERROR_NO_DEVICE,
                        "WebGPU found no adapter; install a Vulkan driver, such as Mesa's");
    }
    skirl_result result = request_device(device, adapter, desc, error);
    wgpuAdapterRelease(adapter);
    return result;
}

void skirl_device_init(skirl_device_desc *desc, size_t size) {
    skirl_device_desc defaults = {.large_buffers = true};
    skl_give_struct(desc, size, &defaults, sizeof defaults);
}

skirl_result skirl_device_open(const skirl_device_desc *desc, skirl_device **device,
                               skirl_error *error) {
    skirl_device_desc full = skirl_device_defaults();
    SKL_TRY(skl_take_desc(error, "skirl_device", desc, &full));
    SKL_TRY(SKL_REQUIRE(error, device));
    skirl_device *opened = NULL;
    SKL_TRY(skl_device_create(&full.allocator, &opened, error));
    skirl_result result = connect_device(opened, &full, error);
    if (result != SKIRL_OK) {
        skirl_device_release(opened);
        return result;
    }
    opened->may_submit = true;
    if (full.max_groups != 0 && full.max_groups < opened->info.max_groups) {
        opened->info.max_groups = full.max_groups;
    }
    *device = opened;
    return SKIRL_OK;
}
