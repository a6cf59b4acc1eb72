#include "camera.h"

#define ORBIT_RADIANS 3.0F /* For a drag of the window's height. */
#define STEEPEST_RADIANS 1.55F
#define NOTCH_SHARE 0.87F /* Of the distance, that is left after one notch of the wheel. */
#define NEAREST_METRES 0.01F
#define FURTHEST_METRES 1.0e5F

static const skirl_vec3 up = {0, 1, 0};

static skirl_vec3 gaze_of(const camera_rig *rig) {
    return between(rig->camera.position, rig->camera.look_at);
}

static float yaw_of(skirl_vec3 gaze) {
    return atan2f(gaze.x, -gaze.z);
}

static float pitch_of(skirl_vec3 gaze) {
    return atan2f(gaze.y, hypotf(gaze.x, gaze.z));
}

static skirl_vec3 heading(float yaw, float pitch) {
    return (skirl_vec3){sinf(yaw) * cosf(pitch), sinf(pitch), -cosf(yaw) * cosf(pitch)};
}

static skirl_vec3 right_of(skirl_vec3 gaze) {
    return heading(yaw_of(gaze) + SDL_PI_F / 2, 0);
}

static skirl_vec3 turned(skirl_vec3 gaze, float right, float down) {
    float pitch = SDL_clamp(pitch_of(gaze) - down, -STEEPEST_RADIANS, STEEPEST_RADIANS);
    return times(heading(yaw_of(gaze) + right, pitch), length_of(gaze));
}

/* Far from the origin, floats may be too coarse to keep the two points apart. */
static void place(camera_rig *rig, skirl_vec3 position, skirl_vec3 look_at) {
    float distance = length_of(between(position, look_at));
    if (distance > 0 && isfinite(distance)) {
        rig->camera.position = position;
        rig->camera.look_at = look_at;
        rig->is_free = true;
    }
}

static void shift(camera_rig *rig, skirl_vec3 offset) {
    place(rig, moved(rig->camera.position, offset, 1), moved(rig->camera.look_at, offset, 1));
}

void camera_follow(camera_rig *rig, const skirl_scene *scene) {
    if (!rig->is_free) {
        rig->camera.size = sizeof rig->camera;
        skirl_scene_get_camera(scene, &rig->camera);
    }
}

void camera_orbit(camera_rig *rig, float right, float down) {
    skirl_vec3 gaze = turned(gaze_of(rig), right * ORBIT_RADIANS, down * ORBIT_RADIANS);
    place(rig, moved(rig->camera.look_at, gaze, -1), rig->camera.look_at);
}

void camera_look(camera_rig *rig, float right, float down) {
    float radians = 2 * rig->camera.fov;
    skirl_vec3 gaze = turned(gaze_of(rig), right * radians, down * radians);
    place(rig, rig->camera.position, moved(rig->camera.position, gaze, 1));
}

void camera_pan(camera_rig *rig, float right, float down) {
    skirl_vec3 gaze = gaze_of(rig);
    skirl_vec3 top = heading(yaw_of(gaze), pitch_of(gaze) + SDL_PI_F / 2);
    float span = camera_span_at(rig, rig->camera.look_at);
    shift(rig, moved(times(right_of(gaze), -right * span), top, down * span));
}

void camera_zoom(camera_rig *rig, float notches) {
    float distance = length_of(gaze_of(rig)) * powf(NOTCH_SHARE, notches);
    distance = SDL_clamp(distance, NEAREST_METRES, FURTHEST_METRES);
    place(rig, moved(rig->camera.look_at, camera_ahead(rig), -distance), rig->camera.look_at);
}

void camera_fly(camera_rig *rig, skirl_vec3 way) {
    skirl_vec3 gaze = gaze_of(rig);
    skirl_vec3 aside = moved(times(right_of(gaze), way.x), up, way.y);
    shift(rig, moved(times(gaze, way.z), aside, length_of(gaze)));
}

void camera_centre(camera_rig *rig, skirl_vec3 point) {
    place(rig, rig->camera.position, point);
}

skirl_vec3 camera_ahead(const camera_rig *rig) {
    skirl_vec3 gaze = gaze_of(rig);
    return heading(yaw_of(gaze), pitch_of(gaze));
}

float camera_span_at(const camera_rig *rig, skirl_vec3 point) {
    float depth = dot(between(rig->camera.position, point), camera_ahead(rig));
    return 2 * tanf(rig->camera.fov / 2) * fmaxf(depth, NEAREST_METRES);
}
