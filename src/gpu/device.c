#include "gpu/device.h"

#include "base/alloc.h"
#include "base/error.h"
#include "gpu/programs.h"
#include "skirl/webgpu.h"

#include <stdio.h>

skirl_result skl_device_create(const skirl_allocator *allocator, skirl_device **device,
                               skirl_error *error) {
    SKL_TRY(skl_check_allocator(error, allocator));
    *device = skl_alloc(allocator, 1, sizeof **device);
    if (!*device) {
        return SKL_OUT_OF_MEMORY(error, "a device");
    }
    (*device)->allocator = *allocator;
    (*device)->references = 1;
    return SKIRL_OK;
}

void skirl_device_release(skirl_device *device) {
    if (!device || --device->references > 0) {
        return;
    }
    skl_programs_release(device);
    for (size_t i = 0; i < SKL_COUNT(device->samplers); i++) {
        if (device->samplers[i]) {
            wgpuSamplerRelease(device->samplers[i]);
        }
    }
    if (device->queue) {
        wgpuQueueRelease(device->queue);
    }
    if (device->handle) {
        wgpuDeviceRelease(device->handle);
    }
    if (device->instance) {
        wgpuInstanceRelease(device->instance);
    }
    skirl_allocator allocator = device->allocator;
    skl_free(&allocator, device);
}

static const char *graphics_api_name(WGPUBackendType type) {
    static const char *const names[] = {
        [WGPUBackendType_WebGPU] = "WebGPU",      [WGPUBackendType_D3D11] = "Direct3D 11",
        [WGPUBackendType_D3D12] = "Direct3D 12",  [WGPUBackendType_Metal] = "Metal",
        [WGPUBackendType_Vulkan] = "Vulkan",      [WGPUBackendType_OpenGL] = "OpenGL",
        [WGPUBackendType_OpenGLES] = "OpenGL ES",
    };
    return (size_t)type < SKL_COUNT(names) && names[type] ? names[type] : "unknown";
}

/* An adapter of unknown type is taken for the weaker kind of hardware. */
static skirl_adapter_kind adapter_kind(WGPUAdapterType type) {
    if (type == WGPUAdapterType_CPU) {
        return SKIRL_ADAPTER_SOFTWARE;
    }
    return type == WGPUAdapterType_DiscreteGPU ? SKIRL_ADAPTER_DISCRETE : SKIRL_ADAPTER_INTEGRATED;
}

skirl_result skl_device_describe(skirl_device *device, WGPUAdapter adapter, bool timestamps,
                                 skirl_error *error) {
    WGPUAdapterInfo adapter_info = {0};
    if (wgpuDeviceGetLimits(device->handle, &device->limits) != WGPUStatus_Success ||
        wgpuAdapterGetInfo(adapter, &adapter_info) != WGPUStatus_Success) {
        return SKL_FAIL(error, SKIRL_ERROR_DEVICE, "the adapter does not describe itself");
    }
    skirl_device_info *info = &device->info;
    skl_copy_string_view(info->name, sizeof info->name, adapter_info.device);
    skl_copy_string_view(info->driver, sizeof info->driver, adapter_info.description);
    (void)snprintf(info->graphics_api, sizeof info->graphics_api, "%s",
                   graphics_api_name(adapter_info.backendType));
    info->kind = adapter_kind(adapter_info.adapterType);
    wgpuAdapterInfoFreeMembers(adapter_info);

    const WGPULimits *limits = &device->limits;
    info->max_buffer_bytes = limits->maxBufferSize < limits->maxStorageBufferBindingSize
                                 ? limits->maxBufferSize
                                 : limits->maxStorageBufferBindingSize;
    info->max_texture_size = limits->maxTextureDimension2D;
    info->max_groups = limits->maxComputeWorkgroupsPerDimension;
    info->timestamps =
        timestamps && wgpuDeviceHasFeature(device->handle, WGPUFeatureName_TimestampQuery);
    device->queue = wgpuDeviceGetQueue(device->handle);
    return skl_check_limits(limits, error);
}

void skirl_lend_init(skirl_lend_desc *desc, size_t size) {
    skirl_lend_desc defaults = {0};
    skl_give_struct(desc, size, &defaults, sizeof defaults);
}

skirl_result skirl_device_lend(const skirl_lend_desc *desc, skirl_device **device,
                               skirl_error *error) {
    skirl_lend_desc lend = skirl_lend_defaults();
    SKL_TRY(skl_take_desc(error, "skirl_lend", desc, &lend));
    SKL_TRY(SKL_REQUIRE(error, lend.adapter));
    SKL_TRY(SKL_REQUIRE(error, lend.device));
    SKL_TRY(SKL_REQUIRE(error, device));

    skirl_device *lent = NULL;
    SKL_TRY(skl_device_create(&lend.allocator, &lent, error));
    lent->may_submit = lend.may_submit;
    lent->handle = lend.device;
    wgpuDeviceAddRef(lent->handle);
    lent->instance = lend.instance;
    if (lent->instance) {
        wgpuInstanceAddRef(lent->instance);
    }
    skirl_result result = skl_device_describe(lent, lend.adapter, lend.timestamps, error);
    if (result != SKIRL_OK) {
        skirl_device_release(lent);
        return result;
    }
    *device = lent;
    return SKIRL_OK;
}

void skirl_device_get_info(const skirl_device *device, skirl_device_info *info) {
    if (device && info) {
        skl_give_struct(info, info->size, &device->info, sizeof device->info);
    }
}

void skirl_device_report_lost(skirl_device *device) {
    if (device) {
        device->lost = true;
    }
}

WGPUDevice skirl_device_webgpu(const skirl_device *device) {
    return device ? device->handle : NULL;
}
