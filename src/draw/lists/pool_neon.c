#include "base/processor.h"
#include "draw/lists/lists.h"

#ifdef SKL_ARM64
#include "base/lanes_neon.h"

#include "draw/lists/pool_lanes.h"

void skl_list_neon(const skl_listing *listing) {
    wide_list_pool(listing);
}
#endif
