/* The picture from one eye: samples of the set, made into one, and the world's particles. */
#include "stage/figures/figures.h"
#include "stage/geometry/geometry.h"
#include "stage/land/land.h"
#include "stage/lights/lights.h"
#include "stage/materials/materials.h"
#include "stage/screen/screen.h"
#include "stage/temporal/temporal.h"
#include "stage/trace/trace.h"
#include "world/world.h"

#include <string.h>

#define TIME_WRAP_SECONDS 3600.0

/* What is drawn after the solids have been lit. A pass with nothing in it is left out. */
typedef struct extras {
    bool has_meshes; /* Solid mesh particles. */
    bool has_glass;
    bool has_fluids;
    bool has_sprites; /* Or fluids, or whatever else a view blends. */
} extras;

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
    bool is_finished = shot->samples == 1 && !skl_stage_has_coverage(stage, shot) &&
                       !skl_stage_has_history(stage, shot);
    shot->lit =
        is_finished ? shot->picture.levels[0] : target(stage, shot, "lit sample", SKL_LIGHT_FORMAT);
}

static void aim_sample(skirl_stage *stage, skl_shot *shot, extras extra) {
    float share = skl_stage_place_sample(stage, shot);
    skl_stage_view view = skl_eye_view(&shot->eye, stage->set.camera.position);
    view.time = (float)fmod(stage->set.time, TIME_WRAP_SECONDS);
    view.floor_height = stage->floor_height - stage->set.camera.position.y;
    view.sample_share = share;
    view.card = shot->card;
    view.elapsed = stage->elapsed;
    shot->view = skl_gpu_upload(stage->gpu, &view, sizeof view);

    /* Sprites smooth their own edges, and in a live picture the jitter would only shake them. */
    skl_eye eye = shot->eye;
    if (stage->quality == SKIRL_STAGE_LIVE && !extra.has_meshes && !extra.has_fluids) {
        eye.jitter = (skl_vec2){0};
    }
    skirl_frame_desc frame = skirl_frame_defaults();
    skl_mat4 to_eye = skl_eye_view_matrix(&eye, (skirl_vec3){0});
    skl_mat4 projection = skl_eye_projection(&eye);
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
    if (!has_meshes && !has_glass) {
        return;
    }
    skl_layer_pass glass = {NULL, SKL_LAYER_GLASS, &shot->eye, shot->view, shot};
    if (has_glass) {
        skl_geometry_cull(stage, &glass);
        skl_stage_copy_backdrop(stage, shot, lit);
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

/* If the caller has a place for their `tiles`, it may get those to blend, which spares a composite.
 */
static void draw_sprites(skirl_stage *stage, const skl_shot *shot, const skl_texture *lit,
                         extras extra, skl_texture *tiles) {
    if (stage->failure != SKIRL_OK ||
        !skl_stage_check(stage, skirl_view_prepare(stage->world, shot->particles)) ||
        !extra.has_sprites) {
        return;
    }
    if (tiles) {
        *tiles = skl_view_lend_tiles(stage->world, shot->particles);
    }
    WGPURenderPassEncoder encoder = skl_stage_begin_render(
        stage, "stage sprites", (skl_attachments){{lit}, &shot->depth, SKL_ACCESS_READ_DEPTH});
    if (encoder) {
        skl_stage_check(stage, skirl_view_draw(stage->world, shot->particles, encoder));
        skl_gpu_end_render(stage->gpu, encoder);
    }
}

/* With no fluid, all but the sprites. Those come last, and only once. */
static void draw_before_sprites(skirl_stage *stage, skl_shot *shot, extras extra) {
    if (extra.has_fluids) {
        draw_forward(stage, shot, &shot->lit, extra.has_meshes, false);
        return;
    }
    skl_stage_draw_clear_bodies(stage, shot);
    const skl_texture *lit = &shot->lit;
    if (skl_stage_has_coverage(stage, shot)) {
        skl_stage_smooth_edges(stage, shot);
        lit = &shot->picture.levels[0];
    }
    draw_forward(stage, shot, lit, extra.has_meshes, extra.has_glass);
}

/* Jelly and glass come after a fluid, since it replaces all that it covers. */
static void draw_over_fluids(skirl_stage *stage, skl_shot *shot, extras extra) {
    shot->veil = skl_view_veil(stage->world, shot->particles);
    skl_stage_draw_clear_bodies(stage, shot);
    draw_forward(stage, shot, &shot->lit, false, extra.has_glass);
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
    skl_stage_inspect_gbuffer(stage, shot);
    skl_stage_cluster_lights(stage, shot);
    skl_trace_shade(stage, shot);
    skl_land_shade_sun(stage, shot);
    skl_stage_light_directly(stage, shot);
    skl_stage_compose(stage, shot);
}

/* A fluid has hard edges against the set, so it is drawn in each sample. */
static void shoot_samples(skirl_stage *stage, skl_shot *shot, extras extra) {
    for (; shot->sample < shot->samples && stage->failure == SKIRL_OK; shot->sample++) {
        aim_sample(stage, shot, extra);
        light_solids(stage, shot);
        draw_before_sprites(stage, shot, extra);
        if (extra.has_fluids) {
            draw_sprites(stage, shot, &shot->lit, extra, NULL);
            draw_over_fluids(stage, shot, extra);
            if (skl_stage_has_coverage(stage, shot)) {
                skl_stage_smooth_edges(stage, shot);
            }
        }
        if (shot->samples > 1) {
            skl_stage_accumulate(stage, shot);
        }
    }
    if (!extra.has_fluids) {
        draw_sprites(stage, shot, &shot->picture.levels[0], extra, NULL);
    }
}

/* The particles go into a layer of their own, from which the reactive mask is made. */
static void shoot_live(skirl_stage *stage, skl_shot *shot, extras extra) {
    aim_sample(stage, shot, extra);
    light_solids(stage, shot);
    draw_before_sprites(stage, shot, extra);

    bool is_masked = skl_stage_has(stage, SKIRL_FEATURE_REACTIVE) &&
                     (extra.has_sprites || extra.has_meshes || extra.has_glass);
    skl_texture layer = is_masked ? target(stage, shot, "particles", SKL_LIGHT_FORMAT) : shot->lit;
    skl_live_sample sample = {shot->lit, shot->depth,
                              skl_stage_find_motion(stage, shot, is_masked ? &layer : NULL)};
    skl_texture tiles = {0};
    draw_sprites(stage, shot, &layer, extra, is_masked ? &tiles : NULL);
    if (is_masked) {
        skl_stage_sift_particles(stage, shot, layer, tiles, &sample);
    }
    if (extra.has_fluids) {
        shot->lit = sample.color;
        draw_over_fluids(stage, shot, extra);
        if (stage->cast->has_bodies[SKL_CLEAR]) {
            sample.motion = skl_stage_find_motion(stage, shot, NULL);
        }
    }
    skl_stage_inspect_sample(stage, shot, &sample);
    skl_stage_resolve(stage, shot, &sample);
}

void skl_stage_shoot(skirl_stage *stage, skl_shot *shot) {
    skl_view_contents contents = skl_view_contents_of(stage->world, shot->particles);
    bool has_fluids = skl_fluids_outline(stage->world->fluids, 0) != NULL;
    bool has_glass = skl_geometry_has_glass(stage) || stage->cast->has_bodies[SKL_SHEER];
    extras extra = {contents.has_solid_meshes, has_glass, has_fluids,
                    contents.has_blended || has_fluids};
    fit_targets(stage, shot);
    shot->sample = 0;
    if (skl_stage_has_history(stage, shot)) {
        shoot_live(stage, shot, extra);
    } else {
        shoot_samples(stage, shot, extra);
    }
}
