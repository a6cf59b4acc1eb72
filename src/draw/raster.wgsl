// Draws the farthest sprites of the list with hardware raster, from back to front.
#include "draw/corner.wgsl"
#include "draw/looks.wgsl"
#include "draw/mask.wgsl"

@group(0) @binding(1) var<storage> order: SortList;
@group(0) @binding(2) var<storage> sprites: array<skl_sprite>;
@group(0) @binding(3) var depths: texture_2d<f32>;
@group(0) @binding(4) var noise: texture_2d<f32>;
@group(0) @binding(5) var noise_sampler: sampler;
@group(0) @binding(6) var<storage> veil_spans: array<vec2f>;
@group(0) @binding(7) var<storage> veil_tints: array<vec2u>;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Corner {
    return corner_at(index, order.count, vec2f(), vec2f(view_size()));
}

@fragment
fn fragment(corner: Corner) -> @location(0) vec4f {
    let pixel = corner.position.xy;
    let sprite = sprite_of(corner);
    let shaded = shade_pixel(sprite, pixel, scene_depths(depths, vec2u(pixel)), is_soft(sprite));
    return for_target(shaded.color * shaded.opacity);
}
