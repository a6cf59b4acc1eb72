/* The places where a pair may touch in a round, of which it keeps four. piece_spots.wgsl is its
 * twin. */
#ifndef SKL_BODIES_PIECE_SPOTS_H
#define SKL_BODIES_PIECE_SPOTS_H

#include "bodies/rigid/piece_core.h"

typedef struct skl_spots {
    skirl_vec3 travel; /* Of the owner past the other, in the round. */
    float margin;      /* A spot that stays further off is left out. */
    float size;        /* The smaller piece's radius. */
    uint32_t count;
    skl_pair_point at[SKL_CLIPPED_CORNERS];
} skl_spots;

/* piece_spots.c */

/* When there is no room, the farthest goes. */
void skl_add_spot(skl_spots *spots, skl_pair_point spot);

/* Keeps SKL_PAIR_POINTS at most: the deepest, and those that spread furthest round it. */
void skl_choose_spots(skl_spots *spots);

/* piece_clip.c */

/* Those of two cores. `normal` is a guess at what parts them, which it improves. */
void skl_clip_cores(skl_spots *spots, skl_core core, const skl_core *other, skirl_vec3 *normal);

/* piece_probe.c */

/* Those of a piece's core and a solid or a wall of any shape, which its pair names. */
void skl_probe_solid(skl_spots *spots, const skl_body_work *work, const skl_piece *piece,
                     const skl_core *core, const skl_pair *pair);

#endif
