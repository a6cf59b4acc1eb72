#include "rig.h"

#include "add.wgsl.h"

void rig_assert_ok(const test_rig *rig, skirl_result result, const char *file, int line) {
    if (result != SKIRL_OK) {
        print_error("%s\n", rig->error.message);
        _fail(file, line);
    }
}

skl_program_desc rig_add_desc(void) {
    return (skl_program_desc){
        .label = "add",
        .source = skl_add_wgsl,
        .slots = {{SKL_SLOT_UNIFORM}, {SKL_SLOT_TABLE}, {SKL_SLOT_WRITE}},
    };
}

void rig_create(test_rig *rig, skirl_device *device) {
    *rig = (test_rig){.allocator = test_counting_allocator(&rig->counts)};
    skl_program_desc desc = rig_add_desc();
    WGPUBufferUsage usage =
        WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc | WGPUBufferUsage_CopyDst;
    assert_rig_ok(rig, skl_gpu_create(device, &rig->allocator, &rig->error, &rig->gpu));
    assert_rig_ok(rig, skl_gpu_program(rig->gpu, &desc, &rig->add));
    assert_rig_ok(rig, skl_gpu_buffer(rig->gpu, "total", sizeof(uint32_t), usage, &rig->total));
    assert_rig_ok(rig, skl_readback_create(rig->gpu, "total", sizeof(uint32_t), &rig->readback));
}

void rig_destroy(test_rig *rig) {
    skl_readback_destroy(rig->readback);
    wgpuBufferRelease(rig->total);
    skl_gpu_destroy(rig->gpu);
    assert_int_equal(rig->counts.blocks, 0);
}

void rig_add(test_rig *rig, uint32_t amount) {
    const uint32_t index = 0;
    skl_binding bindings[3] = {[2] = {.buffer = rig->total}};
    bindings[0] = skl_gpu_upload(rig->gpu, &index, sizeof index);
    bindings[1] = skl_gpu_upload(rig->gpu, &amount, sizeof amount);
    skl_gpu_dispatch(rig->gpu, rig->add, bindings, 1, 1);
}

void rig_request_total(test_rig *rig) {
    skl_gpu_copy(rig->gpu, (skl_binding){.buffer = rig->total}, skl_readback_target(rig->readback),
                 0, sizeof(uint32_t));
}

uint32_t rig_take_total(test_rig *rig) {
    assert_rig_ok(rig, skl_gpu_wait(rig->gpu));
    const uint32_t *data = skl_readback_data(rig->readback);
    assert_non_null(data);
    uint32_t total = data ? *data : 0;
    skl_readback_reset(rig->readback);
    return total;
}

uint32_t rig_add_now(test_rig *rig, uint32_t amount) {
    assert_rig_ok(rig, skl_gpu_open(rig->gpu));
    rig_add(rig, amount);
    rig_request_total(rig);
    assert_rig_ok(rig, skl_gpu_close(rig->gpu));
    return rig_take_total(rig);
}
