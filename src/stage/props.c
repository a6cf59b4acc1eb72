/* Culls the props for an eye, and draws them in instanced batches. */
#include "stage/pass.h"

#include "stage/gbuffer.wgsl.h"
#include "stage/glass.wgsl.h"
#include "stage/shadow_map.wgsl.h"

#include <stdlib.h>

#define MOST_INSTANCES 16384U /* In one draw. */
#define FAINTEST_SHADOW_CASTER 0.5F
#define FLAT_ON_FLOOR_METRES 0.03F

float skl_prop_reach(const skl_prop *prop, skirl_vec3 direction) {
    skirl_vec3 local = skl_rotate(skl_quat_inverse(prop->instance.rotation), direction);
    return 0.5F * skl_dot(prop->size, (skirl_vec3){fabsf(local.x), fabsf(local.y), fabsf(local.z)});
}

static bool belongs_in(const skirl_stage *stage, const skl_props_pass *pass, const skl_prop *prop) {
    float opacity = prop->instance.color.a;
    if (pass->layer == SKL_LAYER_SHADOW) {
        return prop->casts_shadows && opacity >= FAINTEST_SHADOW_CASTER;
    }
    float top = prop->instance.position.y + skl_prop_reach(prop, (skirl_vec3){0, 1, 0});
    if (pass->is_mirror && top < stage->floor_height + FLAT_ON_FLOOR_METRES) {
        return false;
    }
    return pass->layer == SKL_LAYER_OPAQUE ? opacity >= 1 : opacity > 0 && opacity < 1;
}

static skl_sighting sight(const skl_props_pass *pass, const skl_prop *prop, uint32_t index) {
    float distance = skl_length(skl_sub(prop->instance.position, pass->eye->position));
    skirl_vec3 curves = prop->size;
    curves.y = prop->shape == SKIRL_PRIMITIVE_SPHERE ? curves.y : 0;
    float pixel_metres = skl_eye_pixel_metres(pass->eye, distance - 0.5F * skl_peak(prop->size));
    bool is_shadow = pass->layer == SKL_LAYER_SHADOW;
    float radius_pixels = (is_shadow ? 0.25F : 0.5F) * skl_peak(curves) / pixel_metres;
    uint32_t detail = skl_stage_detail(prop->shape, radius_pixels);
    uint32_t finish = is_shadow ? 0 : prop->pattern * 2 + (prop->instance.wetness > 0);
    uint32_t batch = (finish * SKL_STAGE_SHAPES + prop->shape) * SKL_STAGE_DETAILS + detail;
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

static uint32_t list_sightings(skirl_stage *stage, const skl_props_pass *pass) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < stage->set.prop_count; i++) {
        const skl_prop *prop = &stage->set.props[i];
        if (belongs_in(stage, pass, prop) &&
            skl_eye_sees_sphere(pass->eye, prop->instance.position, skl_length(prop->size) / 2)) {
            stage->sightings[count++] = sight(pass, prop, i);
        }
    }
    if (count > 1) {
        qsort(stage->sightings, count, sizeof *stage->sightings,
              pass->layer == SKL_LAYER_GLASS ? farthest_first : by_batch);
    }
    return count;
}

static skl_pass pass_for(const skirl_stage *stage, const skl_props_pass *props,
                         const skl_prop *prop) {
    skl_pass pass = {{.constants = {{"PATTERN", prop->pattern},
                                    {"IS_WET", prop->instance.wetness > 0},
                                    {"IS_IN_MIRROR", props->is_mirror}},
                      .depth_format = SKL_DEPTH_FORMAT,
                      .depth_compare = WGPUCompareFunction_GreaterEqual,
                      .writes_depth = props->layer != SKL_LAYER_GLASS,
                      .topology = WGPUPrimitiveTopology_TriangleStrip,
                      .cull = WGPUCullMode_Back},
                     {SKL_UNIFORM(props->view)}};
    skl_program_desc *program = &pass.program;
    if (props->layer == SKL_LAYER_SHADOW) {
        program->label = "stage shadow map";
        program->source = skl_stage_shadow_map_wgsl;
        program->constants[0] = (skl_constant){0};
    } else if (props->layer == SKL_LAYER_OPAQUE) {
        program->label = "stage G-buffer";
        program->source = skl_stage_gbuffer_wgsl;
        program->targets[0] = SKL_ALBEDO_FORMAT;
        program->targets[1] = SKL_LIGHT_FORMAT;
        program->targets[2] = SKL_LIGHT_FORMAT;
    } else {
        program->label = "stage glass";
        program->source = skl_stage_glass_wgsl;
        program->targets[0] = SKL_LIGHT_FORMAT;
        program->blending = SKL_BLEND_OVER;
        pass.inputs[3] = SKL_UNIFORM(stage->sky_binding);
        pass.inputs[4] = SKL_UNIFORM(stage->lights_binding);
        pass.inputs[5] = SKL_TEXELS(stage->shadow_atlas);
    }
    return pass;
}

static void draw_batch(skirl_stage *stage, const skl_props_pass *props,
                       const skl_sighting *sightings, uint32_t count) {
    skl_binding upload;
    skl_stage_instance *instances = skl_gpu_reserve(stage->gpu, count * sizeof *instances, &upload);
    if (!instances) {
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        instances[i] = stage->set.props[sightings[i].prop].instance;
        instances[i].position = skl_sub(instances[i].position, stage->set.camera.position);
    }
    const skl_prop *prop = &stage->set.props[sightings->prop];
    skl_stage_mesh mesh = stage->meshes.list[prop->shape][sightings->detail];
    skl_binding vertices = {stage->meshes.vertices, mesh.first * sizeof(skl_stage_vertex)};
    skl_pass pass = pass_for(stage, props, prop);
    pass.inputs[1] = (skl_input){{SKL_SLOT_READ}, vertices};
    pass.inputs[2] = (skl_input){{SKL_SLOT_TABLE}, upload};
    skl_stage_draw(stage, props->encoder, &pass, mesh.count, count);
}

void skl_stage_draw_props(skirl_stage *stage, const skl_props_pass *pass) {
    uint32_t count = list_sightings(stage, pass);
    uint32_t first = 0;
    for (uint32_t end = 1; end <= count; end++) {
        if (end == count || end - first == MOST_INSTANCES ||
            stage->sightings[end].batch != stage->sightings[first].batch) {
            draw_batch(stage, pass, &stage->sightings[first], end - first);
            first = end;
        }
    }
}
