/* A `skl_gpu` with a running total that dispatches add to. */
#ifndef TESTS_GPU_RIG_H
#define TESTS_GPU_RIG_H

#include "gpu/record.h"
#include "support/support.h"

typedef struct test_rig {
    skirl_allocator allocator;
    test_ledger counts;
    skirl_error error;
    skl_gpu *gpu;
    const skl_program *add;
    WGPUBuffer total;
    skl_readback *readback;
} test_rig;

#define assert_rig_ok(rig, call) rig_assert_ok(rig, call, __FILE__, __LINE__)
void rig_assert_ok(const test_rig *rig, skirl_result result, const char *file, int line);

skl_program_desc rig_add_desc(void);
void rig_create(test_rig *rig, skirl_device *device);

/* Fails if any memory is left. */
void rig_destroy(test_rig *rig);

/* These two record, so the gpu must be open. */
void rig_add(test_rig *rig, uint32_t amount);
void rig_request_total(test_rig *rig);

/* Waits for the requested total. */
uint32_t rig_take_total(test_rig *rig);

/* Adds in a submit of its own, and reads the total back. */
uint32_t rig_add_now(test_rig *rig, uint32_t amount);

#endif
