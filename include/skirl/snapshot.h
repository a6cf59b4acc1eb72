/* Skirl: saving a whole world and restoring it, for rollback, replay and long shots.
 *
 * A snapshot is plain bytes that any world can restore, in any process and on either back end. On
 * the same back end and adapter, the world then goes on with the same bits.
 *
 * In each call `scene` is the scene that is running in the world, or NULL if there is none. */
#ifndef SKIRL_SNAPSHOT_H
#define SKIRL_SNAPSHOT_H

#include "skirl/scene.h"

/* The version of the format that this release writes. It opens all earlier ones too. */
#define SKIRL_SNAPSHOT_VERSION 1U

/* Writes a snapshot into `buffer`, and its length into `bytes`. With a NULL buffer it only gives
 * the length; with too short a one it gives the length and SKIRL_ERROR_LIMIT.
 *
 * A world on the CPU saves at once and allocates nothing. One on the GPU blocks until the GPU has
 * caught up. Inside a frame, or on a device lent without may_submit, request and poll instead. */
SKIRL_API skirl_result skirl_snapshot_save(skirl_world *world, const skirl_scene *scene,
                                           void *buffer, size_t capacity, size_t *bytes);

/* Saves the world as it is now, without blocking, on either back end. Call it where you may step.
 * This allocates. Up to SKIRL_MAX_SNAPSHOT_REQUESTS can wait to be collected. */
#define SKIRL_MAX_SNAPSHOT_REQUESTS 16
SKIRL_API skirl_result skirl_snapshot_request(skirl_world *world, const skirl_scene *scene);

/* Collects the oldest request, or gives SKIRL_PENDING until it has arrived. `buffer` and `bytes`
 * are as for saving; the request waits until it is given a buffer that is long enough. */
SKIRL_API skirl_result skirl_snapshot_poll(skirl_world *world, void *buffer, size_t capacity,
                                           size_t *bytes);

/* Makes the world what it was at the save, whatever it holds now. The handles of that time are
 * valid again. Forget all others: they are stale, and their ids may be given out anew. The world
 * keeps its back end, device, threads, hooks and views. Its axes and units must be those of the
 * snapshot. Call it where you may step; it never blocks, and `data` may go when it returns.
 *
 * `scene` need not have been started, but must have been read from the same text and overrides.
 *
 * A snapshot that is truncated, altered or newer is refused. After any failure the world and the
 * scene are as they were. */
SKIRL_API skirl_result skirl_snapshot_restore(skirl_world *world, skirl_scene *scene,
                                              const void *data, size_t bytes);

/* The same with a file, whose path is UTF-8. The file appears whole or not at all. */
SKIRL_API skirl_result skirl_snapshot_save_file(skirl_world *world, const skirl_scene *scene,
                                                const char *path);
SKIRL_API skirl_result skirl_snapshot_restore_file(skirl_world *world, skirl_scene *scene,
                                                   const char *path);

#endif
