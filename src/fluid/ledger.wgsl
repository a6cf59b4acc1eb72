#include "fluid/index_shared.h"

// All but `ids_taken` is reported to the CPU, as solver_gpu.h's skl_fluid_ledger.
struct Ledger {
    tallies: array<atomic<u32>, SKL_TALLIES>,
    wet_blocks: u32,
    padding: u32,
    reactions: array<atomic<u32>, SKL_REACTION_WORDS>,
    ids_taken: array<atomic<u32>>, // A bit for each.
}
