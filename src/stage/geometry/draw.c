/* Draws the listed triangles, and turns what they cover into the G-buffer. */
#include "stage/geometry/lists.h"

#include "stage/geometry/props.h"
#include "stage/land/land.h"
#include "stage/materials/materials.h"

#include "stage/geometry/coverage.wgsl.h"
#include "stage/geometry/debug.wgsl.h"
#include "stage/geometry/glass.wgsl.h"
#include "stage/geometry/resolve.wgsl.h"
#include "stage/geometry/shadow_map.wgsl.h"
#include "stage/geometry/visibility.wgsl.h"
#include "stage/geometry/wipe.wgsl.h"

/* With fewer props and triangles than these, a depth pyramid costs more than it can save. */
#define FEW_PROPS 200U
#define FEW_TRIANGLES 1000000U

static const skl_program_desc programs[] = {
    [SKL_LAYER_SHADOW] = {"stage shadows", skl_stage_geometry_shadow_map_wgsl,
                          .writes_depth = true},
    [SKL_LAYER_OPAQUE] = {"stage visibility", skl_stage_geometry_visibility_wgsl,
                          .writes_depth = true, .targets = {SKL_SEEN_FORMAT}},
    [SKL_LAYER_COVERAGE] = {"stage coverage", skl_stage_geometry_coverage_wgsl,
                            .writes_depth = true, .targets = {SKL_COVERAGE_FORMAT},
                            .samples = SKL_COVERAGE_SAMPLES},
    [SKL_LAYER_GLASS] = {"stage glass", skl_stage_geometry_glass_wgsl,
                         .targets = {SKL_LIGHT_FORMAT}, .blending = SKL_BLEND_OVER},
};

/* Fills the slots of listed.wgsl and maps.wgsl. */
static void add_listed(skirl_stage *stage, skl_binding draw, skl_pass *pass) {
    pass->inputs[1] = SKL_BUFFER(SKL_SLOT_READ, stage->geometry->props);
    pass->inputs[2] = SKL_BUFFER(SKL_SLOT_READ, stage->roster->meshes.buffer);
    pass->inputs[3] = SKL_BUFFER(SKL_SLOT_READ, stage->geometry->triangles);
    pass->inputs[4] = SKL_UNIFORM(draw);
    skl_stage_add_materials(stage, pass);
}

/* A pipeline has only the code of the finishes that the set has. */
static void add_finishes(const skirl_stage *stage, skl_prop_kind kind, skl_prop_kind other,
                         skl_pass *pass) {
    skl_kind_census a = skl_census_of(stage, kind, SKL_CASTERS_ALL);
    skl_kind_census b = skl_census_of(stage, other, SKL_CASTERS_ALL);
    skl_pass_set(pass, "PATTERNS", a.patterns | b.patterns | 1U << SKL_STAGE_PLAIN);
    skl_pass_set(pass, "IS_WET", a.is_wet || b.is_wet);
}

static void draw_listing(skirl_stage *stage, const skl_layer_pass *layer, uint32_t index) {
    const skl_listing *listing = &stage->geometry->listings[index];
    skl_pass pass = {programs[layer->layer]};
    pass.program.depth_format = SKL_DEPTH_FORMAT;
    pass.program.depth_compare = WGPUCompareFunction_GreaterEqual;
    add_listed(stage, listing->uniform, &pass);
    if (layer->layer == SKL_LAYER_GLASS) {
        pass.inputs[0] = SKL_UNIFORM(layer->view);
        add_finishes(stage, SKL_KIND_GLASS, SKL_KIND_GLASS, &pass);
        skl_stage_add_glazing(stage, layer->shot, &pass);
        skl_stage_add_transmission(stage, &pass);
    } else {
        pass.program.discards = skl_kinds[listing->kind].wanted & SKL_PROP_CUT_OUT;
        skl_pass_set(&pass, "IS_CUT_OUT", pass.program.discards);
        skl_pass_set(&pass, "IS_CUT_BY_FLOOR", layer->shot && layer->shot->is_mirror);
    }
    skl_stage_draw_indirect(stage, layer->encoder, &pass, stage->geometry->arguments,
                            index * sizeof(skl_uvec4));
}

static void draw_listings(skirl_stage *stage, const skl_layer_pass *pass, uint32_t first,
                          uint32_t end) {
    for (uint32_t i = first; i < end; i++) {
        if (stage->geometry->listings[i].map == pass->map) {
            draw_listing(stage, pass, i);
        }
    }
}

void skl_geometry_draw(skirl_stage *stage, const skl_layer_pass *pass) {
    draw_listings(stage, pass, 0, stage->geometry->draw_count);
}

static bool wants_pyramid(const skirl_stage *stage, const skl_shot *shot) {
    bool is_busy =
        stage->set.prop_count > FEW_PROPS || stage->geometry->most_triangles > FEW_TRIANGLES;
    return skl_stage_debugs(stage, shot, SKIRL_DEBUG_DEPTH_PYRAMID) ||
           (is_busy && skl_stage_has(stage, SKIRL_FEATURE_CULLING));
}

/* Props that look large are drawn first, with the land, and then whatever those do not hide. Since
 * that choice needs no earlier frame, the order is the same with culling and without. */
static void draw_visibility(skirl_stage *stage, const skl_shot *shot) {
    struct skl_geometry *geometry = stage->geometry;
    skl_layer_pass pass = {NULL, SKL_LAYER_OPAQUE, &shot->eye, shot->view, shot};
    geometry->pyramid = NULL;
    skl_forget_draws(stage);
    skl_add_draw(stage, &pass, SKL_KIND_SOLID, SKL_OCCLUDERS);
    uint32_t occluders = geometry->draw_count;
    skl_add_draw(stage, &pass, SKL_KIND_SOLID, SKL_NON_OCCLUDERS);
    skl_add_draw(stage, &pass, SKL_KIND_CUT_OUT, SKL_ANY_SIZE);
    bool has_pyramid = wants_pyramid(stage, shot);
    skl_cull_draws(stage, shot, pass.layer, has_pyramid ? occluders : geometry->draw_count);
    skl_land_cull(stage, &pass);

    skl_pass wipe = {{"stage wipe visibility", skl_stage_geometry_wipe_wgsl},
                     {SKL_IMAGE(SKL_SEEN_FORMAT, shot->seen)}};
    skl_stage_compute(stage, &wipe, shot->eye.width, shot->eye.height);
    skl_attachments targets = {{&shot->seen}, &shot->depth, SKL_ACCESS_KEEP_COLORS};
    pass.encoder = skl_stage_begin_render(stage, "stage occluders", targets);
    if (!pass.encoder) {
        return;
    }
    draw_listings(stage, &pass, 0, occluders);
    skl_land_draw(stage, &pass);
    if (has_pyramid) {
        skl_gpu_end_render(stage->gpu, pass.encoder);
        skl_build_pyramid(stage, shot);
        skl_cull_draws(stage, shot, pass.layer, geometry->draw_count);
        targets.access = SKL_ACCESS_KEEP;
        pass.encoder = skl_stage_begin_render(stage, "stage visibility", targets);
    }
    draw_listings(stage, &pass, occluders, geometry->draw_count);
    skl_gpu_end_render(stage->gpu, pass.encoder);
}

static void resolve(skirl_stage *stage, const skl_shot *shot) {
    const struct skl_geometry *geometry = stage->geometry;
    skl_prop_draw draw = skl_describe_draw(
        stage, &(skl_layer_pass){.layer = SKL_LAYER_OPAQUE, .eye = &shot->eye, .shot = shot});
    skl_binding earlier =
        geometry->earlier_poses.buffer ? geometry->earlier_poses : (skl_binding){geometry->props};
    skl_pass pass = {{"stage resolve", skl_stage_geometry_resolve_wgsl,
                      .constants = {{"IS_HELD_OUT", stage->backdrop == SKIRL_BACKDROP_HOLDOUT}}},
                     {SKL_UNIFORM(shot->view),
                      [5] = SKL_TEXTURE(SKL_SLOT_TEXELS_UINT, shot->seen),
                      {{SKL_SLOT_TABLE}, earlier},
                      SKL_IMAGE(SKL_ALBEDO_FORMAT, shot->albedo),
                      SKL_IMAGE(SKL_LIGHT_FORMAT, shot->normal),
                      SKL_IMAGE(SKL_LIGHT_FORMAT, shot->glow),
                      SKL_IMAGE(SKL_LIGHT_FORMAT, shot->travel)}};
    add_listed(stage, skl_gpu_upload(stage->gpu, &draw, sizeof draw), &pass);
    add_finishes(stage, SKL_KIND_SOLID, SKL_KIND_CUT_OUT, &pass);
    skl_stage_compute(stage, &pass, shot->eye.width, shot->eye.height);
}

static void show_debug_view(skirl_stage *stage, const skl_shot *shot) {
    const struct skl_geometry *geometry = stage->geometry;
    bool shows_pyramid = skl_stage_debugs(stage, shot, SKIRL_DEBUG_DEPTH_PYRAMID);
    if (!shows_pyramid && !skl_stage_debugs(stage, shot, SKIRL_DEBUG_INSTANCES)) {
        return;
    }
    skl_pass pass = {
        {"stage geometry view", skl_stage_geometry_debug_wgsl,
         .constants = {{"SHOWS_PYRAMID", shows_pyramid}}},
        {SKL_UNIFORM(shot->view), SKL_TEXTURE(SKL_SLOT_TEXELS_UINT, shot->seen),
         SKL_BUFFER(SKL_SLOT_READ, geometry->triangles),
         SKL_BUFFER(SKL_SLOT_READ, shows_pyramid ? geometry->pyramid : geometry->props),
         SKL_IMAGE(SKL_LIGHT_FORMAT, stage->debug)}};
    skl_stage_compute(stage, &pass, shot->eye.width, shot->eye.height);
}

void skl_geometry_fill_gbuffer(skirl_stage *stage, skl_shot *shot) {
    draw_visibility(stage, shot);
    resolve(stage, shot);
    show_debug_view(stage, shot);
    skl_land_resolve(stage, shot);
}
