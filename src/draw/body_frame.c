/* Bodies in a view's frame. */
#include "draw/view.h"

#include "draw/bodies.wgsl.h"
#include "draw/copy_depth_pixels.wgsl.h"
#include "draw/copy_depth_samples.wgsl.h"

#define SCREEN_VERTICES 3U

enum { DEPTHS_SLOT = SKL_FIGURE_SLOTS, SPANS_SLOT, TINTS_SLOT };

static skl_program_desc describe(const skirl_view_desc *view, uint32_t form, skl_clarity clarity,
                                 skl_pass_owner owner, bool has_lights) {
    skl_program_desc desc = {"bodies",
                             skl_draw_bodies_wgsl,
                             {[DEPTHS_SLOT] = {SKL_SLOT_TEXELS},
                              {SKL_SLOT_READ},
                              {SKL_SLOT_READ},
                              [SKL_LIGHT_GRID_SLOT] = {SKL_SLOT_UNIFORM},
                              {SKL_SLOT_READ}},
                             {[1] = {"IS_CLEAR", clarity != SKL_SOLID},
                              {"IS_VEILED", clarity != SKL_SOLID},
                              {"HAS_LIGHTS", has_lights}},
                             .targets = {view->color_format},
                             .depth_format = owner == SKL_HOSTS_PASS ? view->depth_format
                                                                     : WGPUTextureFormat_Undefined,
                             .samples = view->sample_count};
    skl_figures_describe(form, clarity, &desc);
    if (clarity != SKL_SOLID) {
        desc.blending = SKL_BLEND_OVER;
        return desc;
    }
    desc.depth_format = desc.depth_format ? desc.depth_format : SKL_BODY_DEPTH_FORMAT;
    desc.writes_depth = true;
    desc.depth_compare =
        view->reversed_depth ? WGPUCompareFunction_Greater : WGPUCompareFunction_Less;
    return desc;
}

static skirl_result compile_form(skl_gpu *gpu, skl_view *view, uint32_t form, bool has_lights) {
    for (skl_pass_owner owner = 0; owner < SKL_MASK_PASS; owner++) {
        for (skl_clarity clarity = 0; clarity < SKL_CLARITIES; clarity++) {
            skl_program_desc desc = describe(&view->desc, form, clarity, owner, has_lights);
            SKL_TRY(skl_gpu_program(gpu, &desc, &view->body_programs[owner][clarity][form]));
        }
    }
    return SKIRL_OK;
}

static skirl_result compile_depth_copy(skl_gpu *gpu, skl_view *view) {
    bool has_samples = view->desc.sample_count > 1;
    skl_program_desc desc = {
        "bodies",
        has_samples ? skl_draw_copy_depth_samples_wgsl : skl_draw_copy_depth_pixels_wgsl,
        {{SKL_SLOT_UNIFORM}, {has_samples ? SKL_SLOT_TEXELS_MULTISAMPLED : SKL_SLOT_TEXELS}},
        .targets = {view->desc.color_format},
        .blending = SKL_BLEND_OVER,
        .depth_format = SKL_BODY_DEPTH_FORMAT,
        .writes_depth = true,
        .samples = view->desc.sample_count};
    return skl_gpu_program(gpu, &desc, &view->depth_copy);
}

skirl_result skl_view_compile_bodies(skl_gpu *gpu, skl_view *view, uint32_t forms,
                                     bool has_lights) {
    for (uint32_t form = 0; form < SKL_FIGURE_FORMS; form++) {
        bool is_made = view->body_programs[SKL_OWN_PASS][SKL_SHEER][form] != NULL;
        if (is_made ? has_lights != view->lighting.is_compiled : forms >> form & 1) {
            SKL_TRY(compile_depth_copy(gpu, view));
            SKL_TRY(compile_form(gpu, view, form, has_lights));
        }
    }
    return SKIRL_OK;
}

/* A camera that mirrors has its x, its y and its depth the other way round each other. */
static bool is_mirrored(const skl_camera *camera) {
    const float(*columns)[4] = camera->to_screen.columns;
    skirl_vec3 across = {columns[0][0], columns[1][0], columns[2][0]};
    skirl_vec3 down = {columns[0][1], columns[1][1], columns[2][1]};
    return skl_dot(skl_cross(across, down), camera->forward) < 0;
}

static void draw_side(const skirl_world *world, const skl_view *view, WGPURenderPassEncoder encoder,
                      skl_pass_owner owner, const skl_figure_pass *pass) {
    skl_figure_draw draw = {
        .bindings = {view->resources[SKL_PARAMS], [DEPTHS_SLOT] = view->resources[SKL_DEPTHS],
                     view->resources[SKL_VEIL_SPANS], view->resources[SKL_VEIL_TINTS],
                     [SKL_LIGHT_GRID_SLOT] = view->resources[SKL_LIGHT_GRID],
                     view->resources[SKL_LIGHTS]}};
    while (skl_figures_next_draw(world, pass, &draw)) {
        skl_gpu_draw(world->gpu, encoder, view->body_programs[owner][pass->clarity][draw.form],
                     draw.bindings, draw.vertices, 1);
    }
}

void skl_view_draw_bodies(const skirl_world *world, const skl_view *view,
                          WGPURenderPassEncoder encoder, skl_pass_owner owner,
                          skl_clarity clarity) {
    skl_figure_pass pass = {view->eye, clarity, view->tuning.most_body_vertices,
                            is_mirrored(&view->params.camera)};
    if (clarity != SKL_SOLID) {
        skl_figure_pass behind = pass;
        behind.shows_back = true;
        draw_side(world, view, encoder, owner, &behind);
    }
    draw_side(world, view, encoder, owner, &pass);
}

void skl_view_render_bodies(const skirl_world *world, const skl_view *view,
                            WGPURenderPassColorAttachment color) {
    WGPURenderPassDepthStencilAttachment depth = {.view = view->resources[SKL_BODY_DEPTH].texture,
                                                  .depthLoadOp = WGPULoadOp_Clear,
                                                  .depthStoreOp = WGPUStoreOp_Store,
                                                  .depthClearValue =
                                                      view->params.camera.cleared_depth};
    WGPURenderPassDescriptor desc = {
        .colorAttachmentCount = 1, .colorAttachments = &color, .depthStencilAttachment = &depth};
    WGPURenderPassEncoder encoder = skl_gpu_begin_render(world->gpu, "bodies", &desc);
    if (view->resources[SKL_HOST_DEPTH].texture) {
        skl_binding bindings[] = {view->resources[SKL_PARAMS], view->resources[SKL_HOST_DEPTH]};
        skl_gpu_draw(world->gpu, encoder, view->depth_copy, bindings, SCREEN_VERTICES, 1);
    }
    skl_view_draw_bodies(world, view, encoder, SKL_OWN_PASS, SKL_SOLID);
    skl_gpu_end_render(world->gpu, encoder);
}
