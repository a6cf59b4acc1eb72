/* Turns lamps and glowing props into the one kind of light that shaders know. */
#include "stage/lights/lights.h"
#include "stage/shadows/shadows.h"

#include "base/alloc.h"
#include "base/error.h"
#include "world/world.h"

#define SUN_METRES 1.0e6F
#define SUN_RADIANS 0.02F
#define FAINTEST_IRRADIANCE 0.01F /* A lamp with no range ends where it is this dim. */
#define FAINTEST_NEON_IRRADIANCE 0.05F
#define LEAST_RADIUS 0.01F
#define TORUS_SEGMENTS 6

/* A tube that is drawn a few times brighter than white stands for one far brighter. */
#define MOST_NEON_GAIN 4.0F

skirl_result skl_lighting_create(skirl_stage *stage) {
    stage->lighting = skl_alloc(&stage->world->allocator, 1, sizeof *stage->lighting);
    if (!stage->lighting) {
        return SKL_OUT_OF_MEMORY(&stage->world->error, "a stage");
    }
    return SKIRL_OK;
}

void skl_lighting_release(skirl_stage *stage) {
    skl_free(&stage->world->allocator, stage->lighting);
}

static skl_stage_light light_of_lamp(const skl_lamp *lamp, skirl_vec3 origin) {
    skl_stage_light light = {.start = skl_sub(lamp->position, origin),
                             .radius = skl_max(lamp->radius, LEAST_RADIUS),
                             .range = lamp->range,
                             .intensity = lamp->intensity,
                             .cone_offset = 1};
    if (lamp->is_sun) {
        light.start = skl_scale(lamp->direction, -SUN_METRES);
        light.radius = SUN_METRES * SUN_RADIANS;
        light.range = SUN_METRES * SUN_METRES;
        light.intensity = skl_scale(lamp->intensity, SUN_METRES * SUN_METRES);
    } else if (lamp->angle > 0) {
        float outer = cosf(lamp->angle);
        float steepness = 1 / skl_max(cosf(lamp->angle * (1 - lamp->penumbra)) - outer, 1.0e-4F);
        light.cone_axis = skl_scale(lamp->direction, steepness);
        light.cone_offset = -outer * steepness;
    }
    if (light.range == 0) {
        light.range = sqrtf(skl_peak(light.intensity) / FAINTEST_IRRADIANCE) + light.radius;
    }
    light.end = light.start;
    return light;
}

static void add_lamps(skirl_stage *stage) {
    const skl_set *set = &stage->set;
    skl_stage_lights *lights = &stage->lighting->lights;
    for (uint32_t i = 0; i < stage->shadows->count; i++) {
        lights->list[lights->count++] =
            light_of_lamp(stage->shadows->lamps[i], set->camera.position);
    }
    lights->shadow_count = lights->count;
    for (uint32_t i = 0; i < set->lamp_count; i++) {
        if (!skl_shadows_have(stage, &set->lamps[i])) {
            lights->list[lights->count++] = light_of_lamp(&set->lamps[i], set->camera.position);
        }
    }
    lights->lamp_count = lights->count;
}

/* The angle that its reach spans, from the camera. */
static float prominence(const skl_stage_light *light) {
    return light->range / (light->range + skl_length(skl_mix3(light->start, light->end, 0.5F)));
}

/* Once the list is full, it takes the place of the least prominent neon, if that is less so. */
static void keep_neon(skl_stage_lights *lights, const skl_stage_light *light) {
    if (lights->count < SKL_STAGE_MAX_LIGHTS) {
        lights->list[lights->count++] = *light;
        return;
    }
    skl_stage_light *weakest = NULL;
    float least = prominence(light);
    for (uint32_t i = lights->lamp_count; i < lights->count; i++) {
        float other = prominence(&lights->list[i]);
        if (other < least) {
            least = other;
            weakest = &lights->list[i];
        }
    }
    if (weakest) {
        *weakest = *light;
    }
}

/* The ends are in the prop's own axes. */
static void add_tube(skirl_stage *stage, const skl_prop *prop, const skirl_vec3 ends[2],
                     float radius, float area) {
    const skl_stage_instance *look = &prop->instance;
    skirl_vec3 centre = skl_sub(look->position, stage->set.camera.position);
    float gain = skl_clamp(skl_peak(look->glow), 1, MOST_NEON_GAIN);
    /* A convex body shows a quarter of its area, on average. */
    skl_stage_light light = {.start = skl_add(centre, skl_rotate(look->rotation, ends[0])),
                             .end = skl_add(centre, skl_rotate(look->rotation, ends[1])),
                             .radius = skl_max(radius, LEAST_RADIUS),
                             .intensity = skl_scale(look->glow, gain * look->color.a * area / 4),
                             .is_neon = 1,
                             .cone_offset = 1};
    light.range = sqrtf(skl_peak(light.intensity) / FAINTEST_NEON_IRRADIANCE);
    if (light.range > light.radius) {
        keep_neon(&stage->lighting->lights, &light);
    }
}

static void add_ring(skirl_stage *stage, const skl_prop *prop) {
    skirl_vec3 reach = skl_scale(prop->size, 0.375F);
    float radius = 0.25F * prop->size.y + (prop->size.x + prop->size.z) / 32;
    skirl_vec3 ends[2] = {{reach.x, 0, 0}};
    for (uint32_t i = 1; i <= TORUS_SEGMENTS; i++) {
        float angle = 2 * (float)SKL_PI * (float)i / TORUS_SEGMENTS;
        ends[i % 2] = (skirl_vec3){reach.x * cosf(angle), 0, reach.z * sinf(angle)};
        float length = skl_length(skl_sub(ends[1], ends[0]));
        add_tube(stage, prop, ends, radius, 2 * (float)SKL_PI * radius * length);
    }
}

/* Along the prop's longest axis. */
static void add_bar(skirl_stage *stage, const skl_prop *prop) {
    skirl_vec3 size = prop->size;
    float longest = skl_peak(size);
    float middle = skl_median(size);
    skirl_vec3 axis = {0, 0, 1};
    if (size.z < longest) {
        axis = size.x < longest ? (skirl_vec3){0, 1, 0} : (skirl_vec3){1, 0, 0};
    }
    float half_length = (longest - middle) / 2;
    skirl_vec3 ends[2] = {skl_scale(axis, -half_length), skl_scale(axis, half_length)};
    bool is_square = prop->shape == SKIRL_PRIMITIVE_BOX || prop->shape == SKIRL_PRIMITIVE_PLANE;
    float box_area = skl_silhouette(size, (skirl_vec3){2, 2, 2});
    add_tube(stage, prop, ends, middle / 2, is_square ? box_area : box_area * (float)SKL_PI / 6);
}

void skl_stage_gather_lights(skirl_stage *stage) {
    stage->lighting->lights.shadow_count = 0;
    stage->lighting->lights.count = 0;
    add_lamps(stage);
    for (uint32_t i = 0; i < stage->set.prop_count; i++) {
        const skl_prop *prop = &stage->set.props[i];
        if (prop->casts_light && skl_peak(prop->instance.glow) > 0) {
            (prop->shape == SKIRL_PRIMITIVE_TORUS ? add_ring : add_bar)(stage, prop);
        }
    }
    stage->lighting->binding =
        skl_gpu_upload(stage->gpu, &stage->lighting->lights, sizeof stage->lighting->lights);
}

/* Particles take one sun: the lamp that is brightest where the camera looks. */
void skl_stage_light_particles(const skirl_stage *stage, skirl_frame_desc *frame) {
    const skirl_camera *camera = &stage->set.camera;
    skirl_vec3 focus = skl_sub(camera->look_at, camera->position);
    skirl_vec3 brightest = {0};
    for (uint32_t i = 0; i < stage->lighting->lights.lamp_count; i++) {
        const skl_stage_light *light = &stage->lighting->lights.list[i];
        skirl_vec3 offset = skl_sub(light->start, focus);
        skirl_vec3 toward = skl_normalize(offset, (skirl_vec3){0, 1, 0});
        float cone = skl_clamp(light->cone_offset - skl_dot(light->cone_axis, toward), 0, 1);
        float spread = (float)SKL_PI * (skl_dot(offset, offset) + light->radius * light->radius);
        skirl_vec3 radiance = skl_scale(light->intensity, cone * cone / spread);
        if (skl_length(offset) < light->range && skl_peak(radiance) > skl_peak(brightest)) {
            brightest = radiance;
            frame->to_sun = toward;
        }
    }
    brightest = skl_scale(brightest, 1 / skl_max(skl_peak(brightest), 1));
    skirl_vec3 ambient = stage->set.sky.ambient;
    frame->sun_color = (skirl_color){brightest.x, brightest.y, brightest.z, 1};
    frame->ambient_color = (skirl_color){ambient.x, ambient.y, ambient.z, 1};
    const skl_stage_sky *sky = &stage->set.sky;
    frame->sky_color = (skirl_color){sky->zenith.x, sky->zenith.y, sky->zenith.z, 1};
    frame->horizon_color = (skirl_color){sky->horizon.x, sky->horizon.y, sky->horizon.z, 1};
}
