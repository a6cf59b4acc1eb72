/* The bodies and the fluids in a snapshot, and what joins them to the effects. */
#include "bodies/wet/wet.h"
#include "world/whitewater.h"
#include "world/world.h"

void skl_world_archive_matter(skirl_world *world, skl_archive *archive) {
    skl_bodies_archive(world->bodies, archive, world->tick_rate, world->seed);
    skl_fluids_archive(world->fluids, archive, world->tick_rate, world->seed,
                       skl_bodies_room(world->bodies));
    if (skl_archive_loads(archive)) {
        skl_archive_try(archive, skl_world_refit_matter(world));
    }
    skl_world_archive_whitewater(world, archive);
    skl_world_archive_reactions(world, archive);
}
