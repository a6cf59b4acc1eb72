// The twin of spawns.h.
#include "fields/spawn_shared.h"

struct SpawnQueue {
    counts: array<skl_spawn_count, SKL_MAX_SPAWN_RUNS>,
    sums: array<u32, SKL_SPAWN_SUMS>,
    bursts: array<skl_burst, SKL_MAX_BURSTS>,
    spawns: array<skl_spawn>,
}

// Of `total` spawns, a run keeps those whose rank is a multiple of this.
fn spawn_stride(total: u32, room: u32) -> u32 {
    return max((total + room - 1u) / room, 1u);
}

fn spawn_count(total: u32, stride: u32) -> skl_spawn_count {
    let queued = (total + stride - 1u) / stride;
    return skl_spawn_count(queued, total - queued);
}
