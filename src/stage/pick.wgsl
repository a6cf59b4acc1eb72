// One pixel's depth, and how far ahead its nearest fluid is, or 0.

struct Places {
    pixel: vec4u,
    fluid_pixels: vec4u,
}

@group(0) @binding(0) var<uniform> places: Places;
@group(0) @binding(1) var depths: texture_2d<f32>;
@group(0) @binding(2) var<storage> veil_spans: array<vec2f>;
@group(0) @binding(3) var<storage, read_write> seen: vec2f;

@compute @workgroup_size(1)
fn main() {
    let pixel = places.pixel.xy;
    var span = vec2f();
    if all(pixel >= places.fluid_pixels.xy) && all(pixel < places.fluid_pixels.zw) {
        span = veil_spans[pixel.y * textureDimensions(depths).x + pixel.x];
    }
    seen = vec2f(textureLoad(depths, pixel, 0).x, select(0.0, span.x, span.y > span.x));
}
