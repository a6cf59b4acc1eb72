/* How a pool is drawn in one form, by a view or in lists. */
#ifndef SKL_DRAW_LISTS_BATCH_H
#define SKL_DRAW_LISTS_BATCH_H

#include "draw/draw_shared.h"
#include "effects/drawable.h"

#define SKL_MOST_PIECES 4U

/* `index` is the pool's, and `rate` the share of emission that the tier leaves. */
skl_batch skl_batch_of(const skl_drawable *pool, uint32_t index, uint32_t form, float rate);

#endif
