/* What the files that put effects in a snapshot share. */
#ifndef SKL_EFFECTS_ARCHIVE_H
#define SKL_EFFECTS_ARCHIVE_H

#include "archive/archive.h"
#include "effects/state.h"

/* library_archive.c */

/* `has_new_clock` is whether a load has changed the tick rate or the seed. */
void skl_archive_definitions(skl_archive *archive, skl_effects *effects, bool has_new_clock);

/* By its pool's slot. It may be NULL. */
void skl_archive_system_name(skl_archive *archive, const skl_effects *effects, skl_system **system);

/* pools_archive.c. The particles and the tallies, once the emitters are there. */
void skl_archive_pools(skl_archive *archive, skl_effects *effects);

#endif
