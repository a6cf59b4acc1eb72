// A workgroup fills a brick, if that has scrolled in or its mark has changed. A texel is a minimum
// over the occluders, in the world's frame, so neither their order nor the camera's path shows.
#include "stage/trace/bricks.wgsl"
#include "stage/trace/gaps.wgsl"

@group(0) @binding(1) var<storage> occluders: array<skl_occluder>;
@group(0) @binding(2) var<storage> marks: array<u32>;
@group(0) @binding(3) var<storage> clusters: array<skl_bounds>;
@group(0) @binding(6) var texels: texture_storage_3d<rgba8unorm, write>;

const THREADS = SKL_BRICK_WIDTH * SKL_BRICK_WIDTH * SKL_BRICK_LAYERS;
const MOST_LISTED = 1024u; // A brick with more tries every occluder.

var<workgroup> listed: array<u32, MOST_LISTED>;
var<workgroup> listed_count: atomic<u32>;

// A box of voxels, grown by an occluder's influence. In metres.
struct Region {
    centre: vec3f,
    reach: vec3f,
    voxel: f32,
}

fn region_of(first: vec3f, span: vec3f, voxel: f32) -> Region {
    return Region((first + 0.5 + 0.5 * span) * voxel, (0.5 * span + INFLUENCE) * voxel, voxel);
}

fn bears_on(bounds: skl_bounds, region: Region) -> bool {
    return region.voxel < bounds.coarsest && all(abs(bounds.centre - region.centre) <= bounds.reach + region.reach);
}

fn list_if_near(index: u32, region: Region) {
    if bears_on(occluders[index].bounds, region) {
        listed[min(atomicAdd(&listed_count, 1u), MOST_LISTED - 1u)] = index;
    }
}

fn list_occluders(region: Region, thread: u32) {
    for (var cluster = thread; cluster * SKL_CLUSTER_OCCLUDERS < refill.still_count; cluster += THREADS) {
        let first = cluster * SKL_CLUSTER_OCCLUDERS;
        let end = select(0u, min(first + SKL_CLUSTER_OCCLUDERS, refill.still_count), bears_on(clusters[cluster], region));
        for (var index = first; index < end; index++) {
            list_if_near(index, region);
        }
    }
    for (var index = refill.still_count + thread; index < refill.count; index += THREADS) {
        list_if_near(index, region);
    }
}

fn is_kept(slot: u32, place: vec3u, brick: vec3f) -> bool {
    let before = refill.levels_before[slot];
    let within = brick - before.corner;
    let mark = mark_index(slot, place);
    return before.voxel == refill.levels[slot].voxel && all(within >= vec3f()) && all(within < vec3f(refill.bricks.xyz)) &&
           marks[refill.first_mark + mark] == marks[refill.first_mark_before + mark];
}

@compute @workgroup_size(SKL_BRICK_WIDTH, SKL_BRICK_WIDTH, SKL_BRICK_LAYERS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) own: vec3u,
        @builtin(local_invocation_index) thread: u32) {
    let bricks = refill.bricks.xyz;
    let slot = group.y / bricks.y;
    let place = vec3u(group.x % bricks.x, group.y % bricks.y, group.x / bricks.x);
    let level = refill.levels[slot];
    let brick = level.corner + vec3f((place + bricks - level.turn.xyz) % bricks);
    if is_kept(slot, place, brick) {
        return;
    }
    if thread == 0u {
        atomicStore(&listed_count, 0u);
    }
    workgroupBarrier();
    list_occluders(region_of(brick * BRICK_VOXELS, BRICK_VOXELS - vec3f(1.0, 0.0, 1.0), level.voxel), thread);
    workgroupBarrier();

    let first = brick * BRICK_VOXELS + vec3f(vec3u(own.x, own.z * SKL_LAYER_VOXELS, own.y));
    let column = region_of(first, vec3f(0.0, f32(SKL_LAYER_VOXELS), 0.0), level.voxel);
    let found = atomicLoad(&listed_count);
    let is_listed = found <= MOST_LISTED;
    var gaps = vec4f(SKL_GAP_MOST);
    var next = 0u;
    let end = select(refill.count, found, is_listed);
    while next < end {
        // Seeking has a loop of its own, so that threads come to the dear part together.
        var index = 0u;
        var is_near = false;
        for (; next < end && !is_near; next++) {
            index = select(next, listed[min(next, MOST_LISTED - 1u)], is_listed);
            is_near = bears_on(occluders[index].bounds, column);
        }
        if is_near {
            gaps = min(gaps, gaps_to(occluders[index], (first + 0.5) * level.voxel, level.voxel));
        }
    }
    let texel = vec3u(place.xz * SKL_BRICK_WIDTH, group.y * SKL_BRICK_LAYERS) + own;
    textureStore(texels, texel, (gaps - SKL_GAP_LEAST) / (SKL_GAP_MOST - SKL_GAP_LEAST));
}
