// The game's own last pass in host_frame.c: linear light to the screen, whose format makes it sRGB.
@group(0) @binding(0) var light: texture_2d<f32>;

@vertex
fn place(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
    return vec4f(2 * vec2f(vec2(corner & 1, corner >> 1)) - 1, 0, 1);
}

@fragment
fn shade(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    return vec4f(1 - exp(-textureLoad(light, vec2u(pixel.xy), 0).rgb), 1);
}
