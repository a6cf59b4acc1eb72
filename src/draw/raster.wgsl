// Draws the farthest sprites of the list with hardware raster, from back to front.
#include "draw/looks.wgsl"
#include "gpu/sort.wgsl"

@group(0) @binding(1) var<storage> order: SortList;
@group(0) @binding(2) var<storage> sprites: array<skl_sprite>;
@group(0) @binding(3) var depths: texture_2d<f32>;
@group(0) @binding(4) var noise: texture_2d<f32>;
@group(0) @binding(5) var noise_sampler: sampler;

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) place: vec4u,
    @location(1) @interpolate(flat, either) depth: vec4f,
    @location(2) @interpolate(flat, either) surface: vec4u,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Corner {
    let sprite = sprites[order.items[order.count - 1u - index / SPRITE_VERTICES].y];
    // Two triangles of a strip: corners 0 1 2 and 1 2 3.
    let strip = index % 3u + index % SPRITE_VERTICES / 3u;
    let corner = sprite_corner(sprite, vec2f(vec2u(strip % 2u, strip / 2u)) * 2.0 - 1.0);
    let clip = (corner.xy * 2.0 / vec2f(view_size()) - corner.z) * vec2f(1.0, -1.0);
    return Corner(vec4f(clip, 0.5 * corner.z, corner.z), sprite.place, sprite.depth, sprite.surface);
}

@fragment
fn fragment(corner: Corner) -> @location(0) vec4f {
    let sprite = skl_sprite(corner.place, corner.depth, corner.surface);
    let pixel = corner.position.xy;
    return shade_pixel(sprite, pixel, scene_depths(depths, vec2u(pixel)));
}
