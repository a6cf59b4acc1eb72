#include "fluid/whitewater.h"

#include "base/error.h"
#include "fluid/drops_gpu.h"

#include "fluid/whitewater.wgsl.h"

/* Each thread takes at least four, which pays for its share of the scans. */
#define LEAST_CHUNK_DRAWS 1024U

_Static_assert(SKL_SPAWN_SUMS >= SKL_WHITEWATER_KINDS * SKL_SPAWN_CHUNKS, "each chunk has a sum");

skirl_result skl_whitewater_compile(skl_whitewater *whitewater, skl_gpu *gpu) {
    skl_program_desc desc = {.label = "whitewater count",
                             .source = skl_fluid_whitewater_wgsl,
                             .slots = {{SKL_SLOT_UNIFORM}, {SKL_SLOT_TABLE}, {SKL_SLOT_WRITE}},
                             .constants = {{"WRITES", 0}}};
    SKL_TRY(skl_gpu_program(gpu, &desc, &whitewater->count));
    desc.label = "whitewater write";
    desc.constants[0].value = 1;
    return skl_gpu_program(gpu, &desc, &whitewater->write);
}

void skl_whitewater_dispatch(const skl_whitewater *whitewater, skl_breaking breaking,
                             const skl_spawns *spawns, skl_gpu *gpu) {
    uint32_t most_chunks = skl_min_u32(SKL_SPAWN_CHUNKS, skl_gpu_max_groups(gpu));
    breaking.chunks =
        skl_min_u32(skl_divide_up(breaking.draw_count, LEAST_CHUNK_DRAWS), most_chunks);
    skl_binding bindings[] = {skl_gpu_upload(gpu, &breaking, sizeof breaking),
                              skl_fluid_drops(whitewater->fluid, gpu),
                              {spawns->buffer}};
    skl_gpu_dispatch(gpu, whitewater->count, bindings, breaking.chunks, SKL_WHITEWATER_KINDS);
    skl_gpu_dispatch(gpu, whitewater->write, bindings, breaking.chunks, SKL_WHITEWATER_KINDS);
}
