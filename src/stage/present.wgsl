// Stretches the developed picture over a host's texture.
@group(0) @binding(0) var<uniform> size: vec4u;
@group(0) @binding(1) var<storage> pixels: array<u32>;

override IS_SRGB: bool; // The target encodes what it is given.

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Fragment {
    let uv = 2.0 * vec2f(vec2u(index % 2u, index / 2u));
    return Fragment(vec4f(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y, 0.0, 1.0), uv);
}

fn color_at(x: u32, y: u32) -> vec4f {
    return unpack4x8unorm(pixels[y * size.x + x]);
}

fn from_srgb(color: vec3f) -> vec3f {
    return select(pow((color + 0.055) / 1.055, vec3f(2.4)), color / 12.92, color < vec3f(0.04045));
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let point = max(in.uv * vec2f(size.xy) - 0.5, vec2f());
    let low = vec2u(point);
    let high = min(low + 1u, size.xy - 1u);
    let share = fract(point);
    let color = mix(mix(color_at(low.x, low.y), color_at(high.x, low.y), share.x),
                    mix(color_at(low.x, high.y), color_at(high.x, high.y), share.x), share.y);
    if IS_SRGB {
        return vec4f(from_srgb(color.rgb), color.a);
    }
    return color;
}
