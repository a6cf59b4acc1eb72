/* The parts of a snapshot that come from the GPU, or go to it. */
#include "archive/container.h"

#include "gpu/record.h"

#include <string.h>

/* The frame's arena never shrinks, so larger uploads have a buffer of their own. */
#define MOST_ARENA_BYTES 65536U

static void save_buffer(skl_archive *archive, skl_binding from, size_t bytes) {
    const unsigned char *item = skl_archive_put(archive, bytes);
    skl_holes *holes = archive->holes;
    if (!item || bytes == 0) {
        return;
    }
    skl_readback *readback = NULL;
    skirl_result result =
        SKL_RESERVE(archive->allocator, holes->list, holes->capacity, holes->count + 1)
            ? skl_readback_create(archive->gpu, "a snapshot", bytes, &readback)
            : SKL_OUT_OF_MEMORY(archive->error, "a snapshot");
    if (skl_archive_try(archive, result)) {
        holes->list[holes->count++] =
            (struct skl_hole){readback, (size_t)(item - archive->target), bytes};
        skl_gpu_copy(archive->gpu, from, skl_readback_target(readback), 0, bytes);
    }
}

const void *skl_archive_buffer(skl_archive *archive, void *buffer, uint64_t offset, size_t bytes) {
    if (!archive->is_loading) {
        save_buffer(archive, (skl_binding){buffer, offset}, bytes);
        return NULL;
    }
    const void *item = skl_archive_get(archive, bytes);
    skl_archive_upload(archive, buffer, offset, item, bytes);
    return skl_archive_ok(archive) ? item : NULL;
}

/* A write to the queue would land before the steps that a host's frame has recorded already, so the
 * data waits elsewhere for a copy. The caller releases `from`. */
static skirl_result stage(skl_gpu *gpu, const void *data, size_t bytes, skl_binding *from) {
    if (bytes <= MOST_ARENA_BYTES) {
        *from = skl_gpu_upload(gpu, data, bytes);
        if (from->buffer) {
            wgpuBufferAddRef(from->buffer);
        }
    } else {
        SKL_TRY(skl_gpu_buffer(gpu, "a snapshot", bytes,
                               WGPUBufferUsage_CopySrc | WGPUBufferUsage_CopyDst, &from->buffer));
        skl_gpu_fill_buffer(gpu, from->buffer, 0, data, bytes);
    }
    SKL_TRY(skl_gpu_open(gpu));
    return skl_gpu_close(gpu);
}

void skl_archive_upload(skl_archive *archive, void *buffer, uint64_t offset, const void *data,
                        size_t bytes) {
    if (bytes == 0 || !skl_archive_loads(archive)) {
        return;
    }
    skl_binding from = {0};
    skl_archive_try(archive, data ? stage(archive->gpu, data, bytes, &from) : SKIRL_OK);
    skl_chore entry = {SKL_DEED_UPLOAD, buffer, bytes, NULL, from.buffer, from.offset, offset};
    if (!skl_journal_add(archive, entry)) {
        skl_settle_upload(archive, &entry);
    }
}

void skl_settle_upload(const skl_archive *archive, const skl_chore *entry) {
    skl_binding from = {(WGPUBuffer)entry->source, entry->source_offset};
    if (skl_archive_ok(archive) && from.buffer) {
        skl_gpu_copy(archive->gpu, from, entry->object, entry->offset, entry->bytes);
    } else if (skl_archive_ok(archive)) {
        skl_gpu_clear(archive->gpu, entry->object, entry->offset, entry->bytes);
    }
    if (from.buffer) {
        wgpuBufferRelease(from.buffer);
    }
}

bool skl_holes_fill(const skl_holes *holes, unsigned char *snapshot) {
    for (uint32_t i = 0; i < holes->count; i++) {
        const void *data = skl_readback_data(holes->list[i].readback);
        if (!data) {
            return false;
        }
        if (snapshot) {
            memcpy(snapshot + holes->list[i].at, data, holes->list[i].bytes);
        }
    }
    return true;
}

void skl_holes_free(skl_holes *holes, const skirl_allocator *allocator) {
    for (uint32_t i = 0; i < holes->count; i++) {
        skl_readback_destroy(holes->list[i].readback);
    }
    skl_free(allocator, holes->list);
}
