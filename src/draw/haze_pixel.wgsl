// The haze at a pixel (see haze.wgsl). The including shader binds `haze_depths`, `near_haze` and
// `far_haze`.
#include "draw/view.wgsl"

struct HazeNode {
    near: vec4f,
    far: vec4f,
    closeness: f32, // 1 / depth of the near colour,
    scale: f32,     // and 1 / the fall in that to the far one.
}

struct HazeCell {
    first: vec2u,
    nodes: array<HazeNode, 4>,
}

fn load_node(node: vec2u) -> HazeNode {
    let closeness = 1.0 / textureLoad(haze_depths, node, 0).xy;
    return HazeNode(textureLoad(near_haze, node, 0), textureLoad(far_haze, node, 0), closeness.x,
                    1.0 / max(closeness.x - closeness.y, 1.0e-20));
}

fn cell_of(pixel: vec2u) -> HazeCell {
    let first = pixel / view.haze_step;
    return HazeCell(first, array(load_node(first), load_node(first + vec2u(1u, 0u)),
                                 load_node(first + vec2u(0u, 1u)), load_node(first + 1u)));
}

// By 1 / depth, a floor is near to the sky behind it and far from a pole in front.
fn node_color(node: HazeNode, closeness: vec2f) -> vec4f {
    let shares = saturate((node.closeness - closeness) * node.scale);
    return mix(node.near, node.far, 0.5 * (shares.x + shares.y));
}

fn haze_in_cell(cell: HazeCell, centre: vec2f, scene: vec2f) -> vec4f {
    let within = centre / f32(view.haze_step) - vec2f(cell.first);
    let closeness = 1.0 / scene;
    let nodes = cell.nodes;
    let upper = mix(node_color(nodes[0], closeness), node_color(nodes[1], closeness), within.x);
    let lower = mix(node_color(nodes[2], closeness), node_color(nodes[3], closeness), within.x);
    return mix(upper, lower, within.y);
}
