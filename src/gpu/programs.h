/* Compiled pipelines, which a device keeps for all its worlds. */
#ifndef SKL_GPU_PROGRAMS_H
#define SKL_GPU_PROGRAMS_H

#include "gpu/record.h"

struct skl_program {
    skl_program *next;
    skl_program_desc desc;
    uint32_t slot_count;
    uint8_t used_slots[SKL_MAX_SLOTS]; /* In order. */
    WGPUBindGroupLayout layout;
    WGPUComputePipeline compute; /* One of these two. */
    WGPURenderPipeline render;
};

/* Whether the slot's offset is given at each use, so that one bind group serves every upload. */
static inline bool skl_slot_is_dynamic(skl_slot slot) {
    return slot.kind == SKL_SLOT_UNIFORM || slot.kind == SKL_SLOT_TABLE;
}

void skl_programs_release(skirl_device *device);

#endif
