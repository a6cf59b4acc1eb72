// The stage's picture, stretched over the window, under the overlay. All is in sRGB.

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var overlay: texture_2d<f32>;
@group(0) @binding(2) var blender: sampler;

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) place: vec2f,
}

@vertex
fn cover(@builtin(vertex_index) index: u32) -> Corner {
    let place = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0;
    return Corner(vec4f(place.x * 2.0 - 1.0, 1.0 - place.y * 2.0, 0.0, 1.0), place);
}

@fragment
fn compose(corner: Corner) -> @location(0) vec4f {
    // A dot of the overlay is a whole or half number of pixels. Only a pixel that a dot's edge runs
    // through is blended, which keeps letters sharp.
    let dots = vec2f(textureDimensions(overlay));
    let dot_pixels = max(round(2.0 / (dpdx(corner.place.x) * dots.x)) / 2.0, 1.0);
    let at = corner.position.xy / dot_pixels;
    let edge = round(at);
    let sharp = edge + clamp((at - edge) * dot_pixels, vec2f(-0.5), vec2f(0.5));

    let over = textureSampleLevel(overlay, blender, sharp / dots, 0.0);
    let under = textureSampleLevel(picture, blender, corner.place, 0.0);
    return vec4f(over.rgb + under.rgb * (1.0 - over.a), 1.0);
}
