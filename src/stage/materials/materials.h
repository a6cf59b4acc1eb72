/* Materials and their textures. */
#ifndef SKL_STAGE_MATERIALS_MATERIALS_H
#define SKL_STAGE_MATERIALS_MATERIALS_H

#include "stage/pass.h"

skirl_result skl_materials_create(skirl_stage *stage);
void skl_materials_release(skirl_stage *stage);

/* Binds what glazing.wgsl needs, with the lights and the shadows. */
void skl_stage_add_glazing(skirl_stage *stage, const skl_shot *shot, skl_pass *pass);

#endif
