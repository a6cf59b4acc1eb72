/* One shadow map for each light that casts shadows, side by side in an atlas. */
#include "stage/shadows/shadows.h"
#include "stage/figures/figures.h"
#include "stage/geometry/geometry.h"

#include "base/alloc.h"
#include "base/error.h"
#include "world/world.h"

#define SUN_SPAN_SHARE 1.5F /* The sun's shadows reach this many viewing distances. */
#define SUN_DEPTH_SPANS 16.0F
#define WIDEST_ANGLE 1.1F /* Radians, to either side. */
#define CONE_MARGIN 1.08F
#define LAMP_NEAR_METRES 0.1F

#define COLUMNS 2U

static const uint32_t map_texels[SKL_GRADES] = {0, 512, 640, 1024, 2048};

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

static float snap(float value, float step) {
    return roundf(value / step) * step;
}

/* Its size and place change in whole steps, so that edges hold still while the camera moves. */
static void fit_sun(const skirl_camera *camera, skl_eye *eye) {
    float wanted = SUN_SPAN_SHARE * skl_length(skl_sub(camera->look_at, camera->position));
    float half_span = exp2f(snap(log2f(skl_max(wanted, LAMP_NEAR_METRES)), 0.25F));
    float texel = 2 * half_span / (float)eye->width;
    skirl_vec3 focus = camera->look_at;
    skirl_vec3 place = skl_scale(eye->forward, skl_dot(focus, eye->forward));
    place = skl_add_scaled(place, eye->right, snap(skl_dot(focus, eye->right), texel));
    eye->position = skl_add_scaled(place, eye->up, snap(skl_dot(focus, eye->up), texel));
    eye->half_span = (skl_vec2){half_span, half_span};
    eye->is_orthographic = true;
    eye->near = SUN_DEPTH_SPANS * half_span;
}

/* A lamp that shines every way casts shadows toward what the camera looks at. */
static skl_eye lamp_eye(const skirl_stage *stage, const skl_lamp *lamp) {
    const skirl_camera *camera = &stage->set.camera;
    bool is_spot = lamp->angle > 0;
    float half_span =
        tanf(is_spot ? skl_min(lamp->angle * CONE_MARGIN, WIDEST_ANGLE) : WIDEST_ANGLE);
    bool takes_all = stage->grade <= SKL_GRADE_MEDIUM && stage->shadows->count == 1;
    uint32_t texels = map_texels[stage->grade] * (takes_all ? COLUMNS : 1);
    skl_eye eye = {.position = lamp->position,
                   .half_span = {half_span, half_span},
                   .near = skl_max(LAMP_NEAR_METRES, lamp->radius),
                   .width = texels,
                   .height = texels};
    skl_eye_aim(&eye, is_spot || lamp->is_sun ? lamp->direction
                                              : skl_sub(camera->look_at, lamp->position));
    if (lamp->is_sun) {
        fit_sun(camera, &eye);
    }
    return eye;
}

static void cast_shadow(skirl_stage *stage, WGPURenderPassEncoder encoder, skl_layer layer,
                        uint32_t index) {
    skl_eye eye = lamp_eye(stage, stage->shadows->lamps[index]);
    skl_stage_view view = skl_eye_view(&eye, stage->set.camera.position);
    uint32_t column = index % COLUMNS;
    uint32_t row = index / COLUMNS;
    float size = (float)eye.width;
    skl_vec2 corner = {(float)column * size, (float)row * size};
    stage->shadows->table.maps[index] =
        (skl_stage_shadow){view.to_clip, corner, size, 2 * eye.half_span.x / size};

    wgpuRenderPassEncoderSetViewport(encoder, corner.x, corner.y, size, size, 0, 1);
    skl_layer_pass pass = {encoder, layer, &eye, skl_gpu_upload(stage->gpu, &view, sizeof view)};
    skl_stage_draw_bodies(stage, &pass);
    if (layer == SKL_LAYER_SHADOW) {
        skl_geometry_draw(stage, &pass);
    }
}

static void fill_atlas(skirl_stage *stage, skl_layer layer, skl_attachments attachments) {
    WGPURenderPassEncoder encoder = skl_stage_begin_render(stage, "stage shadows", attachments);
    if (encoder) {
        for (uint32_t i = 0; i < stage->shadows->count; i++) {
            cast_shadow(stage, encoder, layer, i);
        }
        skl_gpu_end_render(stage->gpu, encoder);
    }
}

void skl_shadows_choose(skirl_stage *stage) {
    struct skl_shadows *shadows = stage->shadows;
    shadows->count = 0;
    bool is_on = map_texels[stage->grade] > 0 && skl_stage_has(stage, SKIRL_FEATURE_SHADOWS);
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

void skl_shadows_cast(skirl_stage *stage) {
    struct skl_shadows *shadows = stage->shadows;
    shadows->atlas = stage->white;
    shadows->stains = stage->white;
    if (shadows->count > 0) {
        uint32_t side = map_texels[stage->grade] * COLUMNS;
        shadows->atlas = skl_stage_texture(
            stage, shadows,
            &(skl_texture_desc){"shadow atlas", side, side, SKL_DEPTH_FORMAT, SKL_RENDERED}, NULL);
        fill_atlas(stage, SKL_LAYER_SHADOW, (skl_attachments){.depth = &shadows->atlas});
        if (stage->cast->has_stains) {
            shadows->stains = skl_stage_texture(
                stage, shadows,
                &(skl_texture_desc){"stains", side, side, SKL_STAIN_FORMAT, SKL_RENDERED}, NULL);
            fill_atlas(
                stage, SKL_LAYER_STAINS,
                (skl_attachments){{&shadows->stains}, &shadows->atlas, SKL_ACCESS_KEEP_DEPTH});
        }
    }
    shadows->binding = skl_gpu_upload(stage->gpu, &shadows->table, sizeof shadows->table);
}

void skl_stage_add_shadows(const skirl_stage *stage, skl_pass *pass) {
    pass->inputs[16] = SKL_UNIFORM(stage->shadows->binding);
    pass->inputs[17] = SKL_TEXELS(stage->shadows->atlas);
    pass->inputs[18] = SKL_FILTERED(stage->shadows->stains);
    pass->inputs[19] = SKL_LINEAR(stage);
    if (pass->program.depth_format == 0) {
        skl_pass_set(pass, "HAS_STAINS", stage->cast->has_stains);
        skl_pass_set(pass, "PENUMBRA_TEXELS", stage->main.samples > 1 ? 2.5 : 0);
    }
}
