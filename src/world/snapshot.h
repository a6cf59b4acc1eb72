/* Saving and restoring a world, with whatever runs it from above. */
#ifndef SKL_WORLD_SNAPSHOT_H
#define SKL_WORLD_SNAPSHOT_H

#include "archive/container.h"

/* It starts as zeros. */
typedef struct skl_snapshots {
    skl_journal journal;
    struct skl_save *oldest; /* Of the requests that wait to be collected. */
    uint32_t restores;
} skl_snapshots;

/* Saves or loads the last section but one, for a scene. */
typedef struct skl_rider {
    void (*archive)(skl_archive *archive, skirl_world *world, void *object);
    void *object;
} skl_rider;

/* These are as their public namesakes. */
skirl_result skl_world_save(skirl_world *world, skl_rider rider, void *buffer, size_t capacity,
                            size_t *bytes);
skirl_result skl_world_request_save(skirl_world *world, skl_rider rider);
skirl_result skl_world_restore(skirl_world *world, skl_rider rider, const void *data, size_t bytes);

/* Hands the events that have just come from the GPU, from that place in the queue on, to the
 * requests that were made after they happened. */
void skl_world_share_late_events(skirl_world *world, uint32_t first);

/* Drops the requests that depend on the device, or else all. */
void skl_world_drop_saves(skirl_world *world, bool all);

/* world_archive.c. Every section up to the rider's. */
void skl_archive_world(skl_archive *archive, skirl_world *world);

#endif
