// Smooths the edges of a picture that was shaded once a pixel. Each of four samples takes its
// colour from the nearest pixel of the same face, after Chajdas, McGuire and Luebke's subpixel
// reconstruction (2011).
#include "stage/temporal/sample_weight.wgsl"
#include "stage/stage_shared.h"

@group(0) @binding(0) var lit: texture_2d<f32>;
@group(0) @binding(1) var coverage: texture_multisampled_2d<f32>;
@group(0) @binding(2) var picture: texture_storage_2d<rgba16float, write>;
@group(0) @binding(3) var glows: texture_2d<f32>; // Alpha is the face.

// Its light, and its face.
fn lit_at(pixel: vec2i) -> vec4f {
    let inside = clamp(pixel, vec2i(), vec2i(textureDimensions(lit)) - 1);
    return vec4f(textureLoad(lit, inside, 0).rgb, floor(textureLoad(glows, inside, 0).a));
}

// The neighbours are those on the sample's side, nearest first.
fn sample_color(pixel: vec2i, index: i32, own: vec4f, near: vec4f, side: vec4f,
                corner: vec4f) -> vec4f {
    let face = round(textureLoad(coverage, pixel, index).x * f32(SKL_STAGE_FACES));
    var color = select(own, corner, corner.a == face);
    color = select(color, side, side.a == face);
    color = select(color, near, near.a == face);
    color = select(color, own, own.a == face);
    return vec4f(color.rgb, 1.0) * sample_weight(color.rgb);
}

@compute @workgroup_size(SKL_STAGE_GROUP, SKL_STAGE_GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= textureDimensions(picture)) {
        return;
    }
    let pixel = vec2i(id.xy);
    let own = lit_at(pixel);
    let above = lit_at(pixel + vec2i(0, -1));
    let right = lit_at(pixel + vec2i(1, 0));
    let left = lit_at(pixel + vec2i(-1, 0));
    let below = lit_at(pixel + vec2i(0, 1));
    var sum = sample_color(pixel, 0, own, above, left, lit_at(pixel + vec2i(-1, -1)));
    sum += sample_color(pixel, 1, own, right, above, lit_at(pixel + vec2i(1, -1)));
    sum += sample_color(pixel, 2, own, left, below, lit_at(pixel + vec2i(-1, 1)));
    sum += sample_color(pixel, 3, own, below, right, lit_at(pixel + vec2i(1, 1)));
    textureStore(picture, pixel, sum / sum.a);
}
