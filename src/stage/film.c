/* From a picture in linear light to pixels. */
#include "stage/pass.h"

#include "stage/develop.wgsl.h"
#include "stage/shrink.wgsl.h"
#include "stage/spread.wgsl.h"

static void shrink(skirl_stage *stage, const skl_texture *larger, const skl_texture *smaller,
                   bool keeps_only_bright) {
    skl_pass pass = {
        {"stage shrink", skl_stage_shrink_wgsl,
         .constants = {{"KEEPS_ONLY_BRIGHT", keeps_only_bright}}},
        {SKL_FILTERED(*larger), SKL_LINEAR(stage), SKL_IMAGE(SKL_LIGHT_FORMAT, *smaller)}};
    skl_stage_compute(stage, &pass, smaller->width, smaller->height);
}

void skl_stage_fill_pyramid(skirl_stage *stage, const skl_pyramid *pyramid) {
    for (uint32_t level = 1; level < pyramid->count; level++) {
        shrink(stage, &pyramid->levels[level - 1], &pyramid->levels[level], false);
    }
}

/* The sum of ever wider blurs of the bright light, after Jimenez (2014). */
static const skl_texture *make_bloom(skirl_stage *stage) {
    const skl_pyramid *bright = &stage->bright;
    shrink(stage, &stage->main.picture.whole, &bright->levels[0], true);
    skl_stage_fill_pyramid(stage, bright);
    const skl_texture *wider = &bright->levels[bright->count - 1];
    for (uint32_t level = bright->count - 1; level-- > 0;) {
        const skl_texture *spread = &stage->bloom.levels[level];
        skl_pass pass = {{"stage bloom", skl_stage_spread_wgsl},
                         {SKL_TEXELS(bright->levels[level]), SKL_FILTERED(*wider),
                          SKL_LINEAR(stage), SKL_IMAGE(SKL_LIGHT_FORMAT, *spread)}};
        skl_stage_compute(stage, &pass, spread->width, spread->height);
        wider = spread;
    }
    return wider;
}

void skl_stage_develop(skirl_stage *stage, bool is_linear) {
    const skl_stage_film *film = &stage->set.film;
    const skl_texture *picture = &stage->main.picture.whole;
    bool blooms = stage->budget.has_bloom && film->bloom > 0;
    const skl_texture *bloom = blooms ? make_bloom(stage) : &stage->bloom.levels[0];
    skl_binding settings = skl_gpu_upload(stage->gpu, film, sizeof *film);
    bool has_alpha = stage->backdrop != SKIRL_BACKDROP_SCENE;
    skl_pass pass = {{"stage develop", skl_stage_develop_wgsl,
                      .constants = {{"HAS_ALPHA", has_alpha}, {"IS_LINEAR", is_linear}}},
                     {SKL_UNIFORM(settings), SKL_TEXELS(*picture), SKL_FILTERED(*bloom),
                      SKL_LINEAR(stage), SKL_BUFFER(SKL_SLOT_WRITE, stage->pixels),
                      SKL_TEXELS(has_alpha ? stage->over_white.whole : *picture)}};
    skl_stage_compute(stage, &pass, picture->width, picture->height);
}
