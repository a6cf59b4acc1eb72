#include "stage/eye.h"

#include <cglm/mat4.h>

void skl_eye_aim(skl_eye *eye, skirl_vec3 direction) {
    eye->forward = skl_normalize(direction, (skirl_vec3){0, 0, -1});
    eye->right =
        skl_normalize(skl_cross(eye->forward, (skirl_vec3){0, 1, 0}), (skirl_vec3){1, 0, 0});
    eye->up = skl_cross(eye->right, eye->forward);
}

skl_eye skl_eye_mirrored(const skl_eye *eye, float height) {
    skl_eye image = *eye;
    image.position.y = 2 * height - eye->position.y;
    image.forward.y = -eye->forward.y;
    image.up = skl_cross(image.right, image.forward);
    return image;
}

skl_mat4 skl_eye_view_matrix(const skl_eye *eye, skirl_vec3 origin) {
    const skirl_vec3 rows[3] = {eye->right, eye->up, skl_scale(eye->forward, -1)};
    skl_mat4 view = {.columns[3][3] = 1};
    for (int row = 0; row < 3; row++) {
        view.columns[0][row] = rows[row].x;
        view.columns[1][row] = rows[row].y;
        view.columns[2][row] = rows[row].z;
        view.columns[3][row] = skl_dot(rows[row], skl_sub(origin, eye->position));
    }
    return view;
}

skl_mat4 skl_eye_projection(const skl_eye *eye) {
    skl_mat4 projection = {{{1 / eye->half_span.x}, {0, 1 / eye->half_span.y}}};
    if (eye->is_orthographic) {
        projection.columns[2][2] = 0.5F / eye->near;
        projection.columns[3][2] = 0.5F;
        projection.columns[3][3] = 1;
        return projection;
    }
    projection.columns[2][0] = 2 * eye->jitter.x / (float)eye->width;
    projection.columns[2][1] = -2 * eye->jitter.y / (float)eye->height;
    projection.columns[2][3] = -1;
    projection.columns[3][2] = eye->near;
    return projection;
}

skl_stage_view skl_eye_view(const skl_eye *eye, skirl_vec3 origin) {
    skl_vec2 size = {(float)eye->width, (float)eye->height};
    skl_stage_view view = {.eye = skl_sub(eye->position, origin),
                           .near = eye->near,
                           .ray_step_x = skl_scale(eye->right, 2 * eye->half_span.x / size.x),
                           .ray_step_y = skl_scale(eye->up, -2 * eye->half_span.y / size.y),
                           .size = size};
    skirl_vec3 left =
        skl_add_scaled(eye->forward, view.ray_step_x, 0.5F * (1 - size.x) + eye->jitter.x);
    view.first_ray = skl_add_scaled(left, view.ray_step_y, 0.5F * (1 - size.y) + eye->jitter.y);

    skl_mat4 projection = skl_eye_projection(eye);
    skl_mat4 to_eye = skl_eye_view_matrix(eye, origin);
    glm_mat4_mul(projection.columns, to_eye.columns, view.to_clip.columns);
    return view;
}

static bool is_within(const skl_eye *eye, float aside, float half_span, float ahead, float radius) {
    if (eye->is_orthographic) {
        return fabsf(aside) < half_span + radius;
    }
    return fabsf(aside) < half_span * ahead + radius * sqrtf(1 + half_span * half_span);
}

bool skl_eye_sees_sphere(const skl_eye *eye, skirl_vec3 centre, float radius) {
    skirl_vec3 offset = skl_sub(centre, eye->position);
    float ahead = skl_dot(offset, eye->forward);
    return is_within(eye, skl_dot(offset, eye->right), eye->half_span.x, ahead, radius) &&
           is_within(eye, skl_dot(offset, eye->up), eye->half_span.y, ahead, radius);
}

float skl_eye_pixel_metres(const skl_eye *eye, float distance) {
    float span = 2 * eye->half_span.y / (float)eye->height;
    return eye->is_orthographic ? span : span * skl_max(distance, eye->near);
}
