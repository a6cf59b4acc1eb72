// Parts the particles' layer in two. Its ridges, such as rain and sparks, go over the finished
// picture, so they leave no ghost and what is behind them stays smooth. The rest joins the colour,
// since its edges against solids need smoothing. The mask says how much that rest has changed.
#include "stage/stage_shared.h"
#include "stage/temporal/temporal_shared.h"
#include "stage/temporal/texels.wgsl"

@group(0) @binding(0) var<uniform> sieve: skl_stage_sieve;
@group(0) @binding(1) var lit: texture_2d<f32>; // Alpha is the cover of glass and mesh particles.
@group(0) @binding(2) var depths: texture_2d<f32>;
@group(0) @binding(3) var motions: texture_2d<f32>;
@group(0) @binding(4) var layer: texture_2d<f32>;
@group(0) @binding(5) var traces_before: texture_2d<f32>;
@group(0) @binding(6) var traces: texture_storage_2d<rgba16float, write>; // The mask, and a trace.
@group(0) @binding(7) var colors: texture_storage_2d<rgba16float, write>;
@group(0) @binding(8) var overlay: texture_storage_2d<rgba16float, write>;
@group(0) @binding(9) var front: texture_2d<f32>; // It may be larger.

override HAS_FRONT: bool;
override HAS_CARD: bool; // The pictures over black and over white must have one mask.

const DEPTH_EDGE = 1.05; // The ratio of depths across one.
const SMOOTH_SHARE = 0.2;
const CARD_LIGHT = 0.25;
const DARKEST_LIGHT = 0.01;
const MASK_GAIN = 4.0; // A change of a quarter leaves nothing of the frames before.
const SOLID = 0.999;

var<workgroup> tile: array<vec4f, TILE_CELLS>; // Traces of the whole layer, and depth.

fn particles_at(pixel: vec2i) -> vec4f {
    let behind = light_at(layer, pixel);
    if !HAS_FRONT {
        return behind;
    }
    let nearer = light_at(front, min(pixel, vec2i(textureDimensions(layer)) - 1));
    return nearer + behind * saturate(1.0 - nearer.a);
}

// A nearer solid may hide the layer, and then says nothing of it.
fn layer_beside(pixel: vec2i, own: vec4f, depth: f32) -> vec4f {
    return select(particles_at(pixel), own, texel(depths, pixel).x > depth * DEPTH_EDGE);
}

fn level_across(pixel: vec2i, reach: vec2i, own: vec4f, depth: f32) -> vec4f {
    return max(layer_beside(pixel + reach, own, depth), layer_beside(pixel - reach, own, depth));
}

// A ridge is lower on both sides; an edge or a slope is not.
fn without_ridges(pixel: vec2i, own: vec4f, depth: f32) -> vec4f {
    let reach = i32(sieve.reach);
    let across = level_across(pixel, vec2i(reach, 0), own, depth);
    let down = level_across(pixel, vec2i(0, reach), own, depth);
    var level = min(across, down);
    // In heavy rain both may have met other streaks. In fog there is no need to look further.
    if any(abs(across - own) + abs(down - own) > SMOOTH_SHARE * own) {
        level = min(level, min(level_across(pixel, vec2i(reach, reach), own, depth),
                               level_across(pixel, vec2i(reach, -reach), own, depth)));
    }
    // What is opaque, such as water, has outlines of its own to be smoothed.
    return mix(min(level, own), own, smoothstep(0.6, 0.95, own.a));
}

// What is kept of a pixel to tell a change by: the layer's light and cover, and that of the glass.
fn trace_of(particles: vec4f, cover: f32) -> vec3f {
    return vec3f(dot(particles.rgb, vec3f(1.0 / 3.0)), particles.a, cover);
}

fn load_cell(group: vec2u, cell: u32) {
    let pixel = pixel_of_cell(group, cell);
    tile[cell] = vec4f(trace_of(particles_at(pixel), light_at(lit, pixel).a), texel(depths, pixel).x);
}

// Of the traces round a pixel: now, and where it was in the frame before.
struct Ranges {
    low: vec3f, // These two have only what the jitter might have given in its place.
    high: vec3f,
    most: vec3f,
    low_before: vec3f,
    high_before: vec3f,
}

fn widened(ranges: Ranges, own: vec4f, pixel: vec2i, place: vec2i, offset: vec2i) -> Ranges {
    let beside = tile[cell_beside(pixel, offset)];
    let is_beyond = beside.w * DEPTH_EDGE < own.w;
    let trace = select(own.xyz, beside.xyz, vec3(is_beyond, is_beyond, own.z < SOLID));
    let before = texel(traces_before, place + offset).gba;
    return Ranges(min(ranges.low, trace), max(ranges.high, trace), max(ranges.most, beside.xyz),
                  min(ranges.low_before, before), max(ranges.high_before, before));
}

// Jitter alone moves a sample among its neighbours, so only a gap between ranges is a change.
fn change_at(pixel: vec2i, own: vec4f) -> vec3f {
    let motion = clamp(without_nans(texel(motions, pixel)).xy, vec2f(-1.0e5), vec2f(1.0e5));
    let place = pixel + vec2i(round(motion));
    let before = texel(traces_before, place).gba;
    var ranges = Ranges(own.xyz, own.xyz, own.xyz, before, before);
    ranges = widened(ranges, own, pixel, place, vec2i(-1, -1));
    ranges = widened(ranges, own, pixel, place, vec2i(1, -1));
    ranges = widened(ranges, own, pixel, place, vec2i(-1, 1));
    ranges = widened(ranges, own, pixel, place, vec2i(1, 1));
    let gone = (before - ranges.most) * vec3f(1.0, 1.0, 0.0);
    let gap = max(ranges.low - ranges.high_before, ranges.low_before - ranges.high);
    return max(gap, max(gone, vec3f()));
}

@compute @workgroup_size(SKL_STAGE_GROUP, SKL_STAGE_GROUP)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) group: vec3u,
        @builtin(local_invocation_index) thread: u32) {
    load_cell(group.xy, thread);
    if thread + GROUP_THREADS < TILE_CELLS {
        load_cell(group.xy, thread + GROUP_THREADS);
    }
    workgroupBarrier();
    if any(id.xy >= textureDimensions(colors)) {
        return;
    }
    let pixel = vec2i(id.xy);
    let depth = tile[cell_beside(pixel, vec2i())].w;
    let behind = light_at(lit, pixel);
    let whole = particles_at(pixel);
    var broad = whole;
    if sieve.reach > 0u && any(whole > vec4f()) {
        broad = without_ridges(pixel, whole, depth);
    }
    // The fine part over the broad one gives the whole again.
    let passes = select(1.0, (1.0 - whole.a) / (1.0 - broad.a), broad.a < min(whole.a, SOLID));
    textureStore(overlay, pixel, vec4f(max(whole.rgb - passes * broad.rgb, vec3f()), 1.0 - passes));
    textureStore(colors, pixel, vec4f(broad.rgb + behind.rgb * saturate(1.0 - broad.a), 0.0));

    let trace = trace_of(broad, behind.a);
    let change = change_at(pixel, vec4f(trace, depth));
    let solids = select(dot(behind.rgb, vec3f(1.0 / 3.0)), CARD_LIGHT, HAS_CARD);
    let light = trace.x + solids * saturate(1.0 - broad.a) + DARKEST_LIGHT;
    let share = (change.x + change.y * solids) / light + change.z;
    let mask = select(0.0, saturate(MASK_GAIN * share), sieve.has_before != 0u);
    textureStore(traces, pixel, vec4f(mask, trace));
}
