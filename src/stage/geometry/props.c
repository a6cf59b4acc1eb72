/* Culls the props for an eye, and draws them in instanced batches. */
#include "stage/geometry/geometry.h"
#include "stage/land/land.h"
#include "stage/materials/materials.h"

#include "base/alloc.h"
#include "base/error.h"
#include "world/world.h"

#include "stage/geometry/coverage.wgsl.h"
#include "stage/geometry/gbuffer.wgsl.h"
#include "stage/geometry/glass.wgsl.h"
#include "stage/geometry/shadow_map.wgsl.h"

#include <stdlib.h>

#define MOST_INSTANCES 16384U /* In one draw. */
#define FAINTEST_SHADOW_CASTER 0.5F
#define THICKEST_ROD_SAMPLES 2
#define FLAT_ON_FLOOR_METRES 0.03F

/* A prop that an eye sees. Those with one `batch` are drawn together. */
typedef struct skl_sighting {
    uint64_t batch;
    uint32_t prop;
    uint32_t detail;
    float distance;
} skl_sighting;

struct skl_geometry {
    skl_sighting *sightings; /* Room for every prop. */
    uint32_t sighting_capacity;
    skl_shapes shapes;
};

static const skl_program_desc programs[] = {
    [SKL_LAYER_SHADOW] = {"stage shadows", skl_stage_geometry_shadow_map_wgsl,
                          .writes_depth = true},
    [SKL_LAYER_OPAQUE] = {"stage G-buffer", skl_stage_geometry_gbuffer_wgsl, .writes_depth = true,
                          .targets = SKL_GBUFFER_FORMATS},
    [SKL_LAYER_COVERAGE] = {"stage coverage", skl_stage_geometry_coverage_wgsl,
                            .writes_depth = true, .targets = {SKL_COVERAGE_FORMAT},
                            .samples = SKL_COVERAGE_SAMPLES},
    [SKL_LAYER_GLASS] = {"stage glass", skl_stage_geometry_glass_wgsl,
                         .targets = {SKL_LIGHT_FORMAT}, .blending = SKL_BLEND_OVER},
};

static bool is_shaded(skl_layer layer) {
    return layer == SKL_LAYER_OPAQUE || layer == SKL_LAYER_GLASS;
}

static bool holds_out(const skirl_stage *stage) {
    return stage->backdrop == SKIRL_BACKDROP_HOLDOUT;
}

/* The mirror must not show the part that is under the floor. */
static bool is_cut_by_floor(const skirl_stage *stage, const skl_layer_pass *pass,
                            const skl_prop *prop) {
    float bottom = prop->instance.position.y - skl_prop_half_height(prop);
    return pass->shot->is_mirror && bottom < stage->floor_height - FLAT_ON_FLOOR_METRES;
}

static bool belongs_in(const skirl_stage *stage, const skl_layer_pass *pass, const skl_prop *prop) {
    float opacity = prop->instance.color.a;
    if (pass->layer == SKL_LAYER_SHADOW) {
        return prop->casts_shadows && opacity >= FAINTEST_SHADOW_CASTER;
    }
    float top = prop->instance.position.y + skl_prop_half_height(prop);
    if (pass->shot->is_mirror && top < stage->floor_height + FLAT_ON_FLOOR_METRES) {
        return false;
    }
    return pass->layer == SKL_LAYER_GLASS ? opacity > 0 && opacity < 1 && !holds_out(stage)
                                          : opacity >= 1;
}

static skl_sighting sight(const skirl_stage *stage, const skl_layer_pass *pass, uint32_t index) {
    const skl_prop *prop = &stage->set.props[index];
    float distance = skl_length(skl_sub(prop->instance.position, pass->eye->position));
    skirl_vec3 curves = prop->size;
    curves.y = prop->shape == SKIRL_PRIMITIVE_SPHERE ? curves.y : 0;
    float pixel_metres = skl_eye_pixel_metres(pass->eye, distance - 0.5F * skl_peak(prop->size));
    bool is_shadow = pass->layer == SKL_LAYER_SHADOW;
    float radius_pixels = (is_shadow ? 0.25F : 0.5F) * skl_peak(curves) / pixel_metres;
    bool is_model = prop->shape == SKL_MODEL;
    uint32_t detail = is_model ? 0 : skl_shape_detail(prop->shape, radius_pixels);
    uint32_t finish = 0;
    if (is_shaded(pass->layer)) {
        finish = prop->pattern * 4 + (prop->instance.wetness > 0) * 2 +
                 is_cut_by_floor(stage, pass, prop);
    }
    uint32_t mesh = prop->shape * SKL_SHAPE_DETAILS + (is_model ? prop->model : detail);
    uint64_t batch = (uint64_t)finish << 32 | mesh;
    return (skl_sighting){batch, index, detail, distance};
}

static int nearest_first(const skl_sighting *a, const skl_sighting *b) {
    if (a->distance != b->distance) {
        return a->distance < b->distance ? -1 : 1;
    }
    return (a->prop > b->prop) - (a->prop < b->prop);
}

/* Plain finishes sort first, and so hide what they can of the costly ones. */
static int by_batch(const void *first, const void *second) {
    const skl_sighting *a = first;
    const skl_sighting *b = second;
    if (a->batch != b->batch) {
        return a->batch < b->batch ? -1 : 1;
    }
    return nearest_first(a, b);
}

static int farthest_first(const void *first, const void *second) {
    return -nearest_first(first, second);
}

static uint32_t list_sightings(skirl_stage *stage, const skl_layer_pass *pass) {
    uint32_t count = 0;
    const skl_set *set = &stage->set;
    uint32_t end = pass->casters == SKL_CASTERS_STILL ? set->still_count : set->prop_count;
    for (uint32_t i = pass->casters == SKL_CASTERS_MOVING ? set->still_count : 0; i < end; i++) {
        const skl_prop *prop = &stage->set.props[i];
        if (belongs_in(stage, pass, prop) &&
            skl_eye_sees_sphere(pass->eye, prop->instance.position, skl_length(prop->size) / 2)) {
            stage->geometry->sightings[count++] = sight(stage, pass, i);
        }
    }
    if (count > 1) {
        qsort(stage->geometry->sightings, count, sizeof *stage->geometry->sightings,
              pass->layer == SKL_LAYER_GLASS ? farthest_first : by_batch);
    }
    return count;
}

static skl_pass pass_for(skirl_stage *stage, const skl_layer_pass *props, const skl_prop *prop) {
    skl_pass pass = {programs[props->layer], {SKL_UNIFORM(props->view)}};
    skl_program_desc *program = &pass.program;
    program->depth_format = SKL_DEPTH_FORMAT;
    program->depth_compare = WGPUCompareFunction_GreaterEqual;
    bool is_model = prop->shape == SKL_MODEL;
    program->topology =
        is_model ? WGPUPrimitiveTopology_TriangleList : WGPUPrimitiveTopology_TriangleStrip;
    program->cull = is_model ? WGPUCullMode_None : WGPUCullMode_Back;
    if (is_shaded(props->layer)) {
        program->constants[0] = (skl_constant){"PATTERNS", 1U << prop->pattern};
        program->constants[1] = (skl_constant){"IS_WET", prop->instance.wetness > 0};
        program->constants[2] =
            (skl_constant){"IS_CUT_BY_FLOOR", is_cut_by_floor(stage, props, prop)};
        program->constants[3] = (skl_constant){"IS_TWO_SIDED", is_model};
    }
    if (props->layer == SKL_LAYER_GLASS) {
        skl_stage_add_glazing(stage, props->shot, &pass);
    } else if (props->layer == SKL_LAYER_OPAQUE) {
        program->constants[4] = (skl_constant){"IS_HELD_OUT", holds_out(stage)};
    }
    return pass;
}

/* A glowing rod that could slip between samples is drawn wider and fainter, and does not sparkle.
 */
static void widen_neon(const skl_shot *shot, float distance, skl_stage_instance *rod) {
    float least = skl_eye_pixel_metres(&shot->eye, distance) / sqrtf((float)shot->samples);
    skirl_vec3 size = rod->scale;
    if (skl_peak(rod->glow) <= 0 || skl_median(size) > THICKEST_ROD_SAMPLES * least) {
        return;
    }
    rod->core = 0;
    rod->scale =
        (skirl_vec3){skl_max(size.x, least), skl_max(size.y, least), skl_max(size.z, least)};
    skirl_vec3 facing = skl_along_axes(rod->rotation, skl_sub(shot->eye.position, rod->position));
    float widened = skl_silhouette(rod->scale, facing);
    if (widened > 0) {
        rod->glow = skl_scale(rod->glow, skl_silhouette(size, facing) / widened);
    }
}

static void draw_batch(skirl_stage *stage, const skl_layer_pass *props,
                       const skl_sighting *sightings, uint32_t count) {
    skl_binding upload;
    skl_stage_instance *instances = skl_gpu_reserve(stage->gpu, count * sizeof *instances, &upload);
    if (!instances) {
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        instances[i] = stage->set.props[sightings[i].prop].instance;
        if (props->shot && stage->set.props[sightings[i].prop].shape != SKL_MODEL) {
            widen_neon(props->shot, sightings[i].distance, &instances[i]);
        }
        instances[i].position = skl_sub(instances[i].position, stage->set.camera.position);
    }
    const skl_prop *prop = &stage->set.props[sightings->prop];
    skl_strip mesh = {0};
    skl_binding vertices = {0};
    if (prop->shape == SKL_MODEL) {
        mesh.count = stage->set.models[prop->model].vertex_count;
        vertices.buffer = stage->set.models[prop->model].vertices;
    } else {
        mesh = stage->geometry->shapes.strips[prop->shape][sightings->detail];
        vertices =
            (skl_binding){stage->geometry->shapes.vertices, mesh.first * sizeof(skl_shape_vertex)};
    }
    skl_pass pass = pass_for(stage, props, prop);
    pass.inputs[1] = (skl_input){{SKL_SLOT_READ}, vertices};
    pass.inputs[2] = (skl_input){{SKL_SLOT_TABLE}, upload};
    skl_stage_draw(stage, props->encoder, &pass, mesh.count, count);
}

void skl_geometry_draw(skirl_stage *stage, const skl_layer_pass *pass) {
    uint32_t count = stage->failure == SKIRL_OK ? list_sightings(stage, pass) : 0;
    uint32_t first = 0;
    for (uint32_t end = 1; end <= count; end++) {
        if (end == count || end - first == MOST_INSTANCES ||
            stage->geometry->sightings[end].batch != stage->geometry->sightings[first].batch) {
            draw_batch(stage, pass, &stage->geometry->sightings[first], end - first);
            first = end;
        }
    }
}

skirl_result skl_geometry_create(skirl_stage *stage) {
    stage->geometry = skl_alloc(&stage->world->allocator, 1, sizeof *stage->geometry);
    if (!stage->geometry) {
        return SKL_OUT_OF_MEMORY(&stage->world->error, "a stage");
    }
    return skl_shapes_create(stage->gpu, &stage->world->allocator, &stage->world->error,
                             &stage->geometry->shapes);
}

void skl_geometry_release(skirl_stage *stage) {
    if (!stage->geometry) {
        return;
    }
    if (stage->geometry->shapes.vertices) {
        wgpuBufferRelease(stage->geometry->shapes.vertices);
    }
    skl_free(&stage->world->allocator, stage->geometry->sightings);
    skl_free(&stage->world->allocator, stage->geometry);
}

void skl_geometry_update(skirl_stage *stage) {
    struct skl_geometry *geometry = stage->geometry;
    if (!SKL_RESERVE(&stage->world->allocator, geometry->sightings, geometry->sighting_capacity,
                     stage->set.prop_count)) {
        skl_stage_check(stage, SKL_OUT_OF_MEMORY(&stage->world->error, "the stage's objects"));
    }
}

void skl_geometry_cull(skirl_stage *stage, const skl_layer_pass *pass) {
    (void)stage;
    (void)pass;
}

void skl_geometry_cull_maps(skirl_stage *stage, const skl_layer_pass *passes, uint32_t count) {
    (void)stage;
    (void)passes;
    (void)count;
}

void skl_geometry_fill_gbuffer(skirl_stage *stage, skl_shot *shot) {
    skl_layer_pass pass = {NULL, SKL_LAYER_OPAQUE, &shot->eye, shot->view, shot};
    skl_land_cull(stage, &pass);
    pass.encoder = skl_stage_begin_render(
        stage, "stage G-buffer",
        (skl_attachments){{&shot->albedo, &shot->normal, &shot->glow, &shot->travel},
                          &shot->depth});
    if (pass.encoder) {
        skl_geometry_draw(stage, &pass);
        skl_gpu_end_render(stage->gpu, pass.encoder);
    }
    pass.encoder = skl_stage_begin_render(
        stage, "stage visibility",
        (skl_attachments){{&shot->seen}, &shot->depth, SKL_ACCESS_KEEP_DEPTH});
    if (pass.encoder) {
        skl_land_draw(stage, &pass);
        skl_gpu_end_render(stage->gpu, pass.encoder);
    }
    skl_land_resolve(stage, shot);
}
