/* From lumens and kelvin to the one kind of light that shaders know. */
#include "draw/light_store.h"

#define LEAST_RADIUS 0.01F
#define NARROWEST_CONE 2.0e-3F /* Radians, to either side. */
#define WIDEST_CONE 1.5707F

/* Krystek's fit of the Planckian locus in CIE 1960 (1985), to sRGB's primaries. */
skirl_vec3 skl_kelvin_color(float kelvin) {
    if (kelvin <= 0) {
        return (skirl_vec3){1, 1, 1};
    }
    float t = skl_max(kelvin, 1000);
    float u = (0.860117757F + t * (1.54118254e-4F + t * 1.28641212e-7F)) /
              (1 + t * (8.42420235e-4F + t * 7.08145163e-7F));
    float v = (0.317398726F + t * (4.22806245e-5F + t * 4.20481691e-8F)) /
              (1 + t * (-2.89741816e-5F + t * 1.61456053e-7F));
    skirl_vec3 xyz = {1.5F * u / v, 1, (2 - 0.5F * u - 5 * v) / v};
    skirl_vec3 color = {skl_dot(xyz, (skirl_vec3){3.2406F, -1.5372F, -0.4986F}),
                        skl_dot(xyz, (skirl_vec3){-0.9689F, 1.8758F, 0.0415F}),
                        skl_max(skl_dot(xyz, (skirl_vec3){0.0557F, -0.2040F, 1.0570F}), 0)};
    return skl_scale(color, 1 / skl_dot(color, (skirl_vec3){0.2126F, 0.7152F, 0.0722F}));
}

/* Gives the steradians that it lights, with the penumbra counted by its share of light. */
static float shape_cone(const skirl_light_desc *desc, skirl_vec3 axis, skl_light *light) {
    float half_angle = skl_clamp(desc->angle / 2, NARROWEST_CONE, WIDEST_CONE);
    float outer = cosf(half_angle);
    float softest = skl_min(1 - outer, 1.0e-4F);
    float fading = skl_max(cosf(half_angle * (1 - desc->penumbra)) - outer, softest);
    light->cone_axis = skl_scale(axis, 1 / fading);
    light->cone_offset = -outer / fading;
    return 2 * (float)SKL_PI * (1 - outer - 2 * fading / 3);
}

skl_light_source skl_light_source_of(const skirl_light_desc *desc, float scale) {
    skirl_vec3 axis = skl_normalize(desc->direction, (skirl_vec3){0, -1, 0});
    float half_length = desc->type == SKIRL_LIGHT_TUBE ? desc->length / 2 : 0;
    skl_light light = {.start = skl_add_scaled(desc->position, axis, -half_length),
                       .end = skl_add_scaled(desc->position, axis, half_length),
                       .radius = skl_max(desc->radius, LEAST_RADIUS),
                       .range = desc->range,
                       .flags = (uint32_t)(desc->beam * SKL_WHOLE_BEAM) << SKL_LIGHT_BEAM_BIT,
                       .cone_offset = 1};
    float steradians =
        desc->type == SKIRL_LIGHT_SPOT ? shape_cone(desc, axis, &light) : 4 * (float)SKL_PI;
    float candela = desc->candela > 0 ? desc->candela : desc->lumens / steradians;
    skirl_vec3 filter = {desc->color.r, desc->color.g, desc->color.b};
    light.intensity = skl_scale(skl_mul(filter, skl_kelvin_color(desc->kelvin)), candela);
    if (light.range == 0) {
        float peak = skl_peak(light.intensity) * SKIRL_VALUE_PER_NIT;
        light.range = sqrtf(peak / SKL_FAINTEST_LIGHT) + light.radius;
    }
    light.intensity = skl_scale(light.intensity, scale);
    return (skl_light_source){light, desc->flicker};
}
