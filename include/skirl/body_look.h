/* Skirl: how a body is drawn. Its look never changes how it moves. */
#ifndef SKIRL_BODY_LOOK_H
#define SKIRL_BODY_LOOK_H

#include "skirl/base.h"

typedef struct skirl_body_look_desc {
    size_t size;
    bool visible;         /* true */
    skirl_color color;    /* Alpha is the opacity. {0.6, 0.6, 0.6, 1} */
    skirl_color emissive; /* {0, 0, 0, 1} */
    float roughness;      /* 0.6 */
    float metallic;       /* 0 */
    /* Of the faces that breaking lays bare, and of cloth's stripes. With an alpha of 0 it follows
     * from `color`. {0, 0, 0, 0} */
    skirl_color second_color;
    uint32_t stripes_u; /* Bands across its UVs, in the two colours by turns. Both make checks. 0 */
    uint32_t stripes_v;
    float variety; /* How much the colours of agents, grains and fragments differ. 0 to 1. 0 */
} skirl_body_look_desc;
SKIRL_DEFAULTS(skirl_body_look)

SKIRL_API skirl_result skirl_body_set_look(skirl_world *world, skirl_body body,
                                           const skirl_body_look_desc *desc);

/* Fills a look that came from skirl_body_look_defaults. */
SKIRL_API skirl_result skirl_body_get_look(skirl_world *world, skirl_body body,
                                           skirl_body_look_desc *look);

#endif
