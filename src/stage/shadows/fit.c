#include "stage/shadows/fit.h"

#include "stage/shadows/shadows_shared.h"

#define CLEAR_SHARE (1 - SKL_CASCADE_BLEND_SHARE)
#define NEAREST_FOCUS_METRES 0.1F
#define SIZES_PER_OCTAVE 4
#define DEPTH_REACHES 8.0F /* Casters count up to this many of the last distance away. */
#define RIM_TEXELS 8.0F    /* For the filter, and the offset along the normal. */

#define CONE_MARGIN 1.08F
#define LAMP_NEAR_METRES 0.1F
#define EVERYWHERE_METRES 1.0e18F

static float first_distance(const skl_ladder *ladder, float focus_metres) {
    float least = ladder->least_first * skl_max(focus_metres, NEAREST_FOCUS_METRES);
    return powf(ladder->rung, ceilf(logf(least) / logf(ladder->rung)));
}

static float snap(skirl_vec3 place, skirl_vec3 axis, float step) {
    return roundf(skl_dot(place, axis) / step) * step;
}

/* A cascade holds the least ball round the view up to its distance, which no turn of the camera
 * changes (Valient, 2008). Its size comes from a fixed series, and it moves by whole texels, so the
 * edges of shadows hold still. */
skl_shadow_fit skl_fit_cascade(const skl_eye *camera, float focus_metres, skirl_vec3 direction,
                               const skl_ladder *ladder, uint32_t index, uint32_t texels) {
    float first = first_distance(ladder, focus_metres);
    float reach = first * powf(ladder->ratio, (float)index);
    float slope = hypotf(camera->half_span.x, camera->half_span.y);
    /* What is near the camera must be well inside the ball, clear of its fading rim. */
    float ahead = reach * skl_min(0.5F * (1 + slope * slope), 1);
    float least = skl_max(hypotf(reach - ahead, reach * slope), ahead / CLEAR_SHARE);
    skl_shadow_fit fit = {.centre = skl_scale(camera->forward, ahead), .radius = least};

    float size = (float)texels;
    float stride_texels = skl_max(floorf(ladder->stride * size), 1);
    float wanted = fit.radius * size / (size - stride_texels - RIM_TEXELS);
    float half_span = exp2f(ceilf(log2f(wanted) * SIZES_PER_OCTAVE) / SIZES_PER_OCTAVE);
    float step = stride_texels * 2 * half_span / size;
    float last = first * powf(ladder->ratio, (float)(ladder->count - 1));

    skl_eye *eye = &fit.eye;
    *eye = (skl_eye){.half_span = {half_span, half_span},
                     .is_orthographic = true,
                     .near = skl_max(DEPTH_REACHES * last, 2 * half_span),
                     .width = texels,
                     .height = texels};
    skl_eye_aim(eye, direction);
    skirl_vec3 centre = skl_add(camera->position, fit.centre);
    eye->position = skl_scale(eye->forward, snap(centre, eye->forward, half_span));
    eye->position = skl_add_scaled(eye->position, eye->right, snap(centre, eye->right, step));
    eye->position = skl_add_scaled(eye->position, eye->up, snap(centre, eye->up, step));
    return fit;
}

skirl_vec3 skl_lamp_map_aim(const skl_lamp *lamp, skirl_vec3 focus) {
    return lamp->angle > 0 ? lamp->direction
                           : skl_normalize(skl_sub(focus, lamp->position), lamp->direction);
}

skl_shadow_fit skl_fit_lamp(const skl_lamp *lamp, skirl_vec3 focus, uint32_t texels) {
    bool is_spot = lamp->angle > 0;
    float half_span =
        tanf(is_spot ? skl_min(lamp->angle * CONE_MARGIN, SKL_LAMP_MAP_ANGLE) : SKL_LAMP_MAP_ANGLE);
    skl_shadow_fit fit = {{.position = lamp->position,
                           .half_span = {half_span, half_span},
                           .near = skl_max(LAMP_NEAR_METRES, lamp->radius),
                           .width = texels,
                           .height = texels},
                          .radius = EVERYWHERE_METRES};
    skl_eye_aim(&fit.eye, skl_lamp_map_aim(lamp, focus));
    return fit;
}
