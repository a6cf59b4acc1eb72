/* WebGPU's adapters and devices, asked for as a host would. wgpu-native answers at once, and a test
 * fails if the answer is none. */
#ifndef TESTS_GPU_REQUESTS_H
#define TESTS_GPU_REQUESTS_H

#include "skirl/webgpu.h"

WGPUAdapter test_request_adapter(WGPUInstance instance);
WGPUDevice test_request_device(WGPUAdapter adapter, const WGPUDeviceDescriptor *desc);

#endif
