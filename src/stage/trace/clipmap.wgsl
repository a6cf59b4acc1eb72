// Reading the clipmap, and marching rays through it. skl_stage_add_clipmap binds it. Positions are
// relative to the camera.
#include "stage/trace/clipmap_shared.h"
#include "stage/trace/directions.wgsl"

@group(0) @binding(13) var<uniform> clipmap: skl_clipmap;
@group(0) @binding(14) var clipmap_gaps: texture_3d<f32>;
@group(0) @binding(15) var clipmap_wrap: sampler;

// The side of the finest voxel at a point that is at least `wanted`. It is above `clipmap.coarsest`
// outside the clipmap. Averaging over `dither`, from 0 to 1, blends each level into the next.
fn voxel_at(point: vec3f, wanted: f32, dither: f32) -> f32 {
    const BLENDED_SHARE = 0.3;
    let along = max(point * clipmap.per_metre_up, -point * clipmap.per_metre_down);
    let holding = max(along.x, max(along.y, along.z)) * (1.0 + BLENDED_SHARE * dither);
    let least = max(holding, clamp(wanted, clipmap.finest, clipmap.coarsest));
    return bitcast<f32>((bitcast<u32>(least) + 0x007FFFFFu) & 0x7F800000u);
}

// In voxels, at the level that has these.
fn gap_in_level(point: vec3f, voxel: f32) -> f32 {
    let turns = (point + clipmap.phase) * (clipmap.per_voxel / voxel);
    let height = fract(turns.y - 0.5 * clipmap.per_voxel.y) * clipmap.layers;
    let layer = min(floor(height), clipmap.layers - 1.0);
    let slot = f32(bitcast<u32>(voxel) >> 23u) + clipmap.slot_offset;
    let depth = (slot * clipmap.layers + layer + 0.5) * clipmap.per_layer;
    let column = textureSampleLevel(clipmap_gaps, clipmap_wrap, vec3f(turns.xz, depth), 0.0);
    let within = (height - layer) * f32(SKL_LAYER_VOXELS);
    let weights = saturate(1.0 - abs(within - vec4f(0.0, 1.0, 2.0, 3.0)));
    return mix(SKL_GAP_MOST, SKL_GAP_LEAST, dot(column, weights));
}

const BURIED_GAP = 0.3;

// The step that takes a buried point out of the thickening, along the first so many of the axes.
// Between the voxels either side of a thin wall the slope is wrong, but differences that reach past
// those tell the side exactly. `hint` settles a tie. Where there is no way out, it is zero.
fn way_out(point: vec3f, voxel: f32, axes: mat3x3f, count: u32, hint: vec3f) -> vec3f {
    const STENCIL = 1.2; // Voxels.
    const FURTHEST = 1.5;
    const HINT_WEIGHT = 0.05;
    let sunk = point - vec3f(0.0, SKL_THINNEST_HALF * voxel, 0.0);
    var slope = HINT_WEIGHT * hint;
    for (var tap = 0u; tap < 2u * count; tap++) {
        let way = axes * (vec3f(vec3u(tap / 2u) == vec3u(0u, 1u, 2u)) * (f32(tap & 1u) * 2.0 - 1.0));
        slope += way * gap_in_level(sunk + way * (STENCIL * voxel), voxel);
    }
    let way = normalize_or(slope, vec3f()) * voxel;
    let beyond = gap_in_level(point + way * FURTHEST, voxel);
    return way * select(0.0, clamp(FURTHEST + BURIED_GAP - beyond, 0.0, FURTHEST), beyond > SKL_GAP_SOLID);
}

// Where rays start from a point on a surface that `to_eye` sees. Beside a thin wall, or under a
// thin roof, that is a little way along the surface.
fn ray_start(point: vec3f, normal: vec3f, to_eye: vec3f, dither: f32) -> vec3f {
    const HEIGHT = 1.8; // Voxels, at which its own surface does not hide the slope.
    let voxel = min(voxel_at(point, 0.0, dither), clipmap.coarsest);
    let raised = point + normal * (HEIGHT * voxel);
    if gap_in_level(raised, voxel) >= BURIED_GAP {
        return point;
    }
    let across = axes_across(normal);
    let hint = normalize_or(to_eye - normal * dot(to_eye, normal), vec3f());
    return point + way_out(raised, voxel, mat3x3f(across[0], across[1], normal), 2u, hint);
}

struct Ray {
    start: vec3f,
    normal: vec3f, // Of the surface that it leaves, or zero.
    direction: vec3f,
    length: f32,
    spread: f32,   // It takes voxels of at least this share of the way that it has come.
    softness: f32, // The gap, in voxels, at which shade begins. At least SKL_GAP_CLEAR.
    // The gap at its end, if that is a place such as a lamp. With NO_END, what it meets counts for
    // less the further off it is, and for nothing at its end.
    end_gap: f32,
    dither: f32,
}

const NO_END = 1.0e3;

struct Passage {
    blocked: f32, // From 0 to 1.
    metres: f32,  // To where it stopped.
}

// Sphere tracing, with three rules against false shade. The ray slides along its own surface, above
// the thickening, until it truly rises from there. A gap only counts once the ray has been further
// out than that, so one that leaves the foot of a wall is not shaded by it. And the same holds from
// its other end, for a lamp on a wall. None of them lets it through a wall.
fn march(ray: Ray, steps: u32) -> Passage {
    const OVERSTEP = 0.7; // Voxels. This lands inside the thinnest wall, even at the next level.
    const SLACK = 0.1;    // For rounding.
    const LEAST_CLEARANCE = SKL_GAP_SOLID + 0.02;
    const FUNNEL = 0.08; // The slope of the clearance that is asked for, away from the end.
    let has_end = ray.end_gap < NO_END;
    let rise = max(dot(ray.direction, ray.normal), 0.0);
    let lift = SKL_THINNEST_HALF * (1.0 - ray.normal.y) + ray.softness + SLACK;
    var clearance = LEAST_CLEARANCE;
    var blocked = 0.0;
    var metres = 0.0;
    var stride_share = 0.3 + 0.7 * ray.dither;
    for (var step = 0u; step < steps; step++) {
        let left = ray.length - metres;
        let point = ray.start + ray.direction * metres;
        let voxel = voxel_at(point, ray.spread * select(metres, min(metres, left), has_end), ray.dither);
        if left <= 0.0 || voxel > clipmap.coarsest {
            break;
        }
        let gap = gap_in_level(point + ray.normal * max(lift * voxel - metres * rise, 0.0), voxel);
        clearance = max(clearance, min(gap - SLACK, ray.softness));
        let asked = clamp(ray.end_gap - SLACK + FUNNEL * left / voxel, LEAST_CLEARANCE, clearance);
        let here = saturate((asked - gap) / (asked - SKL_GAP_SOLID));
        let far = select(saturate((metres + gap * voxel) / ray.length), 0.0, has_end);
        blocked = max(blocked, here * (1.0 - far * far));
        if here >= 1.0 {
            break;
        }
        metres += (gap + OVERSTEP) * voxel * stride_share;
        stride_share = 1.0;
    }
    return Passage(blocked, metres);
}
