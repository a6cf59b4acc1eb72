// Reads the floor's reflection: a picture from the camera's mirror image, which is upside down. The
// including pass binds `mirror`, `mirror_depths` and `linear`.
#include "stage/materials/shading.wgsl"

override MIRROR_TAPS: u32;

// How far an image moves when its ray turns, as a share of the turn: 0 where the thing touches the
// floor, which keeps feet sharp, and 1 for the sky.
fn leverage(uv: vec2f, depth: f32) -> f32 {
    let size = vec2f(textureDimensions(mirror_depths));
    let seen = textureLoad(mirror_depths, vec2u(clamp(uv * size, vec2f(), size - 1.0)), 0).x;
    return saturate(1.0 - seen / max(depth, SKY_DEPTH));
}

// A rough floor's lobe is as long as ever in the plane of the ray, and narrows across it toward
// grazing angles: lights draw out into streaks.
fn floor_reflection(at: Shading, pixel: vec2f, depth: f32) -> vec3f {
    let flat_uv = vec2f(pixel.x + 0.5, view.size.y - pixel.y - 0.5) / view.size;
    let radians_to_uv = 1.0 / (pixel_angle() * view.size);
    let alpha = at.roughness * at.roughness;

    // One value over a soft surface's lobe, or an image's blur would stop at its outline.
    let probe = vec2f(0.0, alpha * radians_to_uv.y);
    let lever = (leverage(flat_uv, depth) + leverage(flat_uv - probe, depth)) * 0.5;
    let to_uv = radians_to_uv * mix(lever, 0.5, saturate(alpha * 5.0));

    let turn = at.reflected - at.to_eye * vec3f(-1.0, 1.0, -1.0);
    let centre = flat_uv + vec2f(dot(turn, normalize(view.ray_step_x)), -turn.y) * to_uv;
    let streak = 1.6 * alpha * to_uv.y;
    let width = streak * max(at.facing, 0.8 / f32(max(MIRROR_TAPS, 1u)));
    let level = log2(max(2.0 * width * f32(textureDimensions(mirror).y), 1.0));

    var sum = vec4f();
    for (var tap = 0u; tap < MIRROR_TAPS; tap++) {
        let along = 2.0 * (f32(tap) + view.sample_share) / f32(MIRROR_TAPS) - 1.0;
        let uv = centre + vec2f(0.0, streak * along * (0.7 + 0.8 * along * along));
        sum += vec4f(textureSampleLevel(mirror, linear, uv, level).rgb, 1.0);
    }
    return sum.rgb / sum.a;
}
