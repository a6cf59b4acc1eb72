// The haze is the large soft billboards, shaded on a coarse grid of nodes. Each node has two
// colours: in front of the nearest and of the farthest surface round it. A pixel chooses between
// them by its own depth, so even a thin pole keeps its edge.
#include "draw/sprite.wgsl"

// A soft billboard, unpacked. It has one depth all over.
struct Blob {
    to_uv: vec4f, // The columns of a matrix, from nodes.
    centre: vec2f,
    depth: f32,
    sharpness: f32,
    color: vec4f,
}

fn blob_of(sprite: skl_sprite) -> Blob {
    let step = f32(view.haze_step);
    let m = sprite_matrix(sprite) * (step / MATRIX_SCALE);
    let color = premultiplied(sprite, unpack_color(sprite.surface.xy));
    let centre = sprite_centre(sprite) / step;
    return Blob(vec4f(m[0], m[1]), centre, sprite.depth.x, sprite.depth.w, color);
}

fn coverage(blob: Blob, node: vec2f) -> f32 {
    let uv = (node - blob.centre) * mat2x2f(blob.to_uv.xy, blob.to_uv.zw);
    return bell(dot(uv, uv));
}

// The share of its colour that shows in front of each of a node's depths.
fn shares_at(blob: Blob, node: vec2f, scene: vec2f) -> vec2f {
    return coverage(blob, node) * saturate((scene - blob.depth) * blob.sharpness);
}
