#include "stage/film/film.h"

#include "stage/film/develop.wgsl.h"
#include "stage/film/shrink.wgsl.h"
#include "stage/film/spread.wgsl.h"

#define MOST_LEVELS 6U
#define SMALLEST_LEVEL_PIXELS 3U
#define LEVEL_RATIO 3U /* Thirds reach as far as halves would, in fewer passes. */

/* The pool tells the levels apart by these. */
static const char *const bright_labels[MOST_LEVELS] = {"bright 0", "bright 1", "bright 2",
                                                       "bright 3", "bright 4", "bright 5"};
static const char *const bloom_labels[MOST_LEVELS - 1] = {"bloom 0", "bloom 1", "bloom 2",
                                                          "bloom 3", "bloom 4"};

/* Each level is the one before, blurred and shrunk. Gives their count. */
static uint32_t shrink_bright_light(skirl_stage *stage, skl_texture levels[MOST_LEVELS]) {
    const skl_shot *shot = &stage->main;
    uint32_t shortest = skl_min_u32(shot->eye.width, shot->eye.height);
    uint32_t count = 0;
    uint32_t shrink = 2;
    do {
        levels[count] = skl_shot_image(stage, shot, bright_labels[count], SKL_LIGHT_FORMAT, shrink);
        skl_pass pass = {{"stage bloom", skl_stage_film_shrink_wgsl,
                          .constants = {{"KEEPS_ONLY_BRIGHT", count == 0}}},
                         {SKL_FILTERED(count == 0 ? shot->picture.whole : levels[count - 1]),
                          SKL_LINEAR(stage), SKL_IMAGE(SKL_LIGHT_FORMAT, levels[count])}};
        skl_stage_compute(stage, &pass, levels[count].width, levels[count].height);
        shrink *= LEVEL_RATIO;
    } while (++count < MOST_LEVELS && shortest >= SMALLEST_LEVEL_PIXELS * shrink);
    return count;
}

/* The sum of ever wider blurs of the bright light, after Jimenez (2014). */
static skl_texture make_bloom(skirl_stage *stage) {
    skl_texture bright[MOST_LEVELS];
    uint32_t level = shrink_bright_light(stage, bright) - 1;
    skl_texture wider = bright[level];
    while (level-- > 0) {
        skl_texture_desc desc = {bloom_labels[level], bright[level].width, bright[level].height,
                                 SKL_LIGHT_FORMAT, SKL_COMPUTED};
        skl_texture spread = skl_stage_texture(stage, stage, &desc, NULL);
        skl_pass pass = {{"stage bloom", skl_stage_film_spread_wgsl},
                         {SKL_TEXELS(bright[level]), SKL_FILTERED(wider), SKL_LINEAR(stage),
                          SKL_IMAGE(SKL_LIGHT_FORMAT, spread)}};
        skl_stage_compute(stage, &pass, spread.width, spread.height);
        wider = spread;
    }
    return wider;
}

void skl_stage_develop(skirl_stage *stage, skl_packing packing) {
    bool is_debug = stage->debug_view != SKIRL_DEBUG_NONE;
    skl_stage_film film = is_debug ? (skl_stage_film){.exposure = 1} : stage->set.film;
    if (stage->grade == SKL_GRADE_DRAFT || !skl_stage_has(stage, SKIRL_FEATURE_BLOOM)) {
        film.bloom = 0;
    }
    skl_texture picture = is_debug ? stage->debug : stage->main.picture.whole;
    skl_texture bloom = film.bloom > 0 ? make_bloom(stage) : stage->white;
    bool has_alpha = stage->backdrop != SKIRL_BACKDROP_SCENE && !is_debug;
    skl_uvec4 rows = {packing.row_pixels, packing.is_bgra};
    skl_pass pass = {{"stage develop", skl_stage_film_develop_wgsl,
                      .constants = {{"HAS_ALPHA", has_alpha},
                                    {"IS_LINEAR", packing.is_linear},
                                    {"IS_PLAIN", is_debug}}},
                     {SKL_UNIFORM(skl_gpu_upload(stage->gpu, &film, sizeof film)),
                      SKL_TEXELS(picture), SKL_FILTERED(bloom), SKL_LINEAR(stage),
                      SKL_BUFFER(SKL_SLOT_WRITE, stage->pixels),
                      SKL_TEXELS(has_alpha ? stage->over_white : picture),
                      SKL_UNIFORM(skl_gpu_upload(stage->gpu, &rows, sizeof rows))}};
    skl_stage_compute(stage, &pass, picture.width, picture.height);
}
