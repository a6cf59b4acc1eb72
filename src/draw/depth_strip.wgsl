// Turns the host's depth into metres, so that no other pass depends on its kind, and finds the
// range of each block for the haze. The including shader binds `depths` and defines `load`, which
// gives the values of four samples of a pixel.
#include "draw/view.wgsl"

@group(0) @binding(3) var block_ranges: texture_storage_2d<rg32float, write>;

var<workgroup> strip_ranges: array<vec2f, TILE_STRIPS.x * TILE_STRIPS.y>;

fn depth_in_metres(pixel: vec2u, value: f32) -> f32 {
    let point = vec4f(vec2f(pixel) + 0.5, value, 1.0);
    let under = max(dot(point, view.camera.depth_under), 1.0e-20);
    let depth = clamp(dot(point, view.camera.depth_over) / under, 1.0e-6, FARTHEST_METRES);
    return select(depth, FARTHEST_METRES, value == view.camera.cleared_depth);
}

fn pixel_of(strip: vec2u, row: u32) -> vec2u {
    return within_view(strip_pixel(strip, row));
}

// Gives the pixel's range.
fn store(strip: vec2u, row: u32, values: vec4f) -> vec2f {
    let pixel = pixel_of(strip, row);
    let metres = vec4f(depth_in_metres(pixel, values.x), depth_in_metres(pixel, values.y),
                       depth_in_metres(pixel, values.z), depth_in_metres(pixel, values.w));
    let range = spread_of(metres);
    let is_far = metres > vec4f(0.5 * (range.x + range.y));
    let far_samples = dot(vec4u(is_far), vec4u(1u, 2u, 4u, 8u));
    let marked = bitcast<f32>((bitcast<u32>(range.x) & ~ALL_SAMPLES) | far_samples);
    textureStore(depths, pixel, vec2f(select(range.x, marked, range.x < range.y), range.y).xyxy);
    return range;
}

@compute @workgroup_size(TILE_STRIPS.x, TILE_STRIPS.y)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    let strip = id.xy;
    let values = array(load(pixel_of(strip, 0u)), load(pixel_of(strip, 1u)),
                       load(pixel_of(strip, 2u)), load(pixel_of(strip, 3u)));
    strip_ranges[thread] = widen(widen(store(strip, 0u, values[0]), store(strip, 1u, values[1])),
                                 widen(store(strip, 2u, values[2]), store(strip, 3u, values[3])));
    workgroupBarrier();
    let corner = strip_pixel(strip, 0u);
    if (view_has(SKL_VIEW_REDUCES) && strip.x % BLOCK_PIXELS == 0u && all(corner < view_size())) {
        let range = widen(widen(strip_ranges[thread], strip_ranges[thread + 1u]),
                          widen(strip_ranges[thread + 2u], strip_ranges[thread + 3u]));
        textureStore(block_ranges, corner / BLOCK_PIXELS, range.xyxy);
    }
}
