/* What a surface that is not in the G-buffer is lit by. */
#include "stage/materials/library.h"

#include "stage/figures/figures.h"
#include "stage/lights/lights.h"
#include "stage/shadows/shadows.h"

#define BACKDROP_SLOT 11

/* With no fluid, any buffer fills the veil's slots. */
void skl_stage_add_glazing(skirl_stage *stage, const skl_shot *shot, skl_pass *pass) {
    const skl_veil *veil = &shot->veil;
    skl_pass_set(pass, "IS_VEILED", veil->spans != NULL);
    pass->inputs[12] = SKL_UNIFORM(stage->sky_binding);
    pass->inputs[13] = SKL_UNIFORM(skl_gpu_upload(stage->gpu, &veil->pixels, sizeof veil->pixels));
    pass->inputs[14] = SKL_BUFFER(SKL_SLOT_READ, veil->spans ? veil->spans : stage->counters);
    pass->inputs[15] = SKL_BUFFER(SKL_SLOT_READ, veil->spans ? veil->tints : stage->counters);
    skl_stage_add_lights(stage, shot, pass);
    skl_stage_add_shadows(stage, pass);
}

static bool transmits(const skirl_stage *stage) {
    return stage->materials->traits & SKL_MATERIAL_TRANSMITS;
}

void skl_stage_copy_backdrop(skirl_stage *stage, const skl_shot *shot, const skl_texture *lit) {
    stage->materials->backdrop =
        transmits(stage) ? skl_stage_backdrop(stage, shot, lit, shot->depth) : stage->white;
}

void skl_stage_add_transmission(skirl_stage *stage, skl_pass *pass) {
    skl_pass_set(pass, "TRANSMITS", transmits(stage));
    pass->inputs[BACKDROP_SLOT] = SKL_TEXELS(stage->materials->backdrop);
}
