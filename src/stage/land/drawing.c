/* Draws the land's ready-made vertices, and turns the pixels that they cover into surfaces. */
#include "stage/land/state.h"

#include "stage/land/coverage.wgsl.h"
#include "stage/land/debug.wgsl.h"
#include "stage/land/depth.wgsl.h"
#include "stage/land/resolve.wgsl.h"
#include "stage/land/seen.wgsl.h"

#define SAME_WAY 0.99999F /* A cosine. */

static const skl_program_desc programs[] = {
    [SKL_LAYER_SHADOW] = {"stage land", skl_stage_land_depth_wgsl},
    [SKL_LAYER_OPAQUE] = {"stage land", skl_stage_land_seen_wgsl, .targets = {SKL_SEEN_FORMAT}},
    [SKL_LAYER_COVERAGE] = {"stage land", skl_stage_land_coverage_wgsl,
                            .targets = {SKL_COVERAGE_FORMAT}, .samples = SKL_COVERAGE_SAMPLES},
};

static skl_sight *sight_of(const skirl_stage *stage, const skl_layer_pass *pass) {
    return pass->shot ? skl_land_sight(stage, pass->shot) : &stage->land->shadows[pass->map];
}

/* The march gives all of its sun's terrain shadows, near and far, so there is no seam. */
static bool is_marched(const struct skl_land *land, const skl_eye *eye) {
    return land->horizons.view && eye->is_orthographic &&
           -skl_dot(eye->forward, land->frame.to_sun) > SAME_WAY;
}

/* A shot's samples and its coverage share one culling. */
void skl_land_cull(skirl_stage *stage, const skl_layer_pass *pass) {
    struct skl_land *land = stage->land;
    if (land->count == 0 || stage->failure != SKIRL_OK) {
        return;
    }
    skl_sight *sight = sight_of(stage, pass);
    if (!pass->shot) {
        *sight = (skl_sight){0};
        if (land->frame.hilly_count > 0 && !is_marched(land, pass->eye)) {
            skl_patches_build(stage, pass, sight);
        }
    } else if (!sight->vertices) {
        skl_patches_build(stage, pass, sight);
        sight->has_blades =
            land->has_grass && !pass->shot->is_mirror && skl_grass_grow(stage, pass->shot);
    }
}

static skl_pass pass_of(const skl_layer_pass *layer, WGPUBuffer vertices,
                        WGPUPrimitiveTopology topology) {
    skl_pass pass = {programs[layer->layer],
                     {SKL_UNIFORM(layer->view), SKL_BUFFER(SKL_SLOT_READ, vertices)}};
    pass.program.depth_format = SKL_DEPTH_FORMAT;
    pass.program.depth_compare = WGPUCompareFunction_GreaterEqual;
    pass.program.writes_depth = true;
    pass.program.topology = topology;
    return pass;
}

/* Near things come first, to hide what they can. */
void skl_land_draw(skirl_stage *stage, const skl_layer_pass *pass) {
    const struct skl_land *land = stage->land;
    const skl_sight *sight = sight_of(stage, pass);
    if (sight->has_blades) {
        skl_pass curved = pass_of(pass, land->blade_vertices, WGPUPrimitiveTopology_TriangleStrip);
        skl_pass straight = pass_of(pass, land->blade_vertices, WGPUPrimitiveTopology_TriangleList);
        skl_stage_draw_indirect(stage, pass->encoder, &curved, land->blade_draws, 0);
        skl_stage_draw_indirect(stage, pass->encoder, &straight, land->blade_draws,
                                sizeof(skl_uvec4));
    }
    if (sight->patch_count > 0) {
        skl_pass ground = pass_of(pass, sight->vertices, WGPUPrimitiveTopology_TriangleStrip);
        ground.program.cull = WGPUCullMode_Back;
        if (pass->layer == SKL_LAYER_OPAQUE) {
            skl_pass_set(&ground, "IS_CUT_BY_FLOOR", pass->shot->is_mirror);
            skl_pass_set(&ground, "IS_BLADE", false);
        }
        skl_stage_draw(stage, pass->encoder, &ground, sight->patch_count * SKL_PATCH_VERTICES, 1);
    }
}

/* What seen_land.wgsl reads. Where there are no blades, any buffer will do for them. */
static skl_pass reading_pass(const skirl_stage *stage, const skl_shot *shot,
                             skl_program_desc program) {
    const skl_sight *sight = skl_land_sight(stage, shot);
    skl_pass pass = {
        program,
        {SKL_UNIFORM(shot->view),
         SKL_TEXELS(shot->depth),
         SKL_TEXTURE(SKL_SLOT_TEXELS_UINT, shot->seen),
         {{SKL_SLOT_TABLE}, sight->patches},
         SKL_BUFFER(SKL_SLOT_READ, sight->has_blades ? stage->land->blades : sight->vertices)}};
    skl_stage_add_land(stage, &pass);
    return pass;
}

void skl_land_resolve(skirl_stage *stage, const skl_shot *shot) {
    const skl_sight *sight = skl_land_sight(stage, shot);
    if (sight->patch_count == 0 && !sight->has_blades) {
        return;
    }
    skl_pass pass = reading_pass(
        stage, shot, (skl_program_desc){"stage land surfaces", skl_stage_land_resolve_wgsl});
    pass.inputs[5] = SKL_IMAGE(SKL_ALBEDO_FORMAT, shot->albedo);
    pass.inputs[6] = SKL_IMAGE(SKL_LIGHT_FORMAT, shot->normal);
    pass.inputs[7] = SKL_IMAGE(SKL_LIGHT_FORMAT, shot->glow);
    pass.inputs[8] = SKL_IMAGE(SKL_LIGHT_FORMAT, shot->travel);
    skl_pass_set(&pass, "IS_HELD_OUT", stage->backdrop == SKIRL_BACKDROP_HOLDOUT);
    skl_stage_compute(stage, &pass, shot->eye.width, shot->eye.height);
}

void skl_land_debug(skirl_stage *stage, const skl_shot *shot) {
    bool shows_sun = skl_stage_debugs(stage, shot, SKIRL_DEBUG_TERRAIN_SHADOWS);
    bool shows_grass = skl_stage_debugs(stage, shot, SKIRL_DEBUG_GRASS);
    if (stage->land->count == 0 ||
        !(shows_sun || shows_grass || skl_stage_debugs(stage, shot, SKIRL_DEBUG_TERRAIN))) {
        return;
    }
    skl_pass pass = reading_pass(
        stage, shot,
        (skl_program_desc){"stage debug view", skl_stage_land_debug_wgsl,
                           .constants = {{"SHOWS_SUN", shows_sun}, {"SHOWS_GRASS", shows_grass}}});
    pass.inputs[5] = SKL_TEXELS(shot->sun_share);
    pass.inputs[6] = SKL_IMAGE(SKL_LIGHT_FORMAT, stage->debug);
    skl_stage_compute(stage, &pass, shot->eye.width, shot->eye.height);
}
