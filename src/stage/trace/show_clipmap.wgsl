// The debug view of the clipmap: what rays from the eye meet, in a colour for each level. Faint
// occluders are as transparent as their shadows.
#include "base/vector.wgsl"
#include "stage/trace/clipmap.wgsl"
#include "stage/view.wgsl"

@group(0) @binding(1) var shown: texture_storage_2d<rgba16float, write>;

const STEPS = 600;
const SHORTEST_STRIDE = 0.25; // Voxels.
const SKY = vec3f(0.01, 0.015, 0.03);

fn color_at(point: vec3f, voxel: f32) -> vec3f {
    let above = point + vec3f(0.0, 0.3 * voxel, 0.0) + normalize(view.eye - point) * (0.5 * voxel);
    var slope = vec3f();
    for (var corner = 0u; corner < 4u; corner++) {
        let way = vec3f((vec3u(9u, 12u, 10u) >> vec3u(corner)) & vec3u(1u)) - 0.5;
        slope += way * gap_in_level(above + way * (0.5 * voxel), voxel);
    }
    let hue = 0.55 + 0.35 * cos(TAU * (0.19 * log2(voxel) + vec3f(0.0, 0.33, 0.67)));
    let lit = 0.5 + 0.5 * dot(normalize_or(slope, vec3f()), normalize(vec3f(0.5, 0.8, 0.3)));
    return hue * (0.05 + 0.8 * lit * lit);
}

@compute @workgroup_size(SKL_STAGE_GROUP, SKL_STAGE_GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if is_outside(id.xy, textureDimensions(shown)) {
        return;
    }
    let direction = normalize(ray_through(vec2f(id.xy)));
    var point = view.eye;
    var haze = 0.0;
    var color = SKY;
    var voxel = clipmap.finest;
    var gap = SKL_GAP_MOST;
    for (var step = 0; step < STEPS && gap > SKL_GAP_SOLID; step++) {
        point += direction * (select(max(gap, SHORTEST_STRIDE), 0.0, step == 0) * voxel);
        voxel = voxel_at(point, 0.0, 0.0);
        if voxel > clipmap.coarsest {
            break;
        }
        let before = gap;
        gap = gap_in_level(point, voxel);
        // Only a gap that stays the same is the inside of something faint.
        let faint = (SKL_GAP_CLEAR - gap) / (SKL_GAP_CLEAR - SKL_GAP_SOLID);
        haze = max(haze, select(0.0, faint, gap >= before));
    }
    if gap <= SKL_GAP_SOLID {
        color = color_at(point, voxel);
    }
    textureStore(shown, id.xy, vec4f(mix(color, vec3f(0.8), 0.5 * haze), 1.0));
}
