/* Whole files, by UTF-8 paths. */
#ifndef SKL_ARCHIVE_FILE_H
#define SKL_ARCHIVE_FILE_H

#include "skirl/base.h"

/* It appears whole or not at all, and until then one of that name stays as it was. */
skirl_result skl_write_file(const char *path, const void *data, size_t bytes, skirl_error *error);

/* Reads no more than its first `most` bytes. Free `*data` whatever the result. */
skirl_result skl_read_file(const char *path, uint64_t most, const skirl_allocator *allocator,
                           void **data, size_t *bytes, skirl_error *error);

#endif
