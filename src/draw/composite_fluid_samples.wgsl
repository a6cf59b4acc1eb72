// Blends the fluids over those samples of a multisampled host that lie behind them.
#include "draw/fluid_corner.wgsl"

@group(0) @binding(4) var<storage> veil_spans: array<vec2f>;
@group(0) @binding(5) var depths: texture_2d<f32>;

struct Samples {
    @location(0) color: vec4f,
    @builtin(sample_mask) mask: u32,
}

@fragment
fn fragment(@builtin(position) position: vec4f) -> Samples {
    let pixel = vec2u(position.xy);
    let front = veil_spans[pixel.y * view.width + pixel.x].x;
    let scene = scene_depths(depths, pixel);
    let far_samples = select(0u, bitcast<u32>(scene.x) & ALL_SAMPLES, scene.y >= front);
    return Samples(fluid_color(pixel), select(far_samples, ALL_SAMPLES, scene.x >= front));
}
