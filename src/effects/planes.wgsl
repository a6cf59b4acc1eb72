// Where a particle lies in the memory of the pools.
#include "effects/particle_shared.h"

// The word that holds a particle's first plane. Plane p is p * SKL_BLOCK_SIZE further on.
fn particle_word(pool_word: u32, index: u32) -> u32 {
    return pool_word + (index / SKL_BLOCK_SIZE) * SKL_BLOCK_WORDS + index % SKL_BLOCK_SIZE;
}
