// The grounds and their heights. skl_stage_add_land binds them.
#include "stage/land/land_shared.h"

@group(0) @binding(28) var<uniform> tick: skl_stage_land; // As fields/wind.wgsl names it.
@group(0) @binding(29) var<storage> grounds: array<skl_stage_ground>;
@group(0) @binding(30) var<storage> words: array<u32>;

// A vector of the world, along a ground's axes; and back.
fn onto_ground(turn: vec2f, vector: vec3f) -> vec3f {
    return vec3f(turn.x * vector.x - turn.y * vector.z, vector.y, turn.y * vector.x + turn.x * vector.z);
}

fn off_ground(turn: vec2f, vector: vec3f) -> vec3f {
    return onto_ground(vec2f(turn.x, -turn.y), vector);
}

fn cells_per_metre(ground: skl_stage_ground) -> vec2f {
    return 0.5 * vec2f(vec2u(ground.columns, ground.rows) - 1u) / ground.half_size;
}

fn cells_at(ground: skl_stage_ground, place: vec2f) -> vec2f {
    return saturate(0.5 + 0.5 * place / ground.half_size) * vec2f(vec2u(ground.columns, ground.rows) - 1u);
}

struct Spot {
    height: f32,
    normal: vec3f,
    bareness: f32,
}

// On the quadratic B-spline through the samples, which is also a collider's surface.
fn spot_at(ground: skl_stage_ground, place: vec2f) -> Spot {
    let cells = cells_at(ground, place);
    let nearest = floor(cells + 0.5);
    let past = cells - nearest;
    let ends = 0.5 + vec4f(-past, past);
    let outer = 0.5 * ends * ends;
    let across = vec3f(outer.x, 0.75 - past.x * past.x, outer.z);
    let along = vec3f(outer.y, 0.75 - past.y * past.y, outer.w);
    let stride = ground.columns + 2u;
    let first = ground.first_word + u32(nearest.y) * stride + u32(nearest.x);
    let rows = array(three_words(first), three_words(first + stride), three_words(first + 2u * stride));
    let high = vec3u(~SKL_LAND_BARENESS);
    let heights = mat3x3f(bitcast<vec3f>(rows[0] & high), bitcast<vec3f>(rows[1] & high), bitcast<vec3f>(rows[2] & high));
    let bare = mat3x3f(vec3f(rows[0] & ~high), vec3f(rows[1] & ~high), vec3f(rows[2] & ~high));
    let slopes = vec2f(dot(heights * along, vec3f(-ends.x, -2.0 * past.x, ends.z)),
                       dot(across * heights, vec3f(-ends.y, -2.0 * past.y, ends.w))) * cells_per_metre(ground);
    return Spot(dot(heights * along, across), normalize(vec3f(-slopes.x, 1.0, -slopes.y)),
                dot(bare * along, across) / f32(SKL_LAND_BARENESS));
}

fn three_words(first: u32) -> vec3u {
    return vec3u(words[first], words[first + 1u], words[first + 2u]);
}

// Bilinear, and so cheaper.
fn rough_height(ground: skl_stage_ground, place: vec2f) -> f32 {
    let cells = cells_at(ground, place);
    let stride = ground.columns + 2u;
    let first = ground.first_word + (u32(cells.y) + 1u) * stride + u32(cells.x) + 1u;
    let corners = vec4u(words[first], words[first + 1u], words[first + stride], words[first + stride + 1u]);
    let heights = bitcast<vec4f>(corners & vec4u(~SKL_LAND_BARENESS));
    let line = mix(heights.xy, heights.zw, fract(cells.y));
    return mix(line.x, line.y, fract(cells.x));
}
