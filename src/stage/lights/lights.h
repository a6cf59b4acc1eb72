/* The lights of the set, and their direct light. A shot's view clusters them. */
#ifndef SKL_STAGE_LIGHTS_LIGHTS_H
#define SKL_STAGE_LIGHTS_LIGHTS_H

#include "draw/light_store.h"
#include "stage/pass.h"

#define SKL_RING_TUBES 6

struct skl_lighting {
    skl_stage_lights lights;
    skl_binding binding;

    skl_light_store store; /* Lamps and neon: the still ones, then the rest. */
    uint32_t still_count;
    uint64_t lamps_version, props_version; /* Of those. */
    uint32_t still_unlit, unlit;           /* Tubes of neon that it had no room for. */

    skl_light_lists lists; /* Of the sample that is being shot. */
};

skirl_result skl_lighting_create(skirl_stage *stage);
void skl_lighting_release(skirl_stage *stage);

/* key_lights.c: first in a frame, makes the set's `lamps` of the host's and the scene's. */
void skl_stage_settle_lamps(skirl_stage *stage);

/* Once a frame, after skl_shadows_choose. */
void skl_stage_gather_lights(skirl_stage *stage);
void skl_stage_light_particles(const skirl_stage *stage, skirl_frame_desc *frame);

/* But for those of effects. */
uint32_t skl_stage_light_count(const skirl_stage *stage);

/* For each sample, once the shot's view has its frame. */
void skl_stage_cluster_lights(skirl_stage *stage, skl_shot *shot);

/* After that: whether lamps_at can give any. */
bool skl_stage_has_lamps(const skirl_stage *stage);

/* Binds what lights.wgsl needs. */
void skl_stage_add_lights(const skirl_stage *stage, const skl_shot *shot, skl_pass *pass);

/* Sets the shot's `direct` and `air`. */
void skl_stage_light_directly(skirl_stage *stage, skl_shot *shot);

/* Whether beams.wgsl has anything to read. */
bool skl_stage_has_beams(const skirl_stage *stage);

/* neon.c */

typedef struct skl_neon {
    skl_light tubes[SKL_RING_TUBES];
    uint32_t count;
} skl_neon;

void skl_neon_of(const skl_prop *prop, skl_neon *neon);

#endif
