/* Draws the world's bodies into each of the stage's layers. */
#include "stage/figures/figures.h"
#include "stage/materials/materials.h"
#include "stage/temporal/temporal.h"

#include "base/alloc.h"
#include "base/error.h"
#include "world/world.h"

#include "bodies/state.h"

#include "stage/figures/coverage.wgsl.h"
#include "stage/figures/cut_shadow.wgsl.h"
#include "stage/figures/depth.wgsl.h"
#include "stage/figures/drops.wgsl.h"
#include "stage/figures/gbuffer.wgsl.h"
#include "stage/figures/glass.wgsl.h"
#include "stage/figures/jelly.wgsl.h"
#include "stage/figures/stain.wgsl.h"

#include <string.h>

#define SHADOW_COARSENESS 2U /* A shadow has this many times fewer vertices. */
#define SOLID (1U << SKL_SOLID)
#define CLEAR (1U << SKL_CLEAR)
#define SHEER (1U << SKL_SHEER)

enum { DRESSINGS_SLOT = SKL_FIGURE_SLOTS, OWN_SLOT, DROPS_SLOT, TRAVELS_SLOT };

/* Of one draw, unless its coarsest detail has more. */
static const uint32_t most_vertices[SKL_GRADES] = {250000, 400000, 700000, 2000000, 6000000};

typedef enum treatment { UNSHADED, SHADED, GLAZED } treatment;

static const struct {
    uint32_t clarities;
    treatment treatment;
    skl_program_desc program; /* Its first constant is left for the form. */
} layers[SKL_LAYERS] = {
    [SKL_LAYER_SHADOW] = {SOLID,
                          UNSHADED,
                          {"stage shadows", skl_stage_figures_depth_wgsl,
                           .constants = {[1] = {"IS_SHADOW", true}}, .writes_depth = true}},
    [SKL_LAYER_STAINS] = {CLEAR | SHEER,
                          UNSHADED,
                          {"stage shadows", skl_stage_figures_stain_wgsl,
                           .constants = {[1] = {"IS_SHADOW", true}},
                           .targets = {SKL_STAIN_FORMAT}}},
    [SKL_LAYER_OPAQUE] = {SOLID,
                          SHADED,
                          {"stage G-buffer", skl_stage_figures_gbuffer_wgsl,
                           .targets = SKL_GBUFFER_FORMATS, .writes_depth = true}},
    [SKL_LAYER_COVERAGE] = {SOLID | CLEAR,
                            UNSHADED,
                            {"stage coverage", skl_stage_figures_coverage_wgsl,
                             .targets = {SKL_COVERAGE_FORMAT}, .writes_depth = true,
                             .samples = SKL_COVERAGE_SAMPLES}},
    [SKL_LAYER_GLASS] = {SHEER,
                         GLAZED,
                         {"stage glass", skl_stage_figures_glass_wgsl,
                          .constants = {[1] = {"IS_BEHIND", false}}, .targets = {SKL_LIGHT_FORMAT},
                          .blending = SKL_BLEND_OVER}},
    [SKL_LAYER_DROPS] = {CLEAR,
                         UNSHADED,
                         {"stage drops", skl_stage_figures_drops_wgsl,
                          .targets = {SKL_LIGHT_FORMAT}, .writes_depth = true}},
    [SKL_LAYER_BACKS] = {CLEAR,
                         UNSHADED,
                         {"stage clear bodies", skl_stage_figures_depth_wgsl,
                          .writes_depth = true}},
    [SKL_LAYER_BEHIND] = {CLEAR,
                          GLAZED,
                          {"stage clear bodies", skl_stage_figures_glass_wgsl,
                           .constants = {[1] = {"IS_BEHIND", true}}, .targets = {SKL_LIGHT_FORMAT},
                           .blending = SKL_BLEND_OVER}},
    [SKL_LAYER_JELLY] = {CLEAR,
                         GLAZED,
                         {"stage clear bodies", skl_stage_figures_jelly_wgsl,
                          .targets = {SKL_LIGHT_FORMAT, SKL_LIGHT_FORMAT, SKL_LIGHT_FORMAT},
                          .writes_depth = true}},
};

skirl_result skl_cast_create(skirl_stage *stage) {
    stage->cast = skl_alloc(&stage->world->allocator, 1, sizeof *stage->cast);
    if (!stage->cast) {
        return SKL_OUT_OF_MEMORY(&stage->world->error, "a stage");
    }
    return SKIRL_OK;
}

void skl_cast_release(skirl_stage *stage) {
    skl_free(&stage->world->allocator, stage->cast);
}

static void call_the_roll(skirl_stage *stage) {
    struct skl_cast *cast = stage->cast;
    skl_figures_flush(stage->world);
    for (skl_clarity clarity = 0; clarity < SKL_CLARITIES; clarity++) {
        cast->has_bodies[clarity] = skl_figures_any(stage->world, clarity);
    }
    cast->has_drops =
        skl_world_figures(stage->world)->groups[SKL_CLEAR][SKL_FIGURE_GRAINS].items > 0;
    cast->has_stains = cast->has_bodies[SKL_CLEAR] || cast->has_bodies[SKL_SHEER];
    cast->backs = stage->white;
    cast->joined = stage->white;
}

void skl_stage_dress_bodies(skirl_stage *stage) {
    call_the_roll(stage);
    skl_stage_follow_bodies(stage);
    const skl_bodies *bodies = stage->world->bodies;
    size_t bytes = bodies->item_capacity * sizeof(skl_stage_dressing);
    skl_stage_dressing *by_slot =
        bytes > 0 ? skl_gpu_reserve(stage->gpu, bytes, &stage->cast->dressings) : NULL;
    stage->cast->patterns = 0;
    stage->cast->has_materials = false;
    if (!by_slot) {
        return;
    }
    memset(by_slot, 0, bytes);
    for (uint32_t i = 0; i < stage->set.actor_count; i++) {
        const skl_actor *actor = &stage->set.actors[i];
        const uint32_t *slot = skl_handles_find(&bodies->handles, actor->body.id);
        if (slot) {
            by_slot[*slot] = actor->dressing;
            stage->cast->has_materials |= actor->dressing.material != 0;
            stage->cast->patterns |= 1U << actor->dressing.pattern & ~(1U << SKL_STAGE_PLAIN);
        }
    }
}

static void add_materials(skirl_stage *stage, skl_layer layer, uint32_t form, skl_pass *pass) {
    bool has_materials = stage->cast->has_materials && form <= SKL_FIGURE_PRIMITIVE;
    bool has_holes = has_materials && skl_materials_traits(stage) & SKL_MATERIAL_CUT_OUT;
    bool is_shaded = layers[layer].treatment >= SHADED;
    if (layer == SKL_LAYER_SHADOW && has_holes) {
        pass->program.source = skl_stage_figures_cut_shadow_wgsl;
        pass->program.discards = true;
    }
    if (is_shaded || layer == SKL_LAYER_COVERAGE || pass->program.discards) {
        skl_stage_add_materials(stage, pass);
        skl_pass_set(pass, "HAS_MATERIALS", is_shaded ? has_materials : has_holes);
    }
}

static skl_pass pass_for(skirl_stage *stage, const skl_layer_pass *layer, skl_clarity clarity,
                         const skl_figure_draw *draw) {
    skl_pass pass = {layers[layer->layer].program};
    skl_program_desc *program = &pass.program;
    program->depth_format = SKL_DEPTH_FORMAT;
    program->depth_compare = WGPUCompareFunction_GreaterEqual;
    skl_figures_describe(
        draw->form, layer->layer == SKL_LAYER_STAINS && clarity == SKL_SHEER ? SKL_SOLID : clarity,
        program);
    for (uint32_t slot = 0; slot < SKL_FIGURE_SLOTS; slot++) {
        pass.inputs[slot] = (skl_input){program->slots[slot], draw->bindings[slot]};
    }
    pass.inputs[DRESSINGS_SLOT] = (skl_input){{SKL_SLOT_READ}, stage->cast->dressings};
    pass.inputs[TRAVELS_SLOT] = SKL_TEXELS(stage->cast->travels);

    const skl_shot *shot = layer->shot;
    skl_constant *constant = &program->constants[program->constants[1].name ? 2 : 1];
    if (layers[layer->layer].treatment >= SHADED) {
        *constant++ = (skl_constant){
            "PATTERNS", draw->form <= SKL_FIGURE_PRIMITIVE ? stage->cast->patterns : 0};
        *constant = (skl_constant){"IS_CUT_BY_FLOOR", shot->is_mirror};
    }
    if (layer->layer == SKL_LAYER_OPAQUE || layer->layer == SKL_LAYER_JELLY) {
        skl_pass_set(&pass, "HAS_TRAVEL", skl_stage_has_history(stage, shot));
    }
    add_materials(stage, layer->layer, draw->form, &pass);
    if (layers[layer->layer].treatment == GLAZED) {
        const struct skl_cast *cast = stage->cast;
        skl_stage_add_glazing(stage, shot, &pass);
        pass.inputs[OWN_SLOT] =
            SKL_TEXELS(layer->layer == SKL_LAYER_JELLY ? cast->backdrop : cast->backs);
        pass.inputs[DROPS_SLOT] = SKL_TEXELS(cast->joined);
    }
    return pass;
}

/* Drops of liquid overlap, so their far sides say nothing of its depth. */
static bool shows_form(skl_layer layer, uint32_t form) {
    if (form == SKL_FIGURE_GRAINS) {
        return layer != SKL_LAYER_BACKS && layer != SKL_LAYER_BEHIND;
    }
    return layer != SKL_LAYER_DROPS;
}

static void draw_side(skirl_stage *stage, const skl_layer_pass *layer, skl_clarity clarity,
                      bool shows_back) {
    skirl_vec3 origin = stage->set.camera.position;
    skl_figure_pass figures = {.eye = {origin.x, origin.y, origin.z},
                               .clarity = clarity,
                               .most_vertices = most_vertices[stage->grade] /
                                                (layer->shot ? 1 : SHADOW_COARSENESS),
                               .shows_back = shows_back};
    skl_figure_draw draw = {.bindings = {layer->view}};
    while (skl_figures_next_draw(stage->world, &figures, &draw)) {
        if (shows_form(layer->layer, draw.form)) {
            skl_pass pass = pass_for(stage, layer, clarity, &draw);
            skl_stage_draw(stage, layer->encoder, &pass, draw.vertices, 1);
        }
    }
}

void skl_stage_draw_bodies(skirl_stage *stage, const skl_layer_pass *pass) {
    for (skl_clarity clarity = 0; clarity < SKL_CLARITIES; clarity++) {
        if (stage->cast->has_bodies[clarity] && layers[pass->layer].clarities >> clarity & 1) {
            if (pass->layer == SKL_LAYER_GLASS) {
                draw_side(stage, pass, clarity, true);
            }
            draw_side(stage, pass, clarity, pass->layer == SKL_LAYER_BACKS);
        }
    }
}

void skl_stage_draw_body_layer(skirl_stage *stage, const skl_shot *shot, const char *label,
                               skl_layer layer, skl_attachments attachments) {
    skl_layer_pass pass = {skl_stage_begin_render(stage, label, attachments), layer, &shot->eye,
                           shot->view, shot};
    if (pass.encoder) {
        skl_stage_draw_bodies(stage, &pass);
        skl_gpu_end_render(stage->gpu, pass.encoder);
    }
}
