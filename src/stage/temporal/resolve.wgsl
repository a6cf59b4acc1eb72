// Blends one jittered sample with the frames before it, after Karis (2014), with Salvi's variance
// clipping (2016). Colours are blended compressed, so that the mean is weighted as a full picture's.
#include "stage/stage_shared.h"
#include "stage/temporal/notes.wgsl"
#include "stage/temporal/sample_weight.wgsl"
#include "stage/temporal/temporal_shared.h"
#include "stage/temporal/texels.wgsl"

@group(0) @binding(0) var<uniform> blend: skl_stage_blend;
@group(0) @binding(1) var colors: texture_2d<f32>; // See skl_live_sample for these five.
@group(0) @binding(2) var depths: texture_2d<f32>;
@group(0) @binding(3) var motions: texture_2d<f32>;
@group(0) @binding(4) var masks: texture_2d<f32>;
@group(0) @binding(5) var overlay: texture_2d<f32>;
@group(0) @binding(6) var history_before: texture_2d<f32>; // Alpha counts its samples.
@group(0) @binding(7) var notes_before: texture_2d<u32>;
@group(0) @binding(8) var history: texture_storage_2d<rgba16float, write>;
@group(0) @binding(9) var notes: texture_storage_2d<rg32uint, write>;
@group(0) @binding(10) var picture: texture_storage_2d<rgba16float, write>;

override FILTER_TEXELS: i32; // 2 is bilinear, and 4 bicubic.

const FARTHEST = 60000.0;        // Metres or pixels: it fits a half float.
const SHARPNESS = 0.65;          // Keys' -a. Catmull and Rom's 0.5 blurs when used again and again.
const FIRST_SAMPLE_FALLOFF = 2.29; // Of the Gaussian that stands in for a missing history.
const RESTING_DEVIATIONS = 3.0;  // No one of nine samples is farther out.
const MOVING_DEVIATIONS = 1.25;
const MOVING_PIXELS = 1.0;       // In a frame.
const LEAST_RELIEF = 2.0e-4;     // Of the depth.
const SAMPLES_AFTER_CLIPPING = 2.0;

const TO_YCOCG = mat3x3f(0.25, 0.5, -0.25, 0.5, 0.0, 0.5, 0.25, -0.5, -0.25);
const FROM_YCOCG = mat3x3f(1.0, 1.0, 1.0, 1.0, 0.0, -1.0, -1.0, 1.0, -1.0);

// The nine samples round a pixel, in YCoCg.
struct Surroundings {
    own: vec3f,
    filtered: vec3f, // At the pixel's centre.
    low: vec3f,
    high: vec3f,
    mean: vec3f,
    deviation: vec3f,
    peak: f32,
    depth: f32, // Of the nearest, whose motion an edge must follow.
    nearest: vec2i,
    relief: f32, // Their mean depth less its own, which is 0 on any plane.
}

fn survey(pixel: vec2i) -> Surroundings {
    let own_depth = texel(depths, pixel).x;
    var near = Surroundings(vec3f(), vec3f(), vec3f(BRIGHTEST_TEXEL), vec3f(-BRIGHTEST_TEXEL),
                            vec3f(), vec3f(), 0.0, own_depth, pixel, -own_depth);
    var weights = 0.0;
    for (var i = 0; i < 9; i++) {
        let other = pixel + neighbour(i);
        let light = compressed(light_at(colors, other).rgb);
        let color = TO_YCOCG * light;
        let offset = vec2f(neighbour(i)) + blend.jitter;
        let weight = exp(-FIRST_SAMPLE_FALLOFF * dot(offset, offset));
        near.own = select(near.own, color, i == 4);
        near.filtered += color * weight;
        weights += weight;
        near.low = min(near.low, color);
        near.high = max(near.high, color);
        near.mean += color / 9.0;
        near.deviation += color * color / 9.0;
        near.peak = max(near.peak, peak_of(light));
        let depth = texel(depths, other).x;
        near.nearest = select(near.nearest, other, depth > near.depth);
        near.depth = max(near.depth, depth);
        near.relief += depth / 9.0;
    }
    near.filtered /= weights;
    near.deviation = sqrt(max(near.deviation - near.mean * near.mean, vec3f()));
    return near;
}

fn filter_weights(offset: vec2f) -> vec2f {
    let x = abs(offset);
    let inner = ((2.0 - SHARPNESS) * x + SHARPNESS - 3.0) * x * x + 1.0;
    let outer = -SHARPNESS * (x - 1.0) * (x - 2.0) * (x - 2.0);
    return select(select(outer, inner, x < vec2f(1.0)), 1.0 - x, FILTER_TEXELS == 2);
}

// Compressed, with the brightest channel of any texel that it came from.
fn history_at(place: vec2f) -> vec4f {
    let span = select(FILTER_TEXELS, 1, all(place == floor(place)));
    let first = vec2i(floor(place)) - (span - 1) / 2;
    var sum = vec4f();
    for (var row = 0; row < span; row++) {
        for (var column = 0; column < span; column++) {
            let pixel = first + vec2i(column, row);
            let color = compressed(texel(history_before, pixel).rgb);
            let weights = filter_weights(vec2f(pixel) - place);
            sum = vec4f(sum.rgb + color * weights.x * weights.y, max(sum.a, peak_of(color)));
        }
    }
    return sum;
}

// Something nearer was here, and has moved aside. If it moves as this does, it is only an edge
// that the jitter has crossed.
fn disocclusion(before: Notes, motion: vec3f, metres: f32) -> f32 {
    let expected = min(metres * (1.0 + motion.z), FARTHEST);
    let nearness = smoothstep(0.02, 0.08, 1.0 - before.metres / max(expected, 1.0e-6));
    return nearness * smoothstep(0.25, 1.0, distance(motion.xy, before.motion));
}

// The colour drawn into the surroundings' box, and how many times too far out it was.
fn clipped(color: vec3f, near: Surroundings, deviations: f32, room: f32) -> vec4f {
    let low = max(near.low, near.mean - deviations * near.deviation);
    let high = min(near.high, near.mean + deviations * near.deviation);
    let centre = 0.5 * (low + high);
    // Grey surroundings have no range of hue at all, and rounding must not count as leaving it.
    let slack = 1.0e-4 + 0.002 * centre.x + vec3f(0.0, 0.03, 0.03) * (high.x - low.x);
    let excess = max(peak_of(abs(color - centre) / (0.5 * abs(high - low) + slack + room)), 1.0);
    return vec4f(centre + (color - centre) / excess, excess);
}

// Some devices store half floats by truncating, which would darken a long history.
fn rounded_to_half(value: vec3f) -> vec3f {
    return bitcast<vec3f>((bitcast<vec3u>(value) + 0x1000u) & vec3u(0xFFFFE000u));
}

@compute @workgroup_size(SKL_STAGE_GROUP, SKL_STAGE_GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let size = textureDimensions(picture);
    if any(id.xy >= size) {
        return;
    }
    let pixel = vec2i(id.xy);
    let near = survey(pixel);
    let metres = min(blend.near / max(near.depth, 1.0e-12), FARTHEST);
    let motion = clamp(without_nans(texel(motions, near.nearest)).xyz, vec3f(-FARTHEST), vec3f(FARTHEST));
    let mask = saturate(light_at(masks, pixel).r);

    let place = vec2f(pixel) + motion.xy;
    let source = clamp(vec2i(round(place)), vec2i(), vec2i(size) - 1);
    let is_known = blend.resting_samples > 0.0 && all(source == vec2i(round(place)));
    let before = unpack_notes(select(vec2u(), textureLoad(notes_before, source, 0).xy, is_known));
    let trust = f32(is_known) * (1.0 - disocclusion(before, motion, metres));
    let contrast = peak_of(near.high - near.low);
    let has_relief = abs(near.relief) > LEAST_RELIEF * near.depth;
    var now = next_notes(before, motion.xy, metres, contrast, has_relief, trust * (1.0 - mask));
    now.flicker = select(FLICKER_RISE, now.flicker, is_known); // In a new picture, one return will do.
    let flickers = now.flicker > SURE_FLICKER;

    let haste = saturate(length(motion.xy) / MOVING_PIXELS);
    let remembered = select(vec4f(), history_at(place), is_known);
    let deviations = mix(RESTING_DEVIATIONS, MOVING_DEVIATIONS, select(haste, 0.0, flickers));
    let earlier = clipped(TO_YCOCG * remembered.rgb, near, deviations,
                          select(0.0, now.contrast - min(contrast, now.contrast), flickers));

    var most = mix(blend.resting_samples, blend.moving_samples, sqrt(haste));
    most *= select(1.0, 2.0, flickers);
    var samples = min(texel(history_before, source).a, most);
    samples = min(samples, max(samples / earlier.w, SAMPLES_AFTER_CLIPPING));
    let share = max(1.0 / (samples + 1.0), max(1.0 - trust, mask));

    // With little history a pixel borrows from its neighbours, but a particle must stay sharp.
    let latest = mix(near.own, near.filtered, saturate(2.0 * share - 1.0) * (1.0 - mask));
    var light = max(FROM_YCOCG * mix(earlier.rgb, latest, share), vec3f());
    // Expanding would make much of the least overshoot.
    light *= min(max(near.peak, remembered.a) / max(peak_of(light), 1.0e-12), 1.0);
    light = rounded_to_half(expanded(light));

    // What is masked now must not be carried into the next frame either.
    textureStore(history, pixel, vec4f(light, (1.0 - mask) / share));
    textureStore(notes, pixel, pack_notes(now));
    let over = light_at(overlay, pixel);
    textureStore(picture, pixel, vec4f(over.rgb + light * saturate(1.0 - over.a), 1.0));
}
