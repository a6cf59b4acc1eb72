/* The picture from one eye: jittered samples of the set, averaged, and the world's particles. */
#include "stage/figures/figures.h"
#include "stage/geometry/geometry.h"
#include "stage/land/land.h"
#include "stage/lights/lights.h"
#include "stage/screen/screen.h"
#include "stage/temporal/temporal.h"
#include "stage/trace/trace.h"
#include "world/world.h"

#include <string.h>

#define TIME_WRAP_SECONDS 3600.0

static skl_texture target(skirl_stage *stage, const skl_shot *shot, const char *label,
                          WGPUTextureFormat format) {
    skl_texture_desc desc = {label, shot->eye.width, shot->eye.height, format, SKL_RENDERED};
    desc.usage |= format == SKL_DEPTH_FORMAT ? 0 : SKL_COMPUTED;
    return skl_stage_texture(stage, shot, &desc, NULL);
}

static void fit_targets(skirl_stage *stage, skl_shot *shot) {
    shot->seen = target(stage, shot, "visibility", SKL_SEEN_FORMAT);
    shot->albedo = target(stage, shot, "albedo", SKL_ALBEDO_FORMAT);
    shot->normal = target(stage, shot, "normals", SKL_LIGHT_FORMAT);
    shot->glow = target(stage, shot, "glow", SKL_LIGHT_FORMAT);
    shot->travel = target(stage, shot, "travel", SKL_LIGHT_FORMAT);
    shot->depth = target(stage, shot, "depth", SKL_DEPTH_FORMAT);
    bool is_finished = shot->samples == 1 && !skl_stage_has_coverage(stage, shot);
    shot->lit =
        is_finished ? shot->picture.levels[0] : target(stage, shot, "lit sample", SKL_LIGHT_FORMAT);
}

static void aim_sample(skirl_stage *stage, skl_shot *shot) {
    float share = skl_stage_place_sample(stage, shot);
    skl_stage_view view = skl_eye_view(&shot->eye, stage->set.camera.position);
    view.time = (float)fmod(stage->set.time, TIME_WRAP_SECONDS);
    view.floor_height = stage->floor_height - stage->set.camera.position.y;
    view.sample_share = share;
    view.card = shot->card;
    view.elapsed = stage->elapsed;
    shot->view = skl_gpu_upload(stage->gpu, &view, sizeof view);

    skirl_frame_desc frame = skirl_frame_defaults();
    skl_mat4 to_eye = skl_eye_view_matrix(&shot->eye, (skirl_vec3){0});
    skl_mat4 projection = skl_eye_projection(&shot->eye);
    memcpy(frame.view, &to_eye, sizeof frame.view);
    memcpy(frame.projection, &projection, sizeof frame.projection);
    frame.width = shot->eye.width;
    frame.height = shot->eye.height;
    frame.depth = shot->depth.view;
    frame.color = shot->lit.view;
    skl_stage_light_particles(stage, &frame);
    if (stage->failure == SKIRL_OK) {
        stage->failure = skirl_view_set_frame(stage->world, shot->particles, &frame);
    }
}

/* What is lit as it is drawn. Glass is most often a tank's or a window's, and so in front of the
 * bodies. */
static void draw_forward(skirl_stage *stage, const skl_shot *shot, const skl_texture *lit,
                         bool has_meshes, bool has_glass) {
    skl_layer_pass glass = {NULL, SKL_LAYER_GLASS, &shot->eye, shot->view, shot};
    if (has_glass) {
        skl_geometry_cull(stage, &glass);
    }
    glass.encoder = skl_stage_begin_render(stage, "stage forward",
                                           (skl_attachments){{lit}, &shot->depth, SKL_ACCESS_KEEP});
    if (!glass.encoder) {
        return;
    }
    if (has_meshes) {
        skl_stage_check(stage,
                        skirl_view_draw_opaque(stage->world, shot->particles, glass.encoder));
    }
    if (has_glass) {
        skl_stage_draw_bodies(stage, &glass);
        skl_geometry_draw(stage, &glass);
    }
    skl_gpu_end_render(stage->gpu, glass.encoder);
}

static void draw_sprites(skirl_stage *stage, const skl_shot *shot, const skl_texture *lit) {
    if (stage->failure != SKIRL_OK ||
        !skl_stage_check(stage, skirl_view_prepare(stage->world, shot->particles))) {
        return;
    }
    WGPURenderPassEncoder encoder = skl_stage_begin_render(
        stage, "stage sprites", (skl_attachments){{lit}, &shot->depth, SKL_ACCESS_READ_DEPTH});
    if (encoder) {
        skl_stage_check(stage, skirl_view_draw(stage->world, shot->particles, encoder));
        skl_gpu_end_render(stage->gpu, encoder);
    }
}

/* A fluid has hard edges against the set, so it is drawn before those are smoothed. Glass comes
 * last, since a fluid replaces all that it covers. */
static void draw_among_fluids(skirl_stage *stage, skl_shot *shot) {
    draw_forward(stage, shot, &shot->lit, true, false);
    draw_sprites(stage, shot, &shot->lit);
    shot->veil = skl_view_veil(stage->world, shot->particles);
    skl_stage_draw_clear_bodies(stage, shot);
    draw_forward(stage, shot, &shot->lit, false, true);
    shot->veil = (skl_veil){0};
}

static void light_solids(skirl_stage *stage, skl_shot *shot) {
    skl_geometry_fill_gbuffer(stage, shot);
    if (stage->cast->has_bodies[SKL_SOLID]) {
        skl_stage_draw_body_layer(
            stage, shot, "stage bodies", SKL_LAYER_OPAQUE,
            (skl_attachments){{&shot->albedo, &shot->normal, &shot->glow, &shot->travel},
                              &shot->depth,
                              SKL_ACCESS_KEEP});
    }
    skl_stage_cluster_lights(stage, shot);
    skl_trace_shade(stage, shot);
    skl_land_shade_sun(stage, shot);
    skl_stage_light_directly(stage, shot);
    skl_stage_compose(stage, shot);
}

static void shoot_sample(skirl_stage *stage, skl_shot *shot, bool has_fluids) {
    aim_sample(stage, shot);
    light_solids(stage, shot);
    if (has_fluids) {
        draw_among_fluids(stage, shot);
    } else {
        skl_stage_draw_clear_bodies(stage, shot);
    }
    bool has_coverage = skl_stage_has_coverage(stage, shot);
    if (has_coverage) {
        skl_stage_smooth_edges(stage, shot);
    }
    if (!has_fluids) {
        draw_forward(stage, shot, has_coverage ? &shot->picture.levels[0] : &shot->lit, true, true);
    }
}

void skl_stage_shoot(skirl_stage *stage, skl_shot *shot) {
    bool has_fluids = skl_fluids_outline(stage->world->fluids, 0) != NULL;
    fit_targets(stage, shot);
    for (shot->sample = 0; shot->sample < shot->samples && stage->failure == SKIRL_OK;
         shot->sample++) {
        shoot_sample(stage, shot, has_fluids);
        if (shot->samples > 1) {
            skl_stage_accumulate(stage, shot);
        }
    }
    if (!has_fluids) {
        draw_sprites(stage, shot, &shot->picture.levels[0]);
    }
}
