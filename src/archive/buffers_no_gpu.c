/* In a CPU-only core there are no buffers, and so no holes. */
#include "archive/container.h"

const void *skl_archive_buffer(skl_archive *archive, void *buffer, uint64_t offset, size_t bytes) {
    skl_archive_upload(archive, buffer, offset, NULL, bytes);
    return NULL;
}

void skl_archive_upload(skl_archive *archive, void *buffer, uint64_t offset, const void *data,
                        size_t bytes) {
    (void)buffer;
    (void)offset;
    (void)data;
    (void)bytes;
    skl_archive_try(archive, SKIRL_ERROR_NO_DEVICE);
}

void skl_settle_upload(const skl_archive *archive, const skl_chore *entry) {
    (void)archive;
    (void)entry;
}

/* NOLINTNEXTLINE(readability-non-const-parameter) */
bool skl_holes_fill(const skl_holes *holes, unsigned char *snapshot) {
    (void)holes;
    (void)snapshot;
    return true;
}

void skl_holes_free(skl_holes *holes, const skirl_allocator *allocator) {
    (void)holes;
    (void)allocator;
}
