#include "base/processor.h"
#include "draw/lists/lists.h"

#ifdef SKL_X86_64
#include "base/lanes_sse2.h"

#include "draw/lists/pool_lanes.h"

void skl_list_sse2(const skl_listing *listing) {
    wide_list_pool(listing);
}
#endif
