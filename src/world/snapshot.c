/* Saving at once, saving by request, and restoring. */
#include "skirl/snapshot.h"
#include "fields/archive.h"
#include "world/world.h"

#include <inttypes.h>
#include <string.h>

/* A requested snapshot. The events are its last section, which is written when it is collected,
 * since those of the GPU's last ticks are still on their way when it is made. */
typedef struct skl_save {
    struct skl_save *next;
    unsigned char *bytes;
    size_t length;
    skl_holes holes;
    skl_events *events; /* NULL on the CPU, where `bytes` are the whole snapshot. */
    uint64_t ticks;
    bool takes_events; /* The world has not been restored since. */
} skl_save;

static skl_archive archive_of(skirl_world *world) {
    return (skl_archive){.allocator = &world->allocator,
                         .error = &world->error,
                         .gpu = skl_world_simulating_gpu(world),
                         .journal = &world->snapshots.journal};
}

static skirl_result open_gpu(skirl_world *world) {
    SKL_TRY(skl_world_check_device(world));
    return skl_world_simulating_gpu(world) ? skl_gpu_open(world->gpu) : SKIRL_OK;
}

static skirl_result close_gpu(skirl_world *world, skirl_result result) {
    skirl_result closed = skl_world_simulating_gpu(world) ? skl_gpu_close(world->gpu) : SKIRL_OK;
    return closed == SKIRL_OK ? result : closed;
}

static void archive_all(skl_archive *archive, skirl_world *world, skl_rider rider,
                        bool with_events) {
    skl_archive_world(archive, world);
    rider.archive(archive, world, rider.object);
    if (with_events) {
        skl_archive_events(archive, &world->events);
    }
}

/* Ends an archive that was saving into the host's buffer. */
static skirl_result hand_over(skl_archive *archive, size_t *bytes) {
    skl_archive_seal(archive);
    SKL_TRY(archive->result);
    if (archive->at != (size_t)archive->at) {
        return SKL_OUT_OF_MEMORY(archive->error, "a snapshot");
    }
    *bytes = (size_t)archive->at;
    if (archive->target && archive->at > archive->capacity) {
        return SKL_FAIL(archive->error, SKIRL_ERROR_LIMIT,
                        "capacity is %" PRIu64 ", and the snapshot needs %" PRIu64 " bytes",
                        archive->capacity, archive->at);
    }
    return SKIRL_OK;
}

static void free_save(skirl_world *world, skl_save *save) {
    skl_holes_free(&save->holes, &world->allocator);
    skl_free(&world->allocator, save->events);
    skl_free(&world->allocator, save->bytes);
    skl_free(&world->allocator, save);
}

static skirl_result fill_save(skirl_world *world, skl_rider rider, skl_save *save) {
    skl_archive archive = archive_of(world);
    archive.holes = &save->holes;
    skl_archive_begin_saving(&archive, NULL, 0, 0);
    archive_all(&archive, world, rider, !archive.gpu);
    SKL_TRY(hand_over(&archive, &save->length));
    save->bytes = skl_alloc(&world->allocator, save->length, 1);
    save->events = archive.gpu ? skl_alloc(&world->allocator, 1, sizeof *save->events) : NULL;
    if (!save->bytes || (archive.gpu && !save->events)) {
        return SKL_OUT_OF_MEMORY(&world->error, "a snapshot");
    }
    skl_archive_begin_saving(&archive, save->bytes, save->length, 0);
    archive_all(&archive, world, rider, !archive.gpu);
    skl_archive_pause(&archive);
    if (save->events) {
        for (uint32_t i = 0; i < world->events.count; i++) {
            skl_events_push(save->events, skl_events_at(&world->events, i));
        }
        save->events->dropped = world->events.dropped;
        save->ticks = world->ticks;
        save->takes_events = true;
        skl_world_report(world);
    }
    return archive.result;
}

static skirl_result make_save(skirl_world *world, skl_rider rider, skl_save **made) {
    skl_save *save = skl_alloc(&world->allocator, 1, sizeof *save);
    if (!save) {
        return SKL_OUT_OF_MEMORY(&world->error, "a snapshot");
    }
    skirl_result result = open_gpu(world);
    result = result == SKIRL_OK ? close_gpu(world, fill_save(world, rider, save)) : result;
    if (result == SKIRL_OK) {
        *made = save;
    } else {
        free_save(world, save);
    }
    return result;
}

static skirl_result collect(skirl_world *world, const skl_save *save, void *buffer, size_t capacity,
                            size_t *bytes) {
    if (!skl_holes_fill(&save->holes, NULL)) {
        SKL_TRY(skl_world_check_device(world));
        return SKL_FAIL(&world->error, SKIRL_PENDING, "the snapshot has not arrived yet");
    }
    if (buffer && save->length <= capacity) {
        memcpy(buffer, save->bytes, save->length);
        skl_holes_fill(&save->holes, buffer);
    }
    skl_archive archive = archive_of(world);
    skl_archive_begin_saving(&archive, buffer, capacity, save->length);
    if (save->events) {
        skl_archive_events(&archive, save->events);
    }
    return hand_over(&archive, bytes);
}

static skirl_result save_from_gpu(skirl_world *world, skl_rider rider, void *buffer,
                                  size_t capacity, size_t *bytes) {
    skl_save *save = NULL;
    SKL_TRY(make_save(world, rider, &save));
    skirl_result result = skl_gpu_wait(world->gpu);
    result = result == SKIRL_OK ? collect(world, save, buffer, capacity, bytes) : result;
    free_save(world, save);
    return result;
}

static skirl_result save_now(skirl_world *world, skl_rider rider, void *buffer, size_t capacity,
                             size_t *bytes) {
    skl_archive archive = archive_of(world);
    if (archive.gpu) {
        /* Now every event is in the queue. */
        SKL_TRY(skirl_world_wait(world));
        if (buffer) {
            return save_from_gpu(world, rider, buffer, capacity, bytes);
        }
    }
    SKL_TRY(open_gpu(world));
    skl_archive_begin_saving(&archive, buffer, capacity, 0);
    archive_all(&archive, world, rider, true);
    return close_gpu(world, hand_over(&archive, bytes));
}

skirl_result skl_world_save(skirl_world *world, skl_rider rider, void *buffer, size_t capacity,
                            size_t *bytes) {
    SKL_TRY(SKL_REQUIRE(&world->error, bytes));
    skirl_result result = save_now(world, rider, buffer, capacity, bytes);
    if (result == SKIRL_ERROR_ORDER) {
        return SKL_FAIL(
            &world->error, result,
            "a world on the GPU cannot be saved at once inside a frame, or on a device "
            "lent without may_submit: use skirl_snapshot_request and skirl_snapshot_poll");
    }
    return result;
}

skirl_result skl_world_request_save(skirl_world *world, skl_rider rider) {
    skl_save **link = &world->snapshots.oldest;
    for (uint32_t waiting = 1; *link; link = &(*link)->next, waiting++) {
        if (waiting == SKIRL_MAX_SNAPSHOT_REQUESTS) {
            return SKL_FAIL(&world->error, SKIRL_ERROR_LIMIT,
                            "%d requests are waiting already; collect them with "
                            "skirl_snapshot_poll",
                            SKIRL_MAX_SNAPSHOT_REQUESTS);
        }
    }
    (void)skl_world_poll(world);
    return make_save(world, rider, link);
}

skirl_result skirl_snapshot_poll(skirl_world *world, void *buffer, size_t capacity, size_t *bytes) {
    SKL_ENTER(world);
    SKL_TRY(SKL_REQUIRE(&world->error, bytes));
    skl_save *save = world->snapshots.oldest;
    if (!save) {
        return SKL_FAIL(&world->error, SKIRL_ERROR_ORDER,
                        "no snapshot is waiting; call skirl_snapshot_request first");
    }
    (void)skl_world_poll(world);
    SKL_TRY(collect(world, save, buffer, capacity, bytes));
    if (buffer) {
        world->snapshots.oldest = save->next;
        free_save(world, save);
    }
    return SKIRL_OK;
}

void skl_world_share_late_events(skirl_world *world, uint32_t first) {
    for (skl_save *save = world->snapshots.oldest; save; save = save->next) {
        for (uint32_t i = first; save->takes_events && i < world->events.count; i++) {
            const skl_event *event = skl_events_at(&world->events, i);
            if (event->event.tick <= save->ticks) {
                skl_events_push(save->events, event);
            }
        }
    }
}

void skl_world_drop_saves(skirl_world *world, bool all) {
    for (skl_save **link = &world->snapshots.oldest; *link;) {
        skl_save *save = *link;
        if (all || save->events) {
            *link = save->next;
            free_save(world, save);
        } else {
            link = &save->next;
        }
    }
}

static skirl_result load(skirl_world *world, skl_rider rider, const void *data, size_t bytes) {
    skl_archive archive = archive_of(world);
    if (!skl_archive_begin_loading(&archive, data, bytes)) {
        return archive.result;
    }
    (void)skl_world_poll(world);
    SKL_TRY(open_gpu(world));
    archive_all(&archive, world, rider, true);
    bool refits = skl_archive_end_loading(&archive);
    if (refits) {
        skl_archive_try(&archive, skl_world_refit_views(world));
    }
    skl_journal_settle(&archive);
    if (skl_archive_ok(&archive)) {
        world->snapshots.restores++;
        for (skl_save *save = world->snapshots.oldest; save; save = save->next) {
            save->takes_events = false;
        }
    } else if (refits) {
        skirl_error cause = world->error;
        skl_bodies_renumber(world->bodies);
        (void)skl_world_refit_views(world);
        world->error = cause;
    }
    return close_gpu(world, archive.result);
}

skirl_result skl_world_restore(skirl_world *world, skl_rider rider, const void *data,
                               size_t bytes) {
    SKL_TRY(SKL_REQUIRE(&world->error, data));
    if ((uintptr_t)data % sizeof(uint32_t) == 0) {
        return load(world, rider, data, bytes);
    }
    void *aligned = skl_alloc(&world->allocator, bytes, 1);
    if (!aligned) {
        return SKL_OUT_OF_MEMORY(&world->error, "a snapshot");
    }
    skirl_result result = load(world, rider, memcpy(aligned, data, bytes), bytes);
    skl_free(&world->allocator, aligned);
    return result;
}
