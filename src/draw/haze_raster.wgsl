// Shades the haze with hardware raster: a fragment is a node (see haze.wgsl).
#include "draw/corner.wgsl"
#include "draw/haze.wgsl"

@group(0) @binding(1) var<storage> split: skl_split;
@group(0) @binding(2) var<storage> order: SortList;
@group(0) @binding(3) var<storage> sprites: array<skl_sprite>;
@group(0) @binding(4) var haze_depths: texture_2d<f32>;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Corner {
    let step = f32(view.haze_step);
    let size = vec2f(textureDimensions(haze_depths)) * step;
    return corner_at(index, split.haze_end, vec2f(-0.5 * step), size);
}

struct Colors {
    @location(0) near: vec4f,
    @location(1) far: vec4f,
}

@fragment
fn fragment(corner: Corner) -> Colors {
    let node = floor(corner.position.xy);
    let blob = blob_of(sprite_of(corner));
    let shares = shares_at(blob, node, textureLoad(haze_depths, vec2u(node), 0).xy);
    return Colors(blob.color * shares.x, blob.color * shares.y);
}
