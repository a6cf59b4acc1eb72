// Spreading rays round a direction.
#include "base/vector.wgsl"

// Two axes across a direction, after Duff and others (2017).
fn axes_across(direction: vec3f) -> mat2x3f {
    let side = select(-1.0, 1.0, direction.y >= 0.0);
    let a = -1.0 / (side + direction.y);
    let b = direction.x * direction.z * a;
    return mat2x3f(vec3f(1.0 + side * direction.x * direction.x * a, -side * direction.x, side * b),
                   vec3f(b, -direction.z, side + direction.z * direction.z * a));
}

// Even over the unit disc, if both shares are even from 0 to 1.
fn in_disc(turn: f32, area: f32) -> vec2f {
    return vec2f(cos(TAU * turn), sin(TAU * turn)) * sqrt(area);
}
