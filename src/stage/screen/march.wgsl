// Follows a ray across the screen, through a pyramid of the depths that things fill, so that it
// skips what it passes in front of and behind alike, and misses nothing however thin. After Uludag
// (2014). The including pass binds `spans`.
#include "stage/screen/sketch.wgsl"

const LONGEST_RAY = 1000.0; // As a multiple of the distance from the eye to its start.
const EDGE_FADE = 0.1;      // Of the picture.

struct Find {
    uv: vec2f,
    depth: f32, // 0 for the sky.
    trust: f32, // 0 if nothing was found.
    was_hidden: bool, // It passed behind something.
}

// Texels of the sketch, and depth: all three are linear along a ray's image.
fn on_sketch(clip: vec4f) -> vec3f {
    let uv = vec2f(0.5, -0.5) * clip.xy / clip.w + 0.5;
    return vec3f(uv * view.size / f32(plan.shrink), view.near / clip.w);
}

// Whether a texel stands clear of the plane that the ray left.
fn is_off_plane(texel: vec2u, depth: f32, offset: vec3f, normal: vec3f) -> bool {
    let plane = normal * (view.near / min(dot(normal, offset), -1.0e-9));
    let slopes = vec2f(dot(plane, view.ray_step_x), dot(plane, view.ray_step_y));
    let nearest = dot(plane, texel_ray(texel)) + dot(max(slopes, vec2f()), vec2f(f32(plan.shrink - 1u)));
    return depth * 0.998 > nearest;
}

// It fades toward an edge only as far as the ray was heading for that edge.
fn edge_trust(start: vec2f, uv: vec2f) -> f32 {
    let room = select(uv, 1.0 - uv, uv > start);
    let shares = saturate(room / clamp(0.5 * abs(uv - start), vec2f(1.0e-4), vec2f(EDGE_FADE)));
    return shares.x * shares.y;
}

fn march(offset: vec3f, normal: vec3f, direction: vec3f, most_steps: u32) -> Find {
    let near = view.to_clip * vec4f(offset, 0.0);
    let motion = view.to_clip * vec4f(direction, 0.0);
    let metres = near.w * min(LONGEST_RAY, 0.95 / max(-motion.w, 1.0e-6));
    let start = on_sketch(near);
    let whole = on_sketch(near + motion * metres) - start;
    let texels = max(max(abs(whole.x), abs(whole.y)), 1.0e-3);
    var pace = whole / texels;
    pace = vec3f(select(pace.xy, vec2f(1.0e-6), abs(pace.xy) < vec2f(1.0e-6)), pace.z);
    let is_rising = pace.xy > vec2f();
    let extent = view.size / f32(plan.shrink);
    let to_edges = (select(vec2f(), extent, is_rising) - start.xy) / pace.xy;
    let end = min(texels, min(to_edges.x, to_edges.y));

    var found = Find();
    var along = 0.5;
    var mip = 0u;
    for (var steps = 0u; steps < most_steps && along < end; steps++) {
        let cell = vec2u(start.xy + pace.xy * along) >> vec2u(mip);
        let to_walls = (vec2f((cell + vec2u(is_rising)) << vec2u(mip)) - start.xy) / pace.xy;
        let leaving = min(min(to_walls.x, to_walls.y), end);
        let passed = start.z + pace.z * vec2f(along, leaving);
        let span = textureLoad(spans, cell, mip).xy;
        let is_behind = max(passed.x, passed.y) < span.y && span.x > 0.0;
        let meets = min(passed.x, passed.y) < span.x && !is_behind;
        found.was_hidden |= is_behind;
        if meets && mip > 0u {
            mip -= 2u;
            continue;
        }
        if meets && is_off_plane(cell, span.x, offset, normal) {
            found.uv = (vec2f(cell) + 0.5) / extent;
            found.depth = span.x;
            break;
        }
        along = max(leaving, along) + 0.02;
        let parent = vec2u(start.xy + pace.xy * along) >> vec2u(mip + 2u);
        mip += select(0u, 2u, mip < SKL_SCREEN_TOP_MIP && any(parent != cell >> vec2u(2u)));
    }

    var is_found = found.depth > 0.0;
    if !is_found && along >= texels && motion.w > 0.0 {
        let vanishing = clamp(start.xy + whole.xy, vec2f(), extent - 0.01);
        found.uv = vanishing / extent;
        is_found = textureLoad(spans, vec2u(vanishing), 0).x <= 0.0 && end >= texels;
    }
    found.trust = select(0.0, edge_trust(start.xy / extent, found.uv), is_found);
    return found;
}
