// Whether a prop or a triangle can cover a sample.
#include "gpu/sort.wgsl"
#include "stage/geometry/props.wgsl"
#include "stage/geometry/pyramid_cells.wgsl"
#include "stage/geometry/tallies.wgsl"

// For each prop of each draw: the batches before it in its chunk, SHOWS_BACKS, and its detail.
@group(0) @binding(5) var<storage, read_write> sightings: array<u32>;
@group(0) @binding(6) var<storage, read> pyramid: array<f32>;
@group(0) @binding(7) var<storage, read> sorted: SortList;

const SIGHTING_SHIFT = 4u;
const SHOWS_BACKS = 8u;

// A rasteriser rounds vertices to a sixteenth of a pixel at worst, and so moves depths a little.
const SAMPLE_MARGIN = 0.0625;
const DEPTH_MARGIN = 1.001;
const FRUSTUM_MARGIN = 1.02;

fn prop_at(index: u32, draw: skl_prop_draw) -> u32 {
    if draw.is_sorted != 0u {
        return sorted.items[index].y;
    }
    return draw.first_prop + index;
}

// The first word of its triangles, and the one after the last.
fn triangles_of(mesh: u32, detail: u32) -> vec2u {
    let next = detail + 1u;
    return mesh + vec2u(mesh_words[mesh + 2u + detail / 4u][detail % 4u],
                        mesh_words[mesh + 2u + next / 4u][next % 4u]);
}

// Round some points in clip space.
struct Bounds {
    low: vec3f,
    high: vec3f,
    beyond: vec4f,   // The least that a point is outside each side of the frustum.
    too_near: vec2f, // The least and the most that one is before the near plane.
}

fn bounds_of(clip: vec4f) -> Bounds {
    let point = clip.xyz / max(clip.w, 1.0e-20);
    return Bounds(point, point, vec4f(clip.xy, -clip.xy) - FRUSTUM_MARGIN * clip.w,
                  clip.z - clip.w * vec2f(FRUSTUM_MARGIN, 1.0));
}

fn joined(a: Bounds, b: Bounds) -> Bounds {
    return Bounds(min(a.low, b.low), max(a.high, b.high), min(a.beyond, b.beyond),
                  vec2f(min(a.too_near.x, b.too_near.x), max(a.too_near.y, b.too_near.y)));
}

// It takes the finest level at which the pixels lie in about 4 x 4 cells.
fn is_hidden(first: vec2u, last: vec2u, nearest: f32) -> bool {
    let size = last - first;
    let level = min(firstLeadingBit((max(size.x, size.y) / 6u) | 1u), PYRAMID_LEVELS - 1u);
    let low = first >> vec2u(level + FINEST_SHIFT);
    let high = last >> vec2u(level + FINEST_SHIFT);
    var cell = low;
    while cell.y <= high.y {
        if pyramid[pyramid_index(level, cell, params.pyramid_columns)] <= nearest {
            return false;
        }
        cell = select(cell + vec2u(1u, 0u), vec2u(low.x, cell.y + 1u), cell.x == high.x);
    }
    return true;
}

fn may_be_seen(bounds: Bounds, draw: skl_prop_draw) -> bool {
    if params.culls == 0u {
        return true;
    }
    if any(bounds.beyond > vec4f()) || bounds.too_near.x > 0.0 {
        return false;
    }
    // With several samples to a pixel, lavapipe lets slivers cover some that are outside their bounds.
    if bounds.too_near.y >= 0.0 || draw.is_multisampled != 0u {
        return true;
    }
    let half = 0.5 * draw.size;
    let first = max(ceil((vec2f(bounds.low.x, -bounds.high.y) + 1.0) * half - 0.5 - SAMPLE_MARGIN), vec2f());
    let last = min(floor((vec2f(bounds.high.x, -bounds.low.y) + 1.0) * half - 0.5 + SAMPLE_MARGIN),
                   draw.size - 1.0);
    if any(first > last) {
        return false;
    }
    if params.pyramid_columns == 0u {
        return true;
    }
    return !is_hidden(vec2u(first), vec2u(last), bounds.high.z * DEPTH_MARGIN);
}
