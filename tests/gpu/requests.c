#include "requests.h"

#include "support/support.h"

static void keep_adapter(WGPURequestAdapterStatus status, WGPUAdapter adapter,
                         WGPUStringView message, void *answer, void *unused) {
    (void)status, (void)message, (void)unused;
    *(WGPUAdapter *)answer = adapter;
}

static void keep_device(WGPURequestDeviceStatus status, WGPUDevice device, WGPUStringView message,
                        void *answer, void *unused) {
    (void)status, (void)message, (void)unused;
    *(WGPUDevice *)answer = device;
}

WGPUAdapter test_request_adapter(WGPUInstance instance) {
    WGPUAdapter adapter = NULL;
    WGPURequestAdapterCallbackInfo callback = {
        .mode = WGPUCallbackMode_AllowSpontaneous, .callback = keep_adapter, .userdata1 = &adapter};
    wgpuInstanceRequestAdapter(instance, NULL, callback);
    assert_non_null(adapter);
    return adapter;
}

WGPUDevice test_request_device(WGPUAdapter adapter, const WGPUDeviceDescriptor *desc) {
    WGPUDevice device = NULL;
    WGPURequestDeviceCallbackInfo callback = {
        .mode = WGPUCallbackMode_AllowSpontaneous, .callback = keep_device, .userdata1 = &device};
    wgpuAdapterRequestDevice(adapter, desc, callback);
    assert_non_null(device);
    return device;
}
