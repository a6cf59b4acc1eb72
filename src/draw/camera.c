#include "draw/camera.h"

#include "base/error.h"
#include "draw/lists/sight.h"

#include <cglm/mat4.h>
#include <string.h>

enum { X, Y, Z, W };

static skirl_vec3 vec3_of(const float *v) {
    return (skirl_vec3){v[X], v[Y], v[Z]};
}

static skl_vec4 vec4_of(const float *v) {
    return (skl_vec4){v[X], v[Y], v[Z], v[W]};
}

static bool is_finite(const float *values, size_t count) {
    bool finite = true;
    for (size_t i = 0; i < count; i++) {
        finite = finite && isfinite(values[i]);
    }
    return finite;
}

static skirl_result invert(skirl_error *error, const char *field, mat4 matrix, mat4 inverse) {
    glm_mat4_inv(matrix, inverse);
    for (int column = X; column <= W; column++) {
        if (!is_finite(inverse[column], 4)) {
            return SKL_FAIL(error, SKIRL_ERROR_INVALID,
                            "%s must be a finite matrix that has an inverse", field);
        }
    }
    return SKIRL_OK;
}

/* From metres round the eye in Skirl's axes, to the host's view space. */
static void make_turn(const skl_space *space, mat4 view, mat4 turn) {
    static const skirl_vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    glm_mat4_identity(turn);
    for (int axis = X; axis <= Z; axis++) {
        skirl_vec3 host = skl_vector_out(space, axes[axis]);
        glm_mat4_mulv(view, (vec4){host.x, host.y, host.z, 0}, turn[axis]);
    }
}

/* The plane whose signed distance is depth. `rows` are those of the matrix to clip space, which a
 * perspective camera has scaled so that w is depth. */
static void find_depth_plane(mat4 rows, bool reversed_depth, skl_camera *camera, vec4 plane) {
    float w_per_metre = glm_vec3_norm(rows[W]);
    camera->perspective = w_per_metre > 0 ? 1 : 0;
    glm_mat4_scale(rows, 1 / (w_per_metre > 0 ? w_per_metre : rows[W][W]));
    if (w_per_metre > 0) {
        glm_vec4_copy(rows[W], plane);
        return;
    }
    glm_vec4_copy(rows[Z], plane);
    if (reversed_depth) {
        glm_vec4_sub(rows[W], rows[Z], plane);
    }
    glm_vec4_divs(plane, glm_vec3_norm(plane), plane);
}

/* The rows of the matrix to (x w, y w, z, w), with x and y in pixels from the top left. */
static void make_pixel_rows(mat4 rows, const skirl_frame_desc *frame, mat4 pixel_rows) {
    glm_mat4_copy(rows, pixel_rows);
    glm_vec4_add(rows[W], rows[X], pixel_rows[X]);
    glm_vec4_sub(rows[W], rows[Y], pixel_rows[Y]);
    glm_vec4_scale(pixel_rows[X], 0.5F * (float)frame->width, pixel_rows[X]);
    glm_vec4_scale(pixel_rows[Y], 0.5F * (float)frame->height, pixel_rows[Y]);
}

static void store_rows(mat4 rows, skl_mat4 *matrix) {
    glm_mat4_transpose_to(rows, matrix->columns);
}

static float depth_at_centre(const skl_camera *camera, const skirl_frame_desc *frame, float value) {
    vec4 point = {0.5F * (float)frame->width, 0.5F * (float)frame->height, value, 1};
    skl_vec4 over = camera->depth_over;
    skl_vec4 under = camera->depth_under;
    return glm_vec4_dot(point, (vec4){over.x, over.y, over.z, over.w}) /
           glm_vec4_dot(point, (vec4){under.x, under.y, under.z, under.w});
}

/* A perspective projection shows which way its depth runs, so a wrong flag can be named. */
static skirl_result check_direction(const skl_camera *camera, const skirl_frame_desc *frame,
                                    bool reversed_depth, skirl_error *error) {
    float halfway = depth_at_centre(camera, frame, 0.5F);
    if (camera->near_depth < halfway) {
        return SKIRL_OK;
    }
    return SKL_FAIL(error, SKIRL_ERROR_INVALID,
                    "the view's reversed_depth is %s, so projection must put its near plane at "
                    "depth %d and its far plane at %d",
                    reversed_depth ? "true" : "false", reversed_depth, !reversed_depth);
}

static skirl_result set_projection(mat4 to_clip, const skirl_frame_desc *frame, bool reversed_depth,
                                   skl_camera *camera, skirl_error *error) {
    mat4 rows;
    mat4 pixel_rows;
    mat4 inverse_rows;
    vec4 plane;
    vec4 over;
    glm_mat4_transpose_to(to_clip, rows);
    find_depth_plane(rows, reversed_depth, camera, plane);
    make_pixel_rows(rows, frame, pixel_rows);
    SKL_TRY(invert(error, "projection", pixel_rows, inverse_rows));
    glm_mat4_mulv(inverse_rows, plane, over);
    camera->depth_over = vec4_of(over);
    camera->depth_under = vec4_of(inverse_rows[W]);
    camera->forward = vec3_of(plane);
    camera->cleared_depth = reversed_depth ? 0 : 1;
    camera->near_depth = depth_at_centre(camera, frame, 1 - camera->cleared_depth);
    camera->pixel_metres = 1 / skl_length(skl_cross(vec3_of(pixel_rows[Y]), camera->forward));
    store_rows(rows, &camera->to_clip);
    glm_vec4_copy(plane, pixel_rows[Z]);
    store_rows(pixel_rows, &camera->to_screen);
    glm_vec4_copy((vec4){0, 0, 0, 1}, pixel_rows[W]);
    SKL_TRY(invert(error, "projection", pixel_rows, inverse_rows));
    store_rows(inverse_rows, &camera->from_screen);
    return check_direction(camera, frame, reversed_depth, error);
}

static skirl_color sky_or_clear(skirl_color sky, skirl_color ambient, skirl_vec3 tint) {
    skirl_color clear = {ambient.r * tint.x, ambient.g * tint.y, ambient.b * tint.z, 1};
    return sky.a > 0 ? sky : clear;
}

static skirl_result set_light(const skl_space *space, const skirl_frame_desc *frame,
                              skl_camera *camera, skirl_error *error) {
    SKL_TRY(skl_check_vec3(error, "to_sun", frame->to_sun));
    SKL_TRY(skl_check_color(error, "sun_color", frame->sun_color));
    SKL_TRY(skl_check_color(error, "ambient_color", frame->ambient_color));
    SKL_TRY(skl_check_color(error, "sky_color", frame->sky_color));
    SKL_TRY(skl_check_color(error, "horizon_color", frame->horizon_color));
    const skirl_vec3 overhead = {0.45F, 0.85F, 1.6F};
    const skirl_vec3 low = {1.5F, 1.75F, 2.0F};
    camera->sky_color = sky_or_clear(frame->sky_color, frame->ambient_color, overhead);
    camera->horizon_color = sky_or_clear(frame->horizon_color, frame->ambient_color, low);
    camera->to_sun = skl_normalize(skl_direction_in(space, frame->to_sun), SKL_DEFAULT_TO_SUN);
    camera->sun_color = frame->sun_color;
    camera->ambient_color = frame->ambient_color;
    return SKIRL_OK;
}

skirl_result skl_camera_from_frame(const skl_space *space, const skirl_frame_desc *frame,
                                   bool reversed_depth, skl_camera *camera, skl_point *eye,
                                   skirl_error *error) {
    SKL_TRY(skl_check_not_transposed(frame->view, frame->projection, error));
    mat4 view;
    mat4 inverse_view;
    mat4 projection;
    memcpy(view, frame->view, sizeof view);
    memcpy(projection, frame->projection, sizeof projection);
    SKL_TRY(invert(error, "view", view, inverse_view));
    *eye = skl_point_in(space, vec3_of(inverse_view[W]));
    camera->right = skl_direction_in(space, vec3_of(inverse_view[X]));
    camera->right = skl_normalize(camera->right, (skirl_vec3){1, 0, 0});
    camera->up = skl_direction_in(space, vec3_of(inverse_view[Y]));
    camera->up = skl_normalize(camera->up, (skirl_vec3){0, 1, 0});

    mat4 turn;
    mat4 to_clip;
    make_turn(space, view, turn);
    glm_mat4_mul(projection, turn, to_clip);
    SKL_TRY(set_projection(to_clip, frame, reversed_depth, camera, error));
    return set_light(space, frame, camera, error);
}
