/* Shadow maps lie in two atlases. That of what stands still is drawn again only where a cascade
 * has moved on, and that of what moves in every frame. */
#include "stage/shadows/shadows.h"

#include "base/alloc.h"
#include "base/error.h"
#include "stage/figures/figures.h"
#include "stage/geometry/geometry.h"
#include "stage/land/land.h"
#include "stage/shadows/fit.h"
#include "world/world.h"

#include "stage/shadows/debug.wgsl.h"
#include "stage/shadows/wipe.wgsl.h"

#define WIDEST_ATLAS_MAPS 3U /* With more columns than this, the maps shrink. */
#define STILL_STRIDE 0.125F

/* Clearing the moving atlas can cost more than all that is drawn in it. So each live frame takes a
 * nearer band of depths, behind which the earlier ones are as good as cleared. */
#define LIVE_BANDS 16U

static const struct {
    uint32_t texels; /* A side, of each map. */
    skl_ladder ladders[SKL_CHAINS];
    float wander_texels;
} costs[SKL_GRADES] = {
    [SKL_GRADE_LOW] = {768, {{2, 2, 0.9F, 4, STILL_STRIDE}, {1, 1.25F, 1.6F, 1}}, 0.5F},
    [SKL_GRADE_MEDIUM] = {1024, {{3, 1.44F, 0.45F, 3, STILL_STRIDE}, {1, 1.25F, 1.8F, 1}}, 0.5F},
    [SKL_GRADE_HIGH] = {1536, {{4, 2.5F, 0.3F, 2.5F, STILL_STRIDE}, {2, 1.25F, 1.3F, 5}}, 1},
    [SKL_GRADE_ULTRA] = {2048, {{4, 2.5F, 0.3F, 2.5F, STILL_STRIDE}, {2, 1.25F, 1.3F, 5}}, 2},
};

/* The maps of one atlas, in this frame. */
typedef struct atlas_plan {
    uint32_t first, count; /* In the table. */
    uint32_t columns, texels;
    uint32_t band, bands;
    skl_eye eyes[SKL_STAGE_MAX_SHADOWS * SKL_MAX_CASCADES];
    skl_layer_pass passes[SKL_STAGE_MAX_SHADOWS * SKL_MAX_CASCADES]; /* With no eye, it is kept. */
} atlas_plan;

skirl_result skl_shadows_create(skirl_stage *stage) {
    stage->shadows = skl_alloc(&stage->world->allocator, 1, sizeof *stage->shadows);
    if (!stage->shadows) {
        return SKL_OUT_OF_MEMORY(&stage->world->error, "a stage");
    }
    return SKIRL_OK;
}

void skl_shadows_release(skirl_stage *stage) {
    skl_free(&stage->world->allocator, stage->shadows);
}

void skl_shadows_choose(skirl_stage *stage) {
    struct skl_shadows *shadows = stage->shadows;
    shadows->count = 0;
    bool is_on = costs[stage->grade].texels > 0 && skl_stage_has(stage, SKIRL_FEATURE_SHADOWS);
    for (uint32_t i = 0; is_on && i < stage->set.lamp_count; i++) {
        if (stage->set.lamps[i].casts_shadows && shadows->count < SKL_STAGE_MAX_SHADOWS) {
            shadows->lamps[shadows->count++] = &stage->set.lamps[i];
        }
    }
}

bool skl_shadows_have(const skirl_stage *stage, const skl_lamp *lamp) {
    for (uint32_t i = 0; i < stage->shadows->count; i++) {
        if (stage->shadows->lamps[i] == lamp) {
            return true;
        }
    }
    return false;
}

static bool has_movers(const skirl_stage *stage) {
    return stage->cast->has_bodies[SKL_SOLID] || stage->cast->has_stains ||
           stage->set.still_count < stage->set.prop_count;
}

static uint32_t count_maps(const skirl_stage *stage, const skl_lamp *lamp, uint32_t chain) {
    if (!lamp->is_sun) {
        return chain == SKL_MOVING_CHAIN;
    }
    bool is_needed = chain == SKL_STILL_CHAIN || has_movers(stage);
    return is_needed ? costs[stage->grade].ladders[chain].count : 0;
}

/* Stains fall only on what is behind them, which takes the depth of all that is solid. */
static skl_casters casters_of(const skirl_stage *stage, const skl_lamp *lamp, uint32_t chain) {
    if (chain == SKL_STILL_CHAIN) {
        return SKL_CASTERS_STILL;
    }
    return lamp->is_sun && !stage->cast->has_stains ? SKL_CASTERS_MOVING : SKL_CASTERS_ALL;
}

static void add_map(skirl_stage *stage, skl_shadow_fit fit, skl_casters casters, atlas_plan *plan,
                    skl_shadow_table *table) {
    uint32_t index = plan->count++;
    uint32_t row = index / plan->columns;
    float size = (float)plan->texels;
    skl_stage_view view = skl_eye_view(&fit.eye, stage->set.camera.position);
    table->maps[plan->first + index] =
        (skl_shadow_map){view.to_clip,
                         fit.centre,
                         fit.radius,
                         {(float)(index % plan->columns) * size, (float)row * size},
                         size,
                         2 * fit.eye.half_span.x / size,
                         (float)plan->band / (float)plan->bands,
                         1 / (float)plan->bands};
    plan->eyes[index] = fit.eye;
    plan->passes[index] = (skl_layer_pass){.layer = SKL_LAYER_SHADOW,
                                           .eye = &plan->eyes[index],
                                           .view = skl_gpu_upload(stage->gpu, &view, sizeof view),
                                           .map = plan->first + index,
                                           .casters = casters};
}

static void plan_atlas(skirl_stage *stage, uint32_t chain, atlas_plan *plan,
                       skl_shadow_table *table) {
    const struct skl_shadows *shadows = stage->shadows;
    uint32_t total = 0;
    for (uint32_t i = 0; i < shadows->count; i++) {
        total += count_maps(stage, shadows->lamps[i], chain);
    }
    plan->columns = skl_max_u32((uint32_t)ceilf(sqrtf((float)total)), 1);
    plan->texels = costs[stage->grade].texels * WIDEST_ATLAS_MAPS /
                   skl_max_u32(plan->columns, WIDEST_ATLAS_MAPS);

    const skirl_camera *camera = &stage->set.camera;
    float focus_metres = skl_length(skl_sub(camera->look_at, camera->position));
    const skl_ladder *ladder = &costs[stage->grade].ladders[chain];
    for (uint32_t i = 0; i < shadows->count; i++) {
        const skl_lamp *lamp = shadows->lamps[i];
        skl_uvec4 *ends = &table->chains[i];
        *(chain == SKL_STILL_CHAIN ? &ends->x : &ends->z) = plan->first + plan->count;
        for (uint32_t index = 0; index < count_maps(stage, lamp, chain); index++) {
            skl_shadow_fit fit = lamp->is_sun
                                     ? skl_fit_cascade(&stage->main.eye, focus_metres,
                                                       lamp->direction, ladder, index, plan->texels)
                                     : skl_fit_lamp(lamp, camera->look_at, plan->texels);
            add_map(stage, fit, casters_of(stage, lamp, chain), plan, table);
        }
        *(chain == SKL_STILL_CHAIN ? &ends->y : &ends->w) = plan->first + plan->count;
    }
}

static bool is_same_place(skirl_vec3 a, skirl_vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

/* A kept map differs by rounding from one drawn from the camera's new place, so only a picture
 * that shows history anyway may have one. */
static void keep_still_maps(skirl_stage *stage, atlas_plan *plan, bool is_new) {
    struct skl_shadows *shadows = stage->shadows;
    uint64_t land = skl_land_version(stage);
    bool may_keep = !is_new && stage->elapsed > 0 &&
                    shadows->kept_props == stage->set.still_version && shadows->kept_land == land;
    for (uint32_t i = 0; i < plan->count; i++) {
        const skl_eye *eye = &plan->eyes[i];
        skl_eye *kept = &shadows->kept_eyes[i];
        if (may_keep && is_same_place(eye->position, kept->position) &&
            is_same_place(eye->forward, kept->forward) && eye->half_span.x == kept->half_span.x &&
            eye->near == kept->near) {
            plan->passes[i].eye = NULL;
        }
        *kept = *eye;
    }
    shadows->kept_props = stage->set.still_version;
    shadows->kept_land = land;
}

static void draw_map(skirl_stage *stage, const skl_layer_pass *pass, bool wipes) {
    if (wipes) {
        skl_pass wipe = {{"stage shadows", skl_stage_shadows_wipe_wgsl,
                          .depth_format = SKL_DEPTH_FORMAT, .writes_depth = true}};
        skl_stage_draw(stage, pass->encoder, &wipe, 3, 1);
    }
    if (pass->casters != SKL_CASTERS_STILL) {
        skl_stage_draw_bodies(stage, pass);
    }
    if (pass->layer == SKL_LAYER_SHADOW) {
        skl_geometry_draw(stage, pass);
    }
    if (pass->layer == SKL_LAYER_SHADOW && pass->casters != SKL_CASTERS_MOVING) {
        skl_land_draw(stage, pass);
    }
}

static void draw_maps(skirl_stage *stage, const atlas_plan *plan, const skl_shadow_table *table,
                      const char *label, skl_attachments attachments) {
    WGPURenderPassEncoder encoder = skl_stage_begin_render(stage, label, attachments);
    for (uint32_t i = 0; encoder && i < plan->count; i++) {
        skl_layer_pass pass = plan->passes[i];
        const skl_shadow_map *map = &table->maps[pass.map];
        pass.encoder = encoder;
        pass.layer = attachments.colors[0] ? SKL_LAYER_STAINS : SKL_LAYER_SHADOW;
        if (pass.eye) {
            wgpuRenderPassEncoderSetViewport(encoder, map->corner.x, map->corner.y, map->size,
                                             map->size, map->least_depth,
                                             map->least_depth + map->depth_span);
            draw_map(stage, &pass, attachments.access == SKL_ACCESS_KEEP && plan->band == 0);
        }
    }
    skl_gpu_end_render(stage->gpu, encoder);
}

static void fill_atlas(skirl_stage *stage, uint32_t chain, atlas_plan *plan,
                       const skl_shadow_table *table) {
    static const char *const labels[SKL_CHAINS] = {"stage shadows, still", "stage shadows, moving"};
    struct skl_shadows *shadows = stage->shadows;
    /* One with no map is still bound, as one texel. */
    skl_texture_desc desc = {
        labels[chain], plan->count > 0 ? plan->columns * plan->texels : 1,
        skl_max_u32(skl_divide_up(plan->count, plan->columns) * plan->texels, 1), SKL_DEPTH_FORMAT,
        SKL_RENDERED};
    bool is_new = false;
    const skl_texture *atlas = &shadows->atlases[chain];
    shadows->atlases[chain] = skl_stage_texture(stage, shadows, &desc, &is_new);
    if (chain == SKL_STILL_CHAIN) {
        keep_still_maps(stage, plan, is_new);
    }
    uint32_t stale = 0;
    for (const skl_layer_pass *pass = plan->passes; pass < plan->passes + plan->count; pass++) {
        stale += pass->eye != NULL;
        if (pass->eye && pass->casters != SKL_CASTERS_MOVING) {
            skl_land_cull(stage, pass);
        }
    }
    if (stale > 0) {
        skl_geometry_cull_maps(stage, plan->passes, plan->count);
        skl_access access =
            stale == plan->count && plan->band == 0 ? SKL_ACCESS_CLEAR : SKL_ACCESS_KEEP;
        draw_maps(stage, plan, table, desc.label, (skl_attachments){.depth = atlas, access});
    }
    if (chain == SKL_MOVING_CHAIN && stale > 0 && stage->cast->has_stains) {
        desc.label = "stage stains";
        desc.format = SKL_STAIN_FORMAT;
        shadows->stains = skl_stage_texture(stage, shadows, &desc, NULL);
        draw_maps(stage, plan, table, desc.label,
                  (skl_attachments){{&shadows->stains}, atlas, SKL_ACCESS_KEEP_DEPTH});
    }
}

void skl_shadows_cast(skirl_stage *stage) {
    bool is_averaged = stage->main.samples > 1 || stage->quality == SKIRL_STAGE_LIVE;
    skl_shadow_table table = {.wander = is_averaged ? costs[stage->grade].wander_texels : 0};
    stage->shadows->stains = stage->white;
    stage->shadows->band = stage->elapsed > 0 ? (stage->shadows->band + 1) % LIVE_BANDS : 0;
    uint32_t first = 0;
    for (uint32_t chain = 0; chain < SKL_CHAINS; chain++) {
        bool is_banded = chain == SKL_MOVING_CHAIN && stage->quality == SKIRL_STAGE_LIVE;
        atlas_plan plan = {.first = first,
                           .band = is_banded ? stage->shadows->band : 0,
                           .bands = is_banded ? LIVE_BANDS : 1};
        plan_atlas(stage, chain, &plan, &table);
        fill_atlas(stage, chain, &plan, &table);
        first += plan.count;
    }
    stage->shadows->binding = skl_gpu_upload(stage->gpu, &table, sizeof table);
}

void skl_stage_add_shadows(const skirl_stage *stage, skl_pass *pass) {
    const struct skl_shadows *shadows = stage->shadows;
    pass->inputs[16] = SKL_UNIFORM(shadows->binding);
    pass->inputs[17] = SKL_TEXTURE(SKL_SLOT_DEPTHS, shadows->atlases[SKL_STILL_CHAIN]);
    pass->inputs[18] = SKL_TEXTURE(SKL_SLOT_DEPTHS, shadows->atlases[SKL_MOVING_CHAIN]);
    pass->inputs[19] =
        (skl_input){{SKL_SLOT_COMPARISON}, {.sampler = skl_gpu_comparison(stage->gpu)}};
    pass->inputs[31] = SKL_TEXELS(shadows->stains);
    /* What casts a stain does not take one. */
    if (pass->program.depth_format == 0) {
        skl_pass_set(pass, "HAS_STAINS", stage->cast->has_stains);
    }
}

void skl_shadows_debug(skirl_stage *stage, const skl_shot *shot) {
    if (!skl_stage_debugs(stage, shot, SKIRL_DEBUG_CASCADES) || stage->shadows->count == 0) {
        return;
    }
    const skl_lamp *lamp = stage->shadows->lamps[0];
    skirl_vec3 toward = lamp->is_sun ? skl_scale(lamp->direction, -1)
                                     : skl_sub(lamp->position, stage->set.camera.position);
    skl_vec4 to_light = {toward.x, toward.y, toward.z, !lamp->is_sun};
    skl_pass pass = {{"stage debug view", skl_stage_shadows_debug_wgsl},
                     {[5] = SKL_UNIFORM(skl_gpu_upload(stage->gpu, &to_light, sizeof to_light)),
                      SKL_IMAGE(SKL_LIGHT_FORMAT, stage->debug)}};
    skl_stage_add_gbuffer(shot, &pass);
    skl_stage_add_shadows(stage, &pass);
    skl_stage_compute(stage, &pass, stage->debug.width, stage->debug.height);
}
