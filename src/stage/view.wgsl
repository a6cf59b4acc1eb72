// The camera, which is the first binding of every pass that has one.
#include "stage/stage_shared.h"

@group(0) @binding(0) var<uniform> view: skl_stage_view;

const PI = 3.14159265;
const GOLDEN_ANGLE = 2.39996323;
const SKY_DEPTH = 1.0e-9;
const BRIGHTEST = 1000.0; // Sums of such pixels still fit a half float.

fn is_outside(pixel: vec2u, size: vec2u) -> bool {
    return any(pixel >= size);
}

fn ray_through(pixel: vec2f) -> vec3f {
    return view.first_ray + view.ray_step_x * pixel.x + view.ray_step_y * pixel.y;
}

// Along the camera's axis.
fn distance_at(depth: f32) -> f32 {
    return view.near / max(depth, SKY_DEPTH);
}

fn position_at(pixel: vec2f, depth: f32) -> vec3f {
    return view.eye + ray_through(pixel) * distance_at(depth);
}

fn face_number(seed: u32, face: u32) -> f32 {
    return f32((seed % SKL_STAGE_FACES + face) % SKL_STAGE_FACES + 1u);
}

// The angle that a pixel spans.
fn pixel_angle() -> f32 {
    return length(view.ray_step_y);
}

fn is_on_mirror(position: vec3f, normal: vec3f) -> bool {
    const THICKNESS = 0.03; // Metres. Markings this thin reflect as the floor does.
    let slack = THICKNESS + 1.0e-3 * distance(position, view.eye);
    return normal.y > 0.9 && abs(position.y - view.floor_height) < slack;
}
