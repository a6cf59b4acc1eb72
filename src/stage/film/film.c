#include "stage/film/film.h"

#include "stage/film/develop.wgsl.h"
#include "stage/film/shrink.wgsl.h"
#include "stage/film/spread.wgsl.h"

#define MOST_HALVINGS 8U
#define SMALLEST_LEVEL_PIXELS 4U

skl_pyramid skl_stage_halvings(skirl_stage *stage, const void *owner, const char *label,
                               uint32_t width, uint32_t height) {
    skl_texture_desc desc = {label,    width, height, SKL_LIGHT_FORMAT, SKL_RENDERED | SKL_COMPUTED,
                             .mips = 1};
    while (desc.mips < MOST_HALVINGS &&
           skl_min_u32(width, height) >> desc.mips >= SMALLEST_LEVEL_PIXELS) {
        desc.mips++;
    }
    return skl_stage_pyramid(stage, owner, &desc, NULL);
}

static void shrink(skirl_stage *stage, const skl_texture *larger, const skl_texture *smaller,
                   bool keeps_only_bright) {
    skl_pass pass = {
        {"stage shrink", skl_stage_film_shrink_wgsl,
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
static skl_texture make_bloom(skirl_stage *stage) {
    uint32_t width = skl_divide_up(stage->width, 2);
    uint32_t height = skl_divide_up(stage->height, 2);
    skl_pyramid bright = skl_stage_halvings(stage, stage, "bright", width, height);
    skl_pyramid bloom = skl_stage_halvings(stage, stage, "bloom", width, height);
    shrink(stage, &stage->main.picture.whole, &bright.levels[0], true);
    skl_stage_fill_pyramid(stage, &bright);
    const skl_texture *wider = &bright.levels[bright.count - 1];
    for (uint32_t level = bright.count - 1; level-- > 0;) {
        const skl_texture *spread = &bloom.levels[level];
        skl_pass pass = {{"stage bloom", skl_stage_film_spread_wgsl},
                         {SKL_TEXELS(bright.levels[level]), SKL_FILTERED(*wider), SKL_LINEAR(stage),
                          SKL_IMAGE(SKL_LIGHT_FORMAT, *spread)}};
        skl_stage_compute(stage, &pass, spread->width, spread->height);
        wider = spread;
    }
    return *wider;
}

void skl_stage_develop(skirl_stage *stage, bool is_linear) {
    bool is_debug = stage->debug_view != SKIRL_DEBUG_NONE;
    skl_stage_film film = is_debug ? (skl_stage_film){.exposure = 1} : stage->set.film;
    if (stage->grade == SKL_GRADE_DRAFT || !skl_stage_has(stage, SKIRL_FEATURE_BLOOM)) {
        film.bloom = 0;
    }
    skl_texture picture = is_debug ? stage->debug : stage->main.picture.whole;
    skl_texture bloom = film.bloom > 0 ? make_bloom(stage) : stage->white;
    bool has_alpha = stage->backdrop != SKIRL_BACKDROP_SCENE && !is_debug;
    skl_pass pass = {
        {"stage develop", skl_stage_film_develop_wgsl,
         .constants = {{"HAS_ALPHA", has_alpha}, {"IS_LINEAR", is_linear}, {"IS_PLAIN", is_debug}}},
        {SKL_UNIFORM(skl_gpu_upload(stage->gpu, &film, sizeof film)), SKL_TEXELS(picture),
         SKL_FILTERED(bloom), SKL_LINEAR(stage), SKL_BUFFER(SKL_SLOT_WRITE, stage->pixels),
         SKL_TEXELS(has_alpha ? stage->over_white : picture)}};
    skl_stage_compute(stage, &pass, picture.width, picture.height);
}
