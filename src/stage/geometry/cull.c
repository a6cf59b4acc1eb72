/* Culling: three dispatches list the triangles of any number of draws. */
#include "stage/geometry/lists.h"

#include "gpu/device.h"
#include "stage/geometry/props.h"

#include "stage/geometry/cull_props.wgsl.h"
#include "stage/geometry/cull_triangles.wgsl.h"
#include "stage/geometry/list_triangles.wgsl.h"
#include "stage/geometry/pyramid.wgsl.h"

#define SOFTWARE_CHUNKS 16U /* There a workgroup is dear even if it has nothing to do. */
#define MOST_BATCHES (1U << 21)
#define TALLY_BYTES (sizeof(uint32_t[SKL_CULL_CHUNKS][8]))
#define NO_FLOOR (-1.0e30F)
#define SHADOW_COARSENESS 2.0F

/* By how many pixels a curve's polygon may fall short of it. */
static const float outline_errors[SKL_GRADES] = {0.3F, 0.3F, 0.25F, 0.25F, 0.25F};

/* A shadow map's lists do not depend on where the camera is. */
skl_prop_draw skl_describe_draw(const skirl_stage *stage, const skl_layer_pass *pass) {
    const skl_eye *eye = pass->eye;
    const skl_shot *shot = pass->shot;
    skirl_vec3 origin = shot ? stage->set.camera.position : eye->position;
    skirl_vec3 from =
        eye->is_orthographic ? skl_scale(eye->forward, -1) : skl_sub(eye->position, origin);
    return (skl_prop_draw){
        .to_clip = skl_eye_view(eye, origin).to_clip,
        .origin = origin,
        .floor = shot && shot->is_mirror ? stage->floor_height - origin.y : NO_FLOOR,
        .eye = {from.x, from.y, from.z, eye->is_orthographic ? 0 : 1},
        .size = {(float)eye->width, (float)eye->height},
        .pixel = 2 * eye->half_span.y / (float)eye->height,
        .near = eye->near,
        .least_neon = shot ? 1 / sqrtf((float)shot->samples) : 0,
        .error = outline_errors[stage->grade] * (shot ? 1 : SHADOW_COARSENESS),
        .is_multisampled = pass->layer == SKL_LAYER_COVERAGE,
        .first_traveller =
            stage->geometry->earlier_poses.buffer ? stage->set.still_count : UINT32_MAX};
}

void skl_forget_draws(skirl_stage *stage) {
    struct skl_geometry *geometry = stage->geometry;
    geometry->draw_count = 0;
    geometry->culled_count = 0;
    geometry->most_triangles = 0;
    geometry->most_batches = 0;
}

void skl_add_draw(skirl_stage *stage, const skl_layer_pass *pass, skl_prop_kind kind,
                  uint32_t sizes) {
    struct skl_geometry *geometry = stage->geometry;
    const skl_set *set = &stage->set;
    skl_kind_census census = skl_census_of(stage, kind, pass->casters);
    if (census.props == 0 || stage->failure != SKIRL_OK) {
        return;
    }
    skl_prop_draw *draw = &geometry->draws[geometry->draw_count];
    *draw = skl_describe_draw(stage, pass);
    draw->mask = skl_kinds[kind].mask;
    draw->wanted = skl_kinds[kind].wanted;
    draw->first_prop = pass->casters == SKL_CASTERS_MOVING ? set->still_count : 0;
    uint32_t end = pass->casters == SKL_CASTERS_STILL ? set->still_count : set->prop_count;
    draw->is_sorted = kind == SKL_KIND_GLASS;
    draw->prop_count = draw->is_sorted ? census.props : end - draw->first_prop;
    draw->sizes = sizes;
    draw->number = geometry->draw_count;
    geometry->listings[geometry->draw_count++] =
        (skl_listing){kind, pass->map, skl_gpu_upload(stage->gpu, draw, sizeof *draw)};
    if (sizes != SKL_NON_OCCLUDERS) { /* Those were counted with the occluders. */
        geometry->most_triangles += census.triangles;
        geometry->most_batches += census.batches;
    }
}

/* In powers of two, so that a set that grows seldom replaces its buffers. */
static uint32_t room_for(uint64_t count, uint32_t limit) {
    uint32_t room = SKL_CULL_THREADS;
    while (room < count && room < limit) {
        room *= 2;
    }
    return room;
}

static WGPUBuffer work_space(skirl_stage *stage, const char *label, uint64_t bytes) {
    return skl_stage_buffer(stage, stage->geometry, label, bytes, NULL);
}

static uint32_t most_chunks(const skirl_stage *stage) {
    bool is_software = skl_gpu_device(stage->gpu)->info.kind == SKIRL_ADAPTER_SOFTWARE;
    return is_software ? SOFTWARE_CHUNKS : SKL_CULL_CHUNKS;
}

/* Gives the number of sightings. */
static uint32_t share_chunks(const skirl_stage *stage, skl_prop_draw *draws,
                             skl_cull_params *params) {
    uint32_t share = skl_max_u32(most_chunks(stage) / params->draw_count, 1);
    uint32_t sightings = 0;
    for (skl_prop_draw *draw = draws; draw < draws + params->draw_count; draw++) {
        draw->first_chunk = params->prop_chunks;
        draw->chunk_count = skl_min_u32(skl_divide_up(draw->prop_count, SKL_CULL_THREADS), share);
        draw->first_sighting = sightings;
        params->prop_chunks += draw->chunk_count;
        sightings += draw->prop_count;
    }
    return sightings;
}

static skl_cull_params params_for(const skirl_stage *stage, const skl_shot *shot, skl_layer layer,
                                  uint32_t end) {
    const struct skl_geometry *geometry = stage->geometry;
    uint32_t batch_room = room_for(geometry->most_batches, MOST_BATCHES);
    bool is_seen = shot && layer != SKL_LAYER_COVERAGE;
    return (skl_cull_params){
        .first_draw = geometry->culled_count,
        .draw_count = end - geometry->culled_count,
        .batch_chunks = skl_min_u32(batch_room / SKL_CULL_THREADS, most_chunks(stage)),
        .batch_room = batch_room,
        .triangle_room = room_for(geometry->most_triangles, SKIRL_MAX_DRAWN_TRIANGLES),
        .culls = skl_stage_has(stage, SKIRL_FEATURE_CULLING),
        .pyramid_columns = is_seen && geometry->pyramid
                               ? skl_divide_up(shot->eye.width, SKL_PYRAMID_TILE_PIXELS)
                               : 0,
        .is_counted = is_seen && !shot->is_mirror && shot->sample == 0 && shot->card == 0};
}

static void run_chunks(skirl_stage *stage, const skl_pass *pass, uint32_t chunks) {
    skl_stage_compute(stage, pass, chunks * SKL_STAGE_GROUP, 1);
}

/* The props stand in for a pyramid or a sorted list that is not read. */
void skl_cull_draws(skirl_stage *stage, const skl_shot *shot, skl_layer layer, uint32_t end) {
    struct skl_geometry *geometry = stage->geometry;
    skl_cull_params params = params_for(stage, shot, layer, end);
    geometry->triangles = work_space(
        stage, "triangles", sizeof(uint32_t[2]) * (SKL_MAX_PROP_DRAWS + params.triangle_room));
    if (params.draw_count == 0) {
        return;
    }
    geometry->culled_count = end;
    skl_prop_draw *draws = &geometry->draws[params.first_draw];
    uint32_t sightings = room_for(share_chunks(stage, draws, &params), UINT32_MAX);
    skl_binding sorted =
        draws->is_sorted ? skl_sort_glass(stage, draws) : (skl_binding){geometry->props};
    WGPUBuffer batches = work_space(stage, "batches", sizeof(skl_uvec4) * params.batch_room);
    geometry->arguments = work_space(stage, "draws", sizeof(skl_uvec4[SKL_MAX_PROP_DRAWS]));
    skl_pass pass = {
        {"stage cull props", skl_stage_geometry_cull_props_wgsl},
        {SKL_UNIFORM(skl_gpu_upload(stage->gpu, &params, sizeof params)),
         SKL_BUFFER(SKL_SLOT_READ, geometry->props),
         SKL_BUFFER(SKL_SLOT_READ, stage->roster->meshes.buffer),
         {{SKL_SLOT_TABLE}, skl_gpu_upload(stage->gpu, draws, params.draw_count * sizeof *draws)},
         SKL_BUFFER(SKL_SLOT_WRITE, work_space(stage, "tallies", TALLY_BYTES)),
         SKL_BUFFER(SKL_SLOT_WRITE, work_space(stage, "sightings", sizeof(uint32_t) * sightings)),
         SKL_BUFFER(SKL_SLOT_READ, params.pyramid_columns ? geometry->pyramid : geometry->props),
         {{SKL_SLOT_TABLE}, sorted}}};
    run_chunks(stage, &pass, params.prop_chunks);

    pass.program.label = "stage cull triangles";
    pass.program.source = skl_stage_geometry_cull_triangles_wgsl;
    pass.inputs[8] = SKL_BUFFER(SKL_SLOT_WRITE, batches);
    run_chunks(stage, &pass, params.batch_chunks);

    skl_pass list = {{"stage list triangles", skl_stage_geometry_list_triangles_wgsl},
                     {pass.inputs[0], SKL_BUFFER(SKL_SLOT_READ, batches),
                      SKL_BUFFER(SKL_SLOT_WRITE, geometry->triangles), pass.inputs[3],
                      pass.inputs[4], SKL_BUFFER(SKL_SLOT_WRITE, geometry->arguments),
                      SKL_BUFFER(SKL_SLOT_WRITE, stage->counters)}};
    run_chunks(stage, &list, params.batch_chunks);
}

void skl_build_pyramid(skirl_stage *stage, const skl_shot *shot) {
    uint32_t columns = skl_divide_up(shot->eye.width, SKL_PYRAMID_TILE_PIXELS);
    uint32_t rows = skl_divide_up(shot->eye.height, SKL_PYRAMID_TILE_PIXELS);
    stage->geometry->pyramid =
        work_space(stage, "depth pyramid", sizeof(float[SKL_PYRAMID_TILE_CELLS]) * columns * rows);
    skl_pass pass = {
        {"stage depth pyramid", skl_stage_geometry_pyramid_wgsl},
        {SKL_TEXELS(shot->depth), SKL_BUFFER(SKL_SLOT_WRITE, stage->geometry->pyramid)}};
    skl_stage_compute(stage, &pass, columns * SKL_STAGE_GROUP, rows * SKL_STAGE_GROUP);
}

void skl_geometry_cull(skirl_stage *stage, const skl_layer_pass *pass) {
    skl_forget_draws(stage);
    if (pass->layer == SKL_LAYER_COVERAGE) {
        skl_add_draw(stage, pass, SKL_KIND_SOLID, SKL_ANY_SIZE);
        skl_add_draw(stage, pass, SKL_KIND_CUT_OUT, SKL_ANY_SIZE);
    } else if (skl_geometry_has_glass(stage)) {
        skl_add_draw(stage, pass, SKL_KIND_GLASS, SKL_ANY_SIZE);
    }
    skl_cull_draws(stage, pass->shot, pass->layer, stage->geometry->draw_count);
}

void skl_geometry_cull_maps(skirl_stage *stage, const skl_layer_pass *passes, uint32_t count) {
    skl_forget_draws(stage);
    for (uint32_t i = 0; i < count && i < SKL_MAX_CULLED_MAPS; i++) {
        if (passes[i].eye) {
            skl_add_draw(stage, &passes[i], SKL_KIND_CASTER, SKL_ANY_SIZE);
            skl_add_draw(stage, &passes[i], SKL_KIND_CUT_OUT_CASTER, SKL_ANY_SIZE);
        }
    }
    skl_cull_draws(stage, NULL, SKL_LAYER_SHADOW, stage->geometry->draw_count);
}
