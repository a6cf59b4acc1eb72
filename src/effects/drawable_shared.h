/* The tables through which a shader reads particles for drawing (see drawable.wgsl). Positions are
 * relative to the view's eye, in Skirl's own axes, at the drawn moment. */
#ifndef SKL_EFFECTS_DRAWABLE_SHARED_H
#define SKL_EFFECTS_DRAWABLE_SHARED_H

#include "effects/particle_shared.h"

/* Ambient layers fade out over these shares of their radius and height, so that nothing pops. */
#define SKL_LAYER_RIM 0.15F
#define SKL_LAYER_TOP 0.1F

typedef struct skl_drawn_pool {
    skl_appearance appearance;
    uint32_t first_word; /* In the particle buffer, as the next two are. */
    uint32_t looks_word; /* Or SKL_NO_LOOKS. */
    uint32_t count_word;
    float rewind; /* Seconds from the drawn moment to the end of the last tick. */
} skl_drawn_pool;

#define SKL_DRAWN_PARTICLES 1U /* The same two bits as SKIRL_SHOW_ALL. */
#define SKL_DRAWN_RIBBON 2U
#define SKL_DRAWN_HEAD 4U  /* Its trail is still growing: the ribbon runs on to `head`. */
#define SKL_DRAWN_TURNS 8U /* `turn` is not the identity. */

typedef struct skl_drawn_emitter {
    skirl_vec3 anchor;
    float scale;
    skirl_quat turn;   /* Local-space particles turn by this about the anchor. */
    skirl_color color; /* The start colour of its own particles; children have their system's. */
    skirl_vec3 head;   /* Where the instance is. */
    uint32_t newest_id;
    uint32_t flags;
    float thinning; /* The share of its emission that the tier leaves, up to 1. */
    skl_vec2 padding;
} skl_drawn_emitter;

#endif
