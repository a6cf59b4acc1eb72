#include "world/seeds.h"

#include "bodies/state.h"
#include "fluid/state.h"
#include "world/world.h"

skl_seed_counts skl_world_seed_counts(const skirl_world *world) {
    return (skl_seed_counts){*skl_effects_play_count(world->effects), world->fluids->ever_made,
                             world->whitewater_made, world->bodies->made};
}

void skl_world_rewind_seeds(skirl_world *world, skl_seed_counts counts) {
    *skl_effects_play_count(world->effects) = counts.plays;
    world->fluids->ever_made = counts.fluids;
    world->whitewater_made = counts.whitewater;
    world->bodies->made = counts.bodies;
}
