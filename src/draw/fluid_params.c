/* From a fluid's outline and look to what its shaders are told. */
#include "draw/fluids.h"

#include "world/fluid_look.h"

#include <cglm/mat4.h>
#include <float.h>
#include <string.h>

#define GRAVITY 9.81F /* m/s². It only sets the scale of what counts as fast. */

/* Clear water is drawn as if its depth were between its own and that of a swimming pool, so that a
 * glass of it still has a tint, and a bay still has a bed. */
#define POOL_METRES 2.0F
#define DEPTH_EXPONENT 0.6F
#define COLORED_DISTANCE_SHARE 0.2F
#define COLORED_CLEARNESS 0.7F /* What a coloured liquid leaves of its own strongest channel. */
#define SMOKE_SPACINGS 3.0F
#define LEAST_LIGHT_LEFT 0.002F

/* Surface tension and viscosity keep ripples off a small or a thick liquid. */
#define STEEPEST_RIPPLES 0.3F
#define RIPPLING_SPACING 0.08F  /* Metres. */
#define RIPPLING_VISCOSITY 0.3F /* Pa·s */

#define FOAMING_SPACING 0.008F /* Metres. A glass of water has bubbles, but no surf. */

#define PIXEL_MARGIN 2.0F

static const skirl_vec3 shallow_scatter = {0.01F, 0.09F, 0.17F};
static const skirl_vec3 deep_scatter = {0.0F, 0.02F, 0.04F};
static const skirl_vec3 water_left = {0.17F, 0.58F, 0.68F};
static const skirl_vec3 smoke_scatter = {0.72F, 0.72F, 0.74F};
static const skirl_vec3 smoke_left = {0.25F, 0.25F, 0.25F};

/* Of the two layers of noise, in periods for each spacing that a wave or the gas travels. */
static const skl_vec4 ripple_drift = {0.011F, 0.006F, -0.017F, 0.012F};
static const skl_vec4 eddy_drift = {0.0F, 0.013F, 0.002F, 0.016F};

uint32_t skl_fluid_drawn_as(const skl_fluid_outline *outline) {
    if (skl_fluid_look(outline).display != SKIRL_DISPLAY_SURFACE) {
        return SKL_AS_PARTICLES;
    }
    return outline->type == SKIRL_FLUID_GAS ? SKL_AS_SMOKE : SKL_AS_LIQUID;
}

static skirl_vec3 rgb_or(skirl_color color, skirl_vec3 unset) {
    return color.a > 0 ? (skirl_vec3){color.r, color.g, color.b} : unset;
}

static float optical_depth(float left) {
    return -logf(skl_clamp(left, LEAST_LIGHT_LEFT, 1));
}

static void set_colors(const skl_fluid_outline *outline, const skirl_fluid_look_desc *look,
                       skl_fluid_params *params) {
    bool is_gas = outline->type == SKIRL_FLUID_GAS;
    float depth = skl_max(outline->depth, outline->spacing);
    skirl_vec3 color = rgb_or(look->color, is_gas ? smoke_scatter
                                                  : skl_mix3(shallow_scatter, deep_scatter,
                                                             depth / (depth + POOL_METRES)));
    skirl_vec3 left = is_gas ? smoke_left : water_left;
    float metres = is_gas ? SMOKE_SPACINGS * outline->spacing
                          : POOL_METRES * powf(depth / POOL_METRES, DEPTH_EXPONENT);
    if (!is_gas && look->color.a > 0) {
        float strongest = skl_max(skl_max(color.x, color.y), skl_max(color.z, FLT_MIN));
        left = skl_scale(color, COLORED_CLEARNESS / strongest);
        metres *= COLORED_DISTANCE_SHARE;
    }
    left = rgb_or(look->absorption_color, left);
    metres = look->absorption_distance > 0 ? look->absorption_distance : metres;
    skirl_vec3 optical = {optical_depth(left.x), optical_depth(left.y), optical_depth(left.z)};
    params->scatter = color;
    params->glow = (skirl_vec3){look->emissive.r, look->emissive.g, look->emissive.b};
    params->extinction = skl_scale(optical, 1 / metres);
}

static float wrapped(double periods) {
    return (float)(periods - floor(periods));
}

static void set_motion(const skirl_world *world, const skl_fluid_outline *outline,
                       skl_fluid_params *params) {
    bool is_gas = outline->type == SKIRL_FLUID_GAS;
    params->rewind_seconds = world->ticks > 0 ? (1 - world->fraction) / world->tick_rate : 0;
    params->brisk_speed = sqrtf(GRAVITY * outline->spacing);
    params->ripple_slope = STEEPEST_RIPPLES * outline->spacing /
                           (outline->spacing + RIPPLING_SPACING) /
                           (1 + outline->viscosity / RIPPLING_VISCOSITY);
    params->foaminess =
        skl_min(outline->whitewater, 1) * outline->spacing / (outline->spacing + FOAMING_SPACING);
    double seconds = ((double)world->ticks + world->fraction) / world->tick_rate;
    double spacings = seconds * params->brisk_speed / outline->spacing;
    skl_vec4 drift = is_gas ? eddy_drift : ripple_drift;
    params->drift = (skl_vec4){wrapped(spacings * drift.x), wrapped(spacings * drift.y),
                               wrapped(spacings * drift.z), wrapped(spacings * drift.w)};
}

static void set_palette(const skl_fluid_outline *outline, skirl_fluid_display display,
                        skl_fluid_params *params) {
    bool shows_pressure = display == SKIRL_DISPLAY_PRESSURE;
    float floor_pressure = outline->rest_density * GRAVITY * outline->depth;
    params->law = (skl_vec2){outline->law.modulus, outline->law.knee};
    params->flags = shows_pressure ? SKL_FLUID_SHOWS_PRESSURE : 0;
    params->top_value =
        skl_max(shows_pressure ? floor_pressure : outline->usual_speed, FLT_EPSILON);
}

static void project_corner(const skl_camera *camera, const skl_box *box, uint32_t corner,
                           vec4 seen) {
    mat4 to_screen;
    memcpy(to_screen, &camera->to_screen, sizeof to_screen);
    vec4 position = {corner & 1 ? box->max.x : box->min.x, corner & 2 ? box->max.y : box->min.y,
                     corner & 4 ? box->max.z : box->min.z, 1};
    glm_mat4_mulv(to_screen, position, seen);
}

static void enclose(skl_box *bounds, const vec4 seen) {
    skirl_vec3 point = {seen[0] / seen[3], seen[1] / seen[3], seen[2]};
    *bounds = skl_box_union(*bounds, (skl_box){point, point});
}

/* The pixels and depths of the part of a box that lies past the near plane. */
static skl_box screen_bounds(const skl_camera *camera, const skl_box *box) {
    enum { CORNERS = 8, DEPTH = 2 };
    skl_box bounds = {{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}};
    for (uint32_t corner = 0; corner < CORNERS; corner++) {
        vec4 seen;
        project_corner(camera, box, corner, seen);
        if (seen[DEPTH] <= camera->near_depth) {
            continue;
        }
        enclose(&bounds, seen);
        for (uint32_t axis = 1; axis < CORNERS; axis *= 2) {
            vec4 other;
            project_corner(camera, box, corner ^ axis, other);
            if (other[DEPTH] <= camera->near_depth) {
                float share = (camera->near_depth - other[DEPTH]) / (seen[DEPTH] - other[DEPTH]);
                glm_vec4_lerp(other, seen, share, other);
                enclose(&bounds, other);
            }
        }
    }
    return bounds;
}

static uint32_t pixel_within(float pixel, uint32_t size) {
    return (uint32_t)skl_clamp(pixel, 0, (float)size);
}

/* Drops reach a little way outside the walls. */
static bool set_bounds(const skl_view_params *view, skirl_vec3 extent, skl_fluid_params *params) {
    skirl_vec3 margin = {params->spacing, params->spacing, params->spacing};
    skl_box box = {skl_sub(params->corner, margin),
                   skl_add(params->corner, skl_add(extent, margin))};
    skl_box seen = screen_bounds(&view->camera, &box);
    params->nearest = seen.min.z;
    params->farthest = seen.max.z;
    params->pixels = (skl_uvec4){pixel_within(seen.min.x - PIXEL_MARGIN, view->width),
                                 pixel_within(seen.min.y - PIXEL_MARGIN, view->height),
                                 pixel_within(seen.max.x + PIXEL_MARGIN, view->width),
                                 pixel_within(seen.max.y + PIXEL_MARGIN, view->height)};
    return params->pixels.x < params->pixels.z && params->pixels.y < params->pixels.w &&
           params->nearest < params->farthest;
}

bool skl_fluid_describe(const skirl_world *world, const skl_view *view,
                        const skl_fluid_outline *outline, skl_fluid_params *params) {
    const skl_volume *volume = skl_volume_of(world->drawing.state, outline->handle);
    skirl_fluid_look_desc look = skl_fluid_look(outline);
    if (!volume || outline->most == 0 || look.display == SKIRL_DISPLAY_HIDDEN) {
        return false;
    }
    skl_uvec4 voxels = volume->voxels;
    skirl_vec3 extent = skl_sub(outline->walls.max, outline->walls.min);
    skirl_vec3 voxel = {extent.x / (float)voxels.x, extent.y / (float)voxels.y,
                        extent.z / (float)voxels.z};
    float spacing = outline->spacing;
    *params = (skl_fluid_params){
        .corner = skl_point_offset(skl_point_add(outline->corner, outline->walls.min), view->eye),
        .spacing = spacing,
        .voxel = voxel,
        .share = spacing / voxel.x * (spacing / voxel.y) * (spacing / voxel.z),
        .drop_corner = outline->walls.min,
        .voxels = {voxels.x, voxels.y, voxels.z, outline->most},
        .bricks = volume->bricks,
        .levelness = outline->levelness,
        .scale = look.resolution_scale,
    };
    set_colors(outline, &look, params);
    set_motion(world, outline, params);
    set_palette(outline, look.display, params);
    return set_bounds(&view->params, extent, params);
}
