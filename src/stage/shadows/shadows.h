/* Shadow maps: cascades for the sun or the moon, and one for each lamp that asks. */
#ifndef SKL_STAGE_SHADOWS_SHADOWS_H
#define SKL_STAGE_SHADOWS_SHADOWS_H

#include "stage/pass.h"
#include "stage/shadows/shadows_shared.h"

struct skl_shadows {
    const skl_lamp
        *lamps[SKL_STAGE_MAX_SHADOWS]; /* Those with maps, as mapped_shadow counts them. */
    uint32_t count;
    skl_stage_shadows table;
    skl_binding binding;
    skl_texture atlas, stains;
};

skirl_result skl_shadows_create(skirl_stage *stage);
void skl_shadows_release(skirl_stage *stage);

/* Once a frame, each. */
void skl_shadows_choose(skirl_stage *stage);
void skl_shadows_cast(skirl_stage *stage);

bool skl_shadows_have(const skirl_stage *stage, const skl_lamp *lamp);

/* Binds what shadows.wgsl needs. */
void skl_stage_add_shadows(const skirl_stage *stage, skl_pass *pass);

#endif
