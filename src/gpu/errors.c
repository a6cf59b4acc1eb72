/* WebGPU's errors as results. Left uncaught, wgpu-native aborts the process on one. */
#include "base/error.h"
#include "gpu/device.h"

void skl_copy_string_view(char *to, size_t capacity, WGPUStringView from) {
    size_t length = 0;
    bool in_gap = false;
    for (size_t i = 0; from.data && i < from.length && from.data[i] && length + 2 < capacity; i++) {
        if (from.data[i] == ' ' || from.data[i] == '\n') {
            in_gap = length > 0;
            continue;
        }
        if (in_gap) {
            to[length++] = ' ';
        }
        in_gap = false;
        to[length++] = from.data[i];
    }
    to[length] = '\0';
}

skirl_result skl_device_check_alive(const skirl_device *device, skirl_error *error) {
    if (!device->lost) {
        return SKIRL_OK;
    }
    return SKL_FAIL(error, SKIRL_ERROR_DEVICE_LOST,
                    "the device is lost; go on with skirl_world_recover");
}

void skl_device_note_error(skirl_device *device, WGPUErrorType type, WGPUStringView message) {
    if (type == WGPUErrorType_NoError || device->caught.result != SKIRL_OK) {
        return;
    }
    device->caught.result =
        type == WGPUErrorType_OutOfMemory ? SKIRL_ERROR_LIMIT : SKIRL_ERROR_DEVICE;
    skl_copy_string_view(device->caught.message, sizeof device->caught.message, message);
}

void skl_device_begin_catching(skirl_device *device) {
    wgpuDevicePushErrorScope(device->handle, WGPUErrorFilter_Validation);
    wgpuDevicePushErrorScope(device->handle, WGPUErrorFilter_OutOfMemory);
}

static void on_scope_popped(WGPUPopErrorScopeStatus status, WGPUErrorType type,
                            WGPUStringView message, void *device, void *unused) {
    (void)unused;
    if (status == WGPUPopErrorScopeStatus_Success) {
        skl_device_note_error(device, type, message);
    }
}

skirl_result skl_device_end_catching(skirl_device *device, const char *what, skirl_error *error) {
    WGPUPopErrorScopeCallbackInfo callback = {
        .mode = WGPUCallbackMode_AllowSpontaneous,
        .callback = on_scope_popped,
        .userdata1 = device,
    };
    wgpuDevicePopErrorScope(device->handle, callback);
    wgpuDevicePopErrorScope(device->handle, callback);
    skirl_result result = device->caught.result;
    device->caught.result = SKIRL_OK;
    SKL_TRY(skl_device_check_alive(device, error));
    if (result == SKIRL_OK) {
        return SKIRL_OK;
    }
    const char *cause = result == SKIRL_ERROR_LIMIT ? "has no memory for" : "refused";
    return SKL_FAIL(error, result, "the device %s %s: %s", cause, what, device->caught.message);
}
