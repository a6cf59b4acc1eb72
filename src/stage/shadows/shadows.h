/* Shadow maps: cascades for the sun or the moon, and one for each lamp that asks. */
#ifndef SKL_STAGE_SHADOWS_SHADOWS_H
#define SKL_STAGE_SHADOWS_SHADOWS_H

#include "stage/pass.h"
#include "stage/shadows/shadows_shared.h"

struct skl_shadows {
    const skl_lamp *lamps[SKL_STAGE_MAX_SHADOWS]; /* With maps, as mapped_shadow counts them. */
    uint32_t count;
    skl_binding binding;
    skl_texture atlases[SKL_CHAINS], stains;

    /* What the still atlas holds. */
    skl_eye kept_eyes[SKL_STAGE_MAX_SHADOWS * SKL_MAX_CASCADES];
    uint64_t kept_props, kept_land;

    uint32_t band; /* Of the depths of the moving atlas. */
};

skirl_result skl_shadows_create(skirl_stage *stage);
void skl_shadows_release(skirl_stage *stage);

/* Once a frame, each. */
void skl_shadows_choose(skirl_stage *stage);
void skl_shadows_cast(skirl_stage *stage);

bool skl_shadows_have(const skirl_stage *stage, const skl_lamp *lamp);

/* Binds what shadows.wgsl needs. */
void skl_stage_add_shadows(const skirl_stage *stage, skl_pass *pass);

/* Fills the debug view, if it is that of the cascades. */
void skl_shadows_debug(skirl_stage *stage, const skl_shot *shot);

#endif
