/* Shares a web's particles among the patches of one phase. */
#ifndef SKL_BODIES_ZONES_H
#define SKL_BODIES_ZONES_H

#include "bodies/flexible/web.h"

#define SKL_NO_ZONE UINT32_MAX

/* Each of these writes every particle's zone, and sets `count` to the number of zones. False if
 * memory is short. */

/* Compact zones that cover the body. */
bool skl_zone_whole(const skl_blueprint *blueprint, uint32_t *zones, uint32_t *count);

/* Zones along the strands that `left` numbers, each with at least one of them whole. */
bool skl_zone_seams(const skl_web *web, const uint32_t *left, uint32_t left_count, uint32_t *zones,
                    uint32_t *count);

/* A zone for each of a fine grid's nets. */
void skl_zone_nets(const skl_web *web, uint32_t *zones, uint32_t *count);

#endif
