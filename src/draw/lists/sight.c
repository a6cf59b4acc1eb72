#include "draw/lists/sight.h"

#include <float.h>

enum { X, Y, Z, W };

/* The clip depths of the near and the far plane. */
static const skl_vec2 clip_depths[] = {
    [SKIRL_CLIP_ZERO_TO_ONE] = {0, 1},
    [SKIRL_CLIP_MINUS_ONE_TO_ONE] = {-1, 1},
    [SKIRL_CLIP_ONE_TO_ZERO] = {1, 0},
};

static skirl_vec3 row_of(const float matrix[16], int row) {
    return (skirl_vec3){matrix[row], matrix[4 + row], matrix[8 + row]};
}

/* v.x a + v.y b + v.z c */
static skirl_vec3 combine(const skirl_vec3 abc[3], skirl_vec3 v) {
    return skl_add_scaled(skl_add_scaled(skl_scale(abc[X], v.x), abc[Y], v.y), abc[Z], v.z);
}

static skl_plane add_planes(skl_plane a, float a_factor, skl_plane b, float b_factor) {
    return (skl_plane){skl_add_scaled(skl_scale(a.normal, a_factor), b.normal, b_factor),
                       a.offset * a_factor + b.offset * b_factor};
}

static skl_plane unit_plane(skl_plane plane) {
    return add_planes(plane, 1 / skl_length(plane.normal), plane, 0);
}

/* A perspective has 1 or -1 in element 11, and an orthographic projection 0. Transposing one
 * exchanges that with element 14. */
skirl_result skl_check_not_transposed(const float view[16], const float projection[16],
                                      skirl_error *error) {
    if (skl_length(row_of(view, W)) > 1.0e-4F) {
        return SKL_FAIL(error, SKIRL_ERROR_INVALID,
                        "view must have its translation in elements 12 to 14; transpose it");
    }
    float usual = projection[15] == 0 ? 1 : 0;
    if (fabsf(projection[14]) == usual && projection[11] != 0 && fabsf(projection[11]) != 1) {
        return SKL_FAIL(error, SKIRL_ERROR_INVALID,
                        "projection must have the offset of its depth in element 14; transpose it");
    }
    return SKIRL_OK;
}

/* The columns of the inverse of the view's turn are the camera's axes. */
static skirl_result find_eye(const skl_space *space, const float view[16], skl_sight *sight,
                             skirl_error *error) {
    skirl_vec3 axes[3];
    for (int i = X; i <= Z; i++) {
        axes[i] = skl_cross(row_of(view, (i + 1) % 3), row_of(view, (i + 2) % 3));
    }
    float inverse = 1 / skl_dot(row_of(view, X), axes[X]);
    sight->host_eye =
        skl_scale(combine(axes, (skirl_vec3){view[12], view[13], view[14]}), -inverse);
    if (!isfinite(skl_length(sight->host_eye) + skl_length(row_of(view, W)) + view[15])) {
        return SKL_FAIL(error, SKIRL_ERROR_INVALID,
                        "view must be a finite matrix that has an inverse");
    }
    sight->eye = skl_point_in(space, sight->host_eye);
    const skirl_vec3 none = {0};
    sight->right = skl_normalize(skl_direction_in(space, skl_scale(axes[X], inverse)), none);
    sight->up = skl_normalize(skl_direction_in(space, skl_scale(axes[Y], inverse)), none);
    return SKIRL_OK;
}

/* The depth at which the line of sight through the eye meets a plane. */
static float depth_of_plane(const skl_sight *sight, skl_plane plane) {
    return sight->depth.offset - plane.offset / skl_dot(plane.normal, sight->depth.normal);
}

static skirl_result find_planes(const skl_space *space, const skirl_lists_frame_desc *frame,
                                skl_sight *sight, skirl_error *error) {
    const skirl_vec3 view_rows[] = {row_of(frame->view, X), row_of(frame->view, Y),
                                    row_of(frame->view, Z)};
    skl_plane clip[4];
    for (int i = X; i <= W; i++) {
        skirl_vec3 normal =
            skl_direction_in(space, combine(view_rows, row_of(frame->projection, i)));
        clip[i] = (skl_plane){skl_scale(normal, space->units_per_metre), frame->projection[12 + i]};
    }
    skl_vec2 ends = clip_depths[frame->clip_depth];
    float way = ends.y - ends.x;
    skl_plane nearest = add_planes(clip[Z], way, clip[W], -way * ends.x);
    skl_plane farthest = add_planes(clip[Z], -way, clip[W], way * ends.y);
    float w_per_metre = skl_length(clip[W].normal);
    sight->is_perspective = w_per_metre > 0;
    sight->depth = unit_plane(sight->is_perspective ? clip[W] : nearest);
    sight->near_depth = depth_of_plane(sight, nearest);
    bool has_end = skl_dot(farthest.normal, sight->depth.normal) < 0;
    sight->far_depth = has_end ? depth_of_plane(sight, farthest) : FLT_MAX;
    float rise = skl_length(skl_cross(clip[Y].normal, sight->depth.normal));
    sight->pixel_metres =
        2 * (sight->is_perspective ? w_per_metre : clip[W].offset) / (rise * (float)frame->height);
    float sum = sight->pixel_metres + sight->depth.offset + nearest.offset + farthest.offset;
    for (int i = 0; i < 4; i++) {
        sight->sides[i] = unit_plane(add_planes(clip[i / 2], i % 2 ? -1.0F : 1.0F, clip[W], 1));
        sum += sight->sides[i].offset + skl_length(sight->sides[i].normal);
    }
    float area = skl_dot(skl_cross(clip[X].normal, clip[Y].normal), sight->depth.normal);
    if (!isfinite(sum + skl_length(nearest.normal)) || sight->pixel_metres <= 0 || area == 0) {
        return SKL_FAIL(error, SKIRL_ERROR_INVALID,
                        "projection must be a finite matrix that has an inverse");
    }
    if (skl_dot(nearest.normal, sight->depth.normal) <= 0) {
        return SKL_FAIL(error, SKIRL_ERROR_INVALID,
                        "by clip_depth, projection must put its near plane at depth %g and its far "
                        "plane at %g",
                        ends.x, ends.y);
    }
    return SKIRL_OK;
}

skirl_result skl_sight_from_frame(const skl_space *space, const skirl_lists_frame_desc *frame,
                                  skl_sight *sight, skirl_error *error) {
    SKL_TRY(skl_check_range(error, "clip_depth", frame->clip_depth, SKIRL_CLIP_ZERO_TO_ONE,
                            SKIRL_CLIP_ONE_TO_ZERO));
    SKL_TRY(skl_check_vec3(error, "to_sun", frame->to_sun));
    SKL_TRY(skl_check_color(error, "sun_color", frame->sun_color));
    SKL_TRY(skl_check_color(error, "ambient_color", frame->ambient_color));
    skirl_color sun = frame->sun_color;
    skirl_color ambient = frame->ambient_color;
    skirl_vec3 units = skl_vector_out(space, (skirl_vec3){1, 1, 1});
    bool is_z_up = space->up_axis == SKIRL_UP_Z;
    *sight = (skl_sight){
        .to_sun = skl_normalize(skl_direction_in(space, frame->to_sun), SKL_DEFAULT_TO_SUN),
        .sun = {sun.r, sun.g, sun.b},
        .ambient = {ambient.r, ambient.g, ambient.b},
        .units = is_z_up ? (skirl_vec3){units.x, units.z, units.y} : units,
        .is_z_up = is_z_up,
    };
    SKL_TRY(skl_check_not_transposed(frame->view, frame->projection, error));
    SKL_TRY(find_eye(space, frame->view, sight, error));
    return find_planes(space, frame, sight, error);
}
