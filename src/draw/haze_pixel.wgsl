// The haze at a pixel (see haze.wgsl). The including shader binds `haze_depths`, `near_haze` and
// `far_haze`.
#include "draw/view.wgsl"

// Shares are of 1 / depth, so that a floor is near to the sky behind it and far from a pole.
fn haze_at_node(node: vec2u, scene: vec2f) -> vec4f {
    let bounds = textureLoad(haze_depths, node, 0).xy;
    let shares = saturate((scene - bounds.x) * bounds.y / max(scene * (bounds.y - bounds.x), vec2f(1.0e-20)));
    return mix(textureLoad(near_haze, node, 0), textureLoad(far_haze, node, 0), 0.5 * (shares.x + shares.y));
}

fn haze_at_pixel(pixel: vec2u, scene: vec2f) -> vec4f {
    let place = (vec2f(pixel) + 0.5) / f32(view.haze_step);
    let node = vec2u(place);
    let within = fract(place);
    let upper = mix(haze_at_node(node, scene), haze_at_node(node + vec2u(1u, 0u), scene), within.x);
    let lower = mix(haze_at_node(node + vec2u(0u, 1u), scene), haze_at_node(node + 1u, scene), within.x);
    return mix(upper, lower, within.y);
}
