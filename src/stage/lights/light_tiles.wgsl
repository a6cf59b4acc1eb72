// Marks, for each tile of the screen, the lights that can reach what is seen in it.
#include "stage/lights/lights_shared.h"
#include "stage/view.wgsl"

@group(0) @binding(1) var<uniform> lights: skl_stage_lights;
@group(0) @binding(2) var depths: texture_2d<f32>;
@group(0) @binding(3) var<storage, read_write> tile_lights: array<u32>;

// The farthest and nearest depths that are not sky. With only sky, the nearest is 0.
fn depth_range(first: vec2u) -> vec2f {
    let last = vec2u(view.size) - 1u;
    var range = vec2f(1.0, 0.0);
    for (var index = 0u; index < SKL_STAGE_TILE * SKL_STAGE_TILE; index++) {
        let pixel = min(first + vec2u(index % SKL_STAGE_TILE, index / SKL_STAGE_TILE), last);
        let depth = textureLoad(depths, pixel, 0).x;
        range = vec2f(min(range.x, select(1.0, depth, depth > 0.0)), max(range.y, depth));
    }
    return range;
}

// Between two segments, each a start and a span (Ericson, Real-Time Collision Detection, 5.1.9).
fn gap_between(a: vec3f, a_span: vec3f, b: vec3f, b_span: vec3f) -> f32 {
    let offset = a - b;
    let aa = max(dot(a_span, a_span), 1.0e-9);
    let bb = max(dot(b_span, b_span), 1.0e-9);
    let ab = dot(a_span, b_span);
    let a_offset = dot(a_span, offset);
    let b_offset = dot(b_span, offset);
    let guess = saturate((ab * b_offset - a_offset * bb) / max(aa * bb - ab * ab, 1.0e-18));
    let on_b = saturate((ab * guess + b_offset) / bb);
    let on_a = saturate((ab * on_b - a_offset) / aa);
    return length(offset + a_span * on_a - b_span * on_b);
}

@compute @workgroup_size(SKL_STAGE_GROUP, SKL_STAGE_GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let tiles = (vec2u(view.size) + SKL_STAGE_TILE - 1u) / SKL_STAGE_TILE;
    if is_outside(id.xy, tiles) {
        return;
    }
    // What the tile sees lies in a capsule about its central ray.
    let depth = depth_range(id.xy * SKL_STAGE_TILE);
    let centre = (vec2f(id.xy) + 0.5) * f32(SKL_STAGE_TILE) - 0.5;
    let start = position_at(centre, depth.y);
    let span = position_at(centre, depth.x) - start;
    let radius = distance_at(depth.x) * pixel_angle() * 0.71 * f32(SKL_STAGE_TILE);

    for (var word = 0u; word * 32u < lights.count; word++) {
        var bits = 0u;
        let end = min(lights.count, word * 32u + 32u);
        for (var index = max(word * 32u, lights.shadow_count); index < end; index++) {
            let light = lights.list[index];
            let gap = gap_between(start, span, light.start, light.end - light.start);
            bits |= u32(depth.y > 0.0 && gap < light.range + radius) << (index % 32u);
        }
        tile_lights[(id.y * tiles.x + id.x) * SKL_STAGE_LIGHT_WORDS + word] = bits;
    }
}
