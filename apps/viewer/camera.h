/* The user's camera. It is the scene's until the user moves it. */
#ifndef VIEWER_CAMERA_H
#define VIEWER_CAMERA_H

#include "basics.h"

typedef struct camera_rig {
    skirl_camera camera;
    bool is_free;
} camera_rig;

void camera_follow(camera_rig *rig, const skirl_scene *scene);

/* The mouse has moved right and down by these shares of the window's height. */
void camera_orbit(camera_rig *rig, float right, float down);
void camera_look(camera_rig *rig, float right, float down);
void camera_pan(camera_rig *rig, float right, float down);

void camera_zoom(camera_rig *rig, float notches);

/* Right, up and ahead, in multiples of the distance to what it looks at. */
void camera_fly(camera_rig *rig, skirl_vec3 way);

/* Turns to a point, which later orbits go round. */
void camera_centre(camera_rig *rig, skirl_vec3 point);

skirl_vec3 camera_ahead(const camera_rig *rig);

/* How many metres the window is high, at that point's depth. */
float camera_span_at(const camera_rig *rig, skirl_vec3 point);

#endif
