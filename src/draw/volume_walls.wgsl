// Cuts a liquid off at a thin collider that is dry on one side. Its field is blurred, and reaches a
// voxel or so past a wall, so that it would show on the outside of a mug and the inside of a boat.
#include "draw/volume_voxel.wgsl"
#include "fields/solids.wgsl"

@group(0) @binding(4) var field: texture_3d<f32>;
@group(0) @binding(5) var<storage> sums: array<vec2u>;
@group(0) @binding(6) var<storage> colliders: array<vec4f>;
@group(0) @binding(7) var<uniform> walls: skl_wall_step;

// In voxels. Drops stand half of one from a wall, and are shared no farther than one from there.
const PROBE = 1.0;
const REACH = 1.5;
const SETBACK = 0.08; // Of the cut, from the wall's middle to its wet side.

const CUT_SLOPE = 0.5;             // Fill for each voxel.
const CONTRAST = vec2f(0.3, 0.55); // Between the two sides: where the cut begins, and is whole.
const TRACE_OF_FILL = 0.03;

// Lengths are in voxels.
struct ThinWall {
    normal: vec3f,
    gap: f32,
    thickness: f32,
}

// The next one within reach of a place; if there is none, its gap is REACH.
fn next_wall(node: ptr<function, u32>, place: vec3f) -> ThinWall {
    let offset = walls.corner_error + place * fluid.voxel;
    let middle = walls.corner + offset;
    let side = REACH * fluid.voxel.y;
    var found = ThinWall(vec3f(), REACH, 0.0);
    while (found.gap >= REACH) {
        let solid = next_solid(node, u32(colliders[0].x), middle - side, middle + side);
        if (solid == 0u) {
            break;
        }
        let thickness = solid_thickness(solid) / fluid.voxel.y;
        if (thickness < SKL_THIN_WALL_VOXELS) {
            let near = solid_near(solid, walls.corner, offset, walls.share);
            found = ThinWall(near.normal, min(near.gap / fluid.voxel.y, REACH), thickness);
        }
    }
    return found;
}

fn sum_at(voxel: vec3i) -> f32 {
    return f32(sums[index_in(within_volume(voxel), fluid.voxels.xyz)].x);
}

fn sum_in_square(first: vec3i, beyond: vec2f) -> f32 {
    return mix(mix(sum_at(first), sum_at(first + vec3i(1, 0, 0)), beyond.x),
               mix(sum_at(first + vec3i(0, 1, 0)), sum_at(first + vec3i(1, 1, 0)), beyond.x), beyond.y);
}

// The fill before any blur, at the nearest place to which no drop is shared through a wall.
fn true_fill(start: vec3f) -> f32 {
    var place = start;
    var node = SKL_FIRST_NODE_ROW;
    for (var wall = next_wall(&node, place); wall.gap < REACH; wall = next_wall(&node, place)) {
        place += wall.normal * max(PROBE - wall.gap, 0.0);
    }
    let first = floor(place - 0.5);
    let beyond = place - 0.5 - first;
    return mix(sum_in_square(vec3i(first), beyond.xy),
               sum_in_square(vec3i(first) + vec3i(0, 0, 1), beyond.xy), beyond.z) / FILL_STEPS;
}

// The fill falls in a straight line through the wall, so the surface lies in it between voxels too.
fn cut(fill: f32, place: vec3f, wall: ThinWall) -> f32 {
    let here = true_fill(place + wall.normal * (PROBE - wall.gap));
    let there = true_fill(place - wall.normal * (PROBE + wall.gap + wall.thickness));
    let contrast = (here - there) / (here + there + TRACE_OF_FILL);
    let wetward = sign(contrast) * (wall.gap + 0.5 * wall.thickness) - SETBACK;
    let most = max(SURFACE_FILL + CUT_SLOPE * wetward, 0.0);
    return mix(fill, min(fill, most), smoothstep(CONTRAST.x, CONTRAST.y, abs(contrast)));
}

fn work_on(voxel: vec3u) -> vec4f {
    var own = textureLoad(field, voxel, 0);
    if (own.x == 0.0) {
        return own;
    }
    let place = vec3f(voxel) + 0.5;
    var node = SKL_FIRST_NODE_ROW;
    for (var wall = next_wall(&node, place); wall.gap < REACH; wall = next_wall(&node, place)) {
        own.x = cut(own.x, place, wall);
    }
    return own;
}
