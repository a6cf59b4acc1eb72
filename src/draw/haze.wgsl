// The haze is the large soft sprites, shaded on a coarse grid of nodes. Each node has two colours:
// in front of the nearest and of the farthest surface round it. A pixel chooses between them by its
// own depth, so even a thin pole keeps its edge.
#include "draw/sprite.wgsl"

fn shade_node(sprite: skl_sprite, node: vec2u, scene: vec2f) -> mat2x4f {
    let point = point_on(sprite, vec2f(node * view.haze_step));
    let color = premultiplied(sprite, soft_look(sprite, point.uv));
    let visible = visibility(sprite, point, scene);
    return mat2x4f(color * visible.x, color * visible.y);
}
