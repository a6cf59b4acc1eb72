#ifndef SKL_ARCHIVE_CHECKSUM_H
#define SKL_ARCHIVE_CHECKSUM_H

#include <stddef.h>
#include <stdint.h>

/* It finds accidents, and is no defence against a forger. */
uint64_t skl_checksum(const void *data, size_t bytes, uint64_t seed);

#endif
