// One pass of the blur that stands in for roughness. A lobe is as long as ever in the plane of its
// ray, and narrows across that toward grazing angles, so lights draw out into streaks.
//
// Each pass is a tent of seven taps, whose gaps the next pass fills exactly, times a Gaussian. Two
// texels mix only as far as the sharper one allows, so a blurred sky does not eat into a sharp foot.
#include "stage/noise.wgsl"
#include "stage/screen/lobe.wgsl"

@group(0) @binding(1) var<uniform> stroke: skl_screen_stroke;
@group(0) @binding(2) var roughnesses: texture_2d<u32>; // The first sketch.
@group(0) @binding(3) var sharp: texture_2d<f32>;
@group(0) @binding(4) var blurred: texture_storage_2d<rgba16float, write>;

const USUAL_LEVERAGE = 0.7;
const NARROWEST_STREAK = 0.12; // Its width over its length.

fn blurred_at(texel: vec2u, own: Outline) -> vec4f {
    var sum = textureLoad(sharp, texel, 0);
    let offset = offset_of(texel, own);
    let facing = max(-dot(own.normal, normalize(offset)), NARROWEST_STREAK);
    let narrowing = mix(1.0, facing, stroke.is_across);
    let widest = widest_blur() * narrowing;
    let roughness = 0.5 + 0.5 * unpack4x8snorm(textureLoad(roughnesses, texel, 0).y).w;
    let unit = max(blur_deviation(roughness, USUAL_LEVERAGE) * narrowing / stroke.reach, 1.0);
    let gap = unit * stroke.stride;
    if own.blur * own.blur * widest < 0.25 * gap {
        return sum;
    }

    let streak = screen_heading(offset, own.normal);
    let heading = mix(streak, vec2f(-streak.y, streak.x), stroke.is_across);
    // Where even the finest pass has gaps, the coarser ones are dithered across them.
    let noise = fract(pixel_noise(vec2f(texel) + stroke.stride) + view.sample_share) - 0.5;
    let dither = select(0.0, noise * (unit - 1.0), stroke.stride > 1.0);
    let slack = texel_angle() * distance_at(own.depth);
    let widest_turn = 0.06 + 1.5 * roughness * roughness;
    var total = 1.0;
    for (var tap = 0; tap < 6; tap++) {
        let number = f32(tap - 2 - i32(tap < 3));
        let aside = number * gap + dither;
        let there = nearest_texel(vec2f(texel) + heading * aside);
        let other = outline_at(there);
        let least = min(own.blur, other.blur);
        let deviations = aside / (least * least * widest + 1.0e-3);
        let turn = (other.normal - own.normal) / widest_turn;
        let weight = (1.0 - 0.25 * abs(number)) * exp(-0.5 * (deviations * deviations + dot(turn, turn))) *
                     kinship(own.normal, offset_of(there, other) - offset, slack);
        sum += weight * textureLoad(sharp, there, 0);
        total += weight;
    }
    return sum / total;
}

@compute @workgroup_size(SKL_STAGE_GROUP, SKL_STAGE_GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if is_outside(id.xy, textureDimensions(blurred)) {
        return;
    }
    textureStore(blurred, id.xy, blurred_at(id.xy, outline_at(id.xy)));
}
