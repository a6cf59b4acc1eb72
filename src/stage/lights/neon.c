/* Turns glowing props into tubes of light. */
#include "stage/lights/lights.h"

#define FAINTEST_IRRADIANCE 0.05F
#define LEAST_RADIUS 0.01F
#define NEON_BEAM 0.5F

/* A tube that is drawn a few times brighter than white stands for one far brighter. */
#define MOST_GAIN 4.0F

/* The ends are in the prop's own axes. */
static void add_tube(skl_neon *neon, const skl_prop *prop, const skirl_vec3 ends[2], float radius,
                     float area) {
    const skl_stage_instance *look = &prop->instance;
    float gain = skl_clamp(skl_peak(look->glow), 1, MOST_GAIN);
    uint32_t beam = (uint32_t)(NEON_BEAM * SKL_WHOLE_BEAM) << SKL_LIGHT_BEAM_BIT;
    /* A convex body shows a quarter of its area, on average. */
    skl_light light = {.start = skl_add(look->position, skl_rotate(look->rotation, ends[0])),
                       .end = skl_add(look->position, skl_rotate(look->rotation, ends[1])),
                       .radius = skl_max(radius, LEAST_RADIUS),
                       .intensity = skl_scale(look->glow, gain * look->color.a * area / 4),
                       .flags = SKL_LIGHT_IS_NEON | beam,
                       .cone_offset = 1};
    light.range = sqrtf(skl_peak(light.intensity) / FAINTEST_IRRADIANCE);
    if (light.range > light.radius) {
        neon->tubes[neon->count++] = light;
    }
}

static void add_ring(skl_neon *neon, const skl_prop *prop) {
    skirl_vec3 reach = skl_scale(prop->size, 0.375F);
    float radius = 0.25F * prop->size.y + (prop->size.x + prop->size.z) / 32;
    skirl_vec3 ends[2] = {{reach.x, 0, 0}};
    for (uint32_t i = 1; i <= SKL_RING_TUBES; i++) {
        float angle = 2 * (float)SKL_PI * (float)i / SKL_RING_TUBES;
        ends[i % 2] = (skirl_vec3){reach.x * cosf(angle), 0, reach.z * sinf(angle)};
        float length = skl_length(skl_sub(ends[1], ends[0]));
        add_tube(neon, prop, ends, radius, 2 * (float)SKL_PI * radius * length);
    }
}

/* Along the prop's longest axis. */
static void add_bar(skl_neon *neon, const skl_prop *prop) {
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
    add_tube(neon, prop, ends, middle / 2, is_square ? box_area : box_area * (float)SKL_PI / 6);
}

void skl_neon_of(const skl_prop *prop, skl_neon *neon) {
    neon->count = 0;
    if (prop->casts_light && skl_peak(prop->instance.glow) > 0) {
        (prop->shape == SKIRL_PRIMITIVE_TORUS ? add_ring : add_bar)(neon, prop);
    }
}
