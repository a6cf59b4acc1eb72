// The haze at a pixel. The including shader binds `haze`.
#include "draw/view.wgsl"

// Between a node's two colours by the pixel's own depth.
fn haze_at_node(index: u32, closeness: vec2f) -> vec4f {
    let colors = haze[index].colors;
    let bounds = haze[index].closeness;
    let shares = saturate((bounds.x - closeness) / max(bounds.x - bounds.y, 1.0e-20));
    return mix(unpack_color(colors.xy), unpack_color(colors.zw), 0.5 * (shares.x + shares.y));
}

fn haze_at_pixel(pixel: vec2u, scene: vec2f) -> vec4f {
    let cell = pixel / view.haze_step;
    let within = (vec2f(pixel - cell * view.haze_step) + 0.5) / f32(view.haze_step);
    let upper = cell.y * view.nodes_across + cell.x;
    let lower = upper + view.nodes_across;
    let closeness = 1.0 / scene;
    return mix(mix(haze_at_node(upper, closeness), haze_at_node(upper + 1u, closeness), within.x),
               mix(haze_at_node(lower, closeness), haze_at_node(lower + 1u, closeness), within.x),
               within.y);
}
