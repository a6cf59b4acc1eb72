/* For a processor that has no lanes of its own here. */
#include "base/processor.h"
#include "draw/lists/lists.h"

#if !defined(SKL_X86_64) && !defined(SKL_ARM64)
#include "draw/lists/lanes_plain.h"

#include "draw/lists/pool_lanes.h"

void skl_list_plain(const skl_listing *listing) {
    wide_list_pool(listing);
}
#endif
