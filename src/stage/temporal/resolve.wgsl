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

override IS_BICUBIC: bool;

const FARTHEST = 60000.0;        // Metres or pixels: it fits a half float.
const SHARPNESS = 0.58;          // Keys' -a. Catmull and Rom's 0.5 blurs when used again and again.
const SHARPENING = 0.6;
const RESTING_DEVIATIONS = 3.0;  // No one of nine samples is farther out.
const MOVING_DEVIATIONS = 1.25;
const MOVING_PIXELS = 0.35;       // In a frame.
const LEAST_RELIEF = 2.0e-4;     // Of the depth.
const LONE_SHARE = 0.5;          // Of the contrast. Only a minority of the nine is so far from their mean.
const OTHER_SURFACE = 1.08;      // A ratio of distances.
const SAMPLES_AFTER_CLIPPING = 2.0;

const TO_YCOCG = mat3x3f(0.25, 0.5, -0.25, 0.5, 0.0, 0.5, 0.25, -0.5, -0.25);
const FROM_YCOCG = mat3x3f(1.0, 1.0, 1.0, 1.0, 0.0, -1.0, -1.0, 1.0, -1.0);

var<workgroup> tile: array<vec4f, TILE_CELLS>; // Compressed YCoCg, and depth.

// The nine samples round a pixel.
struct Surroundings {
    low: vec3f,
    high: vec3f,
    mean: vec4f,
    squares: vec3f, // Their mean.
    peak: f32,      // Of red, green and blue.
    depth: f32,     // Of the nearest, whose motion an edge must follow...
    nearest: vec2i, // ...and the way to it.
    far_depth: f32,
}

fn load_cell(group: vec2u, cell: u32) {
    let pixel = pixel_of_cell(group, cell);
    tile[cell] = vec4f(TO_YCOCG * compressed(light_at(colors, pixel).rgb), texel(depths, pixel).x);
}

fn with_sample(near: Surroundings, pixel: vec2i, offset: vec2i) -> Surroundings {
    let sample = tile[cell_beside(pixel, offset)];
    let peak = sample.x + max(sample.z, abs(sample.y) - sample.z);
    return Surroundings(min(near.low, sample.xyz), max(near.high, sample.xyz),
                        near.mean + sample * (1.0 / 9.0),
                        near.squares + sample.xyz * sample.xyz * (1.0 / 9.0), max(near.peak, peak),
                        max(near.depth, sample.w), select(near.nearest, offset, sample.w > near.depth),
                        min(near.far_depth, sample.w));
}

fn with_row(near: Surroundings, pixel: vec2i, y: i32) -> Surroundings {
    let middle = with_sample(near, pixel, vec2i(0, y));
    return with_sample(with_sample(middle, pixel, vec2i(-1, y)), pixel, vec2i(1, y));
}

fn survey(pixel: vec2i) -> Surroundings {
    let none = Surroundings(vec3f(BRIGHTEST_TEXEL), vec3f(-BRIGHTEST_TEXEL), vec4f(), vec3f(), 0.0,
                            0.0, vec2i(), 1.0);
    return with_row(with_row(with_row(none, pixel, 0), pixel, -1), pixel, 1);
}

// At the pixel's centre, from the four samples round that.
fn interpolated(pixel: vec2i) -> vec3f {
    let side = vec2i(-sign(blend.jitter));
    let share = abs(blend.jitter);
    return mix(mix(tile[cell_beside(pixel, vec2i())], tile[cell_beside(pixel, vec2i(side.x, 0))], share.x),
               mix(tile[cell_beside(pixel, vec2i(0, side.y))], tile[cell_beside(pixel, side)], share.x),
               share.y).xyz;
}

// Keys' cubic, for the texels from one before a place to two after it.
fn cubic_weights(beyond: f32) -> vec4f {
    let x = vec2f(beyond, 1.0 - beyond);
    let inner = ((2.0 - SHARPNESS) * x + SHARPNESS - 3.0) * x * x + 1.0;
    let outer = -SHARPNESS * x * x.yx * x.yx;
    return vec4f(outer.x, inner, outer.y);
}

// A blur, for the same texels.
fn spline_weights(beyond: f32) -> vec4f {
    let x = vec2f(1.0 - beyond, beyond);
    return 0.25 * vec4f(x.x, 1.0 + x, x.y);
}

fn inner_share(u: vec4f, v: vec4f) -> f32 {
    return 1.0 - (u.x + u.w) * (v.x + v.w);
}

fn past(x: i32, y: i32) -> vec3f {
    return compressed(textureLoad(history_before, vec2i(x, y), 0).rgb);
}

// Compressed.
struct Past {
    color: vec3f,
    peak: f32,     // The brightest channel of the four nearest texels.
    detail: vec3f, // What a blur would take from it.
}

fn history_at(place: vec2f, size: vec2i) -> Past {
    let first = vec2i(floor(place));
    let beyond = fract(place);
    let xs = clamp(first.x + vec4i(-1, 0, 1, 2), vec4i(), vec4i(size.x - 1));
    let ys = clamp(first.y + vec4i(-1, 0, 1, 2), vec4i(), vec4i(size.y - 1));
    let a = past(xs.y, ys.y);
    if all(beyond == vec2f()) {
        return Past(a, peak_of(a), vec3f());
    }
    let b = past(xs.z, ys.y);
    let c = past(xs.y, ys.z);
    let d = past(xs.z, ys.z);
    let peak = peak_of(max(max(a, b), max(c, d)));
    if !IS_BICUBIC {
        return Past(mix(mix(a, b, beyond.x), mix(c, d, beyond.x), beyond.y), peak, vec3f());
    }
    // The corners weigh almost nothing, and are left out.
    let u = cubic_weights(beyond.x);
    let v = cubic_weights(beyond.y);
    let above = mat2x3f(past(xs.y, ys.x), past(xs.z, ys.x));
    let upper = mat4x3f(past(xs.x, ys.y), a, b, past(xs.w, ys.y));
    let lower = mat4x3f(past(xs.x, ys.z), c, d, past(xs.w, ys.z));
    let below = mat2x3f(past(xs.y, ys.w), past(xs.z, ys.w));
    let sharp = mat4x3f(above * u.yz, upper * u, lower * u, below * u.yz) * v / inner_share(u, v);
    let p = spline_weights(beyond.x);
    let q = spline_weights(beyond.y);
    let soft = mat4x3f(above * p.yz, upper * p, lower * p, below * p.yz) * q / inner_share(p, q);
    return Past(sharp, peak, sharp - soft);
}

fn metres_at(depth: f32) -> f32 {
    return min(blend.near / max(depth, 1.0e-12), FARTHEST);
}

fn metres_before(pixel: vec2i) -> f32 {
    let inside = clamp(pixel, vec2i(), vec2i(textureDimensions(notes_before)) - 1);
    return unpack_notes(textureLoad(notes_before, inside, 0).xy).metres;
}

// Something has come or gone with no motion to tell of it: all nine samples are nearer than any was,
// or all are behind something that was too wide for the jitter to miss.
fn is_replaced(before: Notes, source: vec2i, near: Surroundings, recession: f32) -> bool {
    let limit = metres_at(near.depth) * recession / OTHER_SURFACE;
    if before.metres < limit && before.flicker <= SURE_FLICKER {
        return max(max(metres_before(source + vec2i(-2, -2)), metres_before(source + vec2i(2, -2))),
                   max(metres_before(source + vec2i(-2, 2)), metres_before(source + vec2i(2, 2)))) < limit;
    }
    return metres_at(near.far_depth) * recession * OTHER_SURFACE < before.metres;
}

fn sighting(own: vec4f, near: Surroundings, earlier: vec3f) -> Sighting {
    let contrast = peak_of(near.high - near.low);
    let has_relief = abs(near.mean.w - own.w) > LEAST_RELIEF * near.depth; // A plane has none.
    let is_lone = peak_of(abs(own.xyz - near.mean.xyz)) > LONE_SHARE * contrast;
    return Sighting(contrast, has_relief && is_lone,
                    peak_of(abs(earlier - clamp(earlier, near.low, near.high))));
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
    let reach = deviations * sqrt(max(near.squares - near.mean.xyz * near.mean.xyz, vec3f()));
    let low = max(near.low, near.mean.xyz - reach);
    let high = min(near.high, near.mean.xyz + reach);
    let centre = 0.5 * (low + high);
    // Grey surroundings have no range of hue at all, and rounding must not count as leaving it.
    let slack = 1.0e-4 + 0.002 * centre.x + vec3f(0.0, 0.03, 0.03) * (high.x - low.x);
    let excess = max(peak_of(abs(color - centre) / (0.5 * abs(high - low) + slack + room)), 1.0);
    return vec4f(centre + (color - centre) / excess, excess);
}

// Expanding would make much of the least overshoot, so it is held to a peak.
fn light_of(color: vec3f, peak: f32) -> vec3f {
    let light = max(FROM_YCOCG * color, vec3f());
    return expanded(light * min(peak / max(peak_of(light), 1.0e-12), 1.0));
}

// Some devices store half floats by truncating, which would darken a long history.
fn rounded_to_half(value: vec3f) -> vec3f {
    return bitcast<vec3f>((bitcast<vec3u>(value) + 0x1000u) & vec3u(0xFFFFE000u));
}

@compute @workgroup_size(SKL_STAGE_GROUP, SKL_STAGE_GROUP)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) group: vec3u,
        @builtin(local_invocation_index) thread: u32) {
    load_cell(group.xy, thread);
    if thread + GROUP_THREADS < TILE_CELLS {
        load_cell(group.xy, thread + GROUP_THREADS);
    }
    workgroupBarrier();
    let size = textureDimensions(picture);
    if any(id.xy >= size) {
        return;
    }
    let pixel = vec2i(id.xy);
    let own = tile[cell_beside(pixel, vec2i())];
    let near = survey(pixel);
    let metres = metres_at(near.depth);
    let motion = clamp(without_nans(texel(motions, pixel + near.nearest)).xyz, vec3f(-FARTHEST), vec3f(FARTHEST));
    let mask = saturate(light_at(masks, pixel).r);

    let place = vec2f(pixel) + motion.xy;
    let source = clamp(vec2i(round(place)), vec2i(), vec2i(size) - 1);
    let is_known = blend.resting_samples > 0.0 && all(source == vec2i(round(place)));
    let before = unpack_notes(select(vec2u(), textureLoad(notes_before, source, 0).xy, is_known));
    var remembered = Past();
    var trust = 0.0;
    if is_known {
        remembered = history_at(place, vec2i(size));
        trust = select(1.0 - disocclusion(before, motion, metres), 0.0,
                       is_replaced(before, source, near, 1.0 + motion.z));
    }
    let seen = sighting(own, near, TO_YCOCG * remembered.color);
    var now = next_notes(before, motion.xy, metres, seen, trust * (1.0 - mask));
    now.flicker = select(FLICKER_RISE, now.flicker, is_known); // In a new picture, one return will do.
    let flickers = now.flicker > SURE_FLICKER;

    let haste = saturate(length(motion.xy) / MOVING_PIXELS);
    let deviations = mix(RESTING_DEVIATIONS, MOVING_DEVIATIONS, select(haste, 0.0, flickers));
    let earlier = clipped(TO_YCOCG * remembered.color, near, deviations,
                          select(0.0, now.contrast - seen.contrast, flickers));

    var most = mix(blend.resting_samples, blend.moving_samples, sqrt(haste));
    most *= select(1.0, 2.0, flickers);
    var samples = min(textureLoad(history_before, source, 0).a, most);
    samples = min(samples, max(samples / earlier.w, SAMPLES_AFTER_CLIPPING));
    let share = max(1.0 / (samples + 1.0), max(1.0 - trust, mask));

    // With little history a pixel borrows from its neighbours, but a particle must stay sharp.
    let latest = mix(own.xyz, interpolated(pixel), saturate(2.0 * share - 1.0) * (1.0 - mask));
    let blended = mix(earlier.rgb, latest, share);
    let peak = max(near.peak, remembered.peak);

    // What is masked now must not be carried into the next frame either.
    textureStore(history, pixel, vec4f(rounded_to_half(light_of(blended, peak)), (1.0 - mask) / share));
    textureStore(notes, pixel, pack_notes(now));

    // Resampling softens what moves. The picture makes that up, but its history must not.
    let detail = TO_YCOCG * remembered.detail * (SHARPENING * sqrt(haste) * (1.0 - share) / earlier.w);
    let light = light_of(clamp(blended + detail, min(near.low, blended), max(near.high, blended)), peak);
    let over = light_at(overlay, pixel);
    textureStore(picture, pixel, vec4f(over.rgb + light * saturate(1.0 - over.a), 1.0));
}
