// Blends the fluids over those samples of a multisampled host that lie behind them.
#include "draw/fluid_corner.wgsl"

@group(0) @binding(3) var<storage> veil_spans: array<vec2f>;
@group(0) @binding(4) var depths: texture_2d<f32>;

struct Samples {
    @location(0) color: vec4f,
    @builtin(sample_mask) mask: u32,
}

// Each of the two known depths stands for the sample on its side too.
@fragment
fn fragment(@builtin(position) position: vec4f) -> Samples {
    let pixel = vec2u(position.xy);
    let front = veil_spans[pixel.y * view.width + pixel.x].x;
    let masks = select(vec2u(), vec2u(0x3u, 0xCu), scene_depths(depths, pixel) >= vec2f(front));
    return Samples(fluid_color(pixel), masks.x | masks.y);
}
