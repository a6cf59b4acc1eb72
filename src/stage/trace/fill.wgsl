// Fills the bricks that are due, a workgroup to each in turn. A texel is a minimum over the
// occluders, in the world's frame, so neither their order nor the camera's path shows.
#include "stage/trace/bricks.wgsl"
#include "stage/trace/gaps.wgsl"

struct Due {
    count: u32,
    bricks: array<u32>,
}

@group(0) @binding(1) var<storage> occluders: array<skl_occluder>;
@group(0) @binding(2) var<storage> clusters: array<skl_bounds>;
@group(0) @binding(3) var<storage> due: Due;
@group(0) @binding(7) var texels: texture_storage_3d<rgba8unorm, write>;

const THREADS = SKL_BRICK_WIDTH * SKL_BRICK_WIDTH * SKL_BRICK_LAYERS;
const MOST_LISTED = 3072u; // A brick with more tries every occluder.

var<workgroup> listed: array<u32, MOST_LISTED>;
var<workgroup> listed_count: atomic<u32>;

fn list_if_near(index: u32, region: Region) {
    if bears_on(occluders[index].bounds, region) {
        listed[min(atomicAdd(&listed_count, 1u), MOST_LISTED - 1u)] = index;
    }
}

fn list_occluders(region: Region, thread: u32) {
    for (var cluster = thread; cluster * SKL_CLUSTER_MEMBERS < refill.still_count; cluster += THREADS) {
        let first = cluster * SKL_CLUSTER_MEMBERS;
        let end = select(0u, min(first + SKL_CLUSTER_MEMBERS, refill.still_count), bears_on(clusters[cluster], region));
        for (var index = first; index < end; index++) {
            list_if_near(index, region);
        }
    }
    for (var index = refill.still_count + thread; index < refill.count; index += THREADS) {
        list_if_near(index, region);
    }
}

fn gaps_at(first: vec3f, voxel: f32, found: u32) -> vec4f {
    let column = region_of(first, vec3f(0.0, f32(SKL_LAYER_VOXELS), 0.0), voxel);
    let is_listed = found <= MOST_LISTED;
    let end = select(refill.count, found, is_listed);
    var gaps = vec4f(SKL_GAP_MOST);
    var next = 0u;
    while next < end {
        // Seeking has a loop of its own, so that threads come to the dear part together.
        var index = 0u;
        var is_near = false;
        for (; next < end && !is_near; next++) {
            index = select(next, listed[min(next, MOST_LISTED - 1u)], is_listed);
            is_near = bears_on(occluders[index].bounds, column);
        }
        if is_near {
            gaps = min(gaps, gaps_to(occluders[index], (first + 0.5) * voxel, voxel));
        }
    }
    return gaps;
}

@compute @workgroup_size(SKL_BRICK_WIDTH, SKL_BRICK_WIDTH, SKL_BRICK_LAYERS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u,
        @builtin(local_invocation_id) own: vec3u, @builtin(local_invocation_index) thread: u32) {
    for (var turn = group.x; turn < due.count; turn += groups.x) {
        let brick = brick_of(due.bricks[turn]);
        if thread == 0u {
            atomicStore(&listed_count, 0u);
        }
        workgroupBarrier();
        list_occluders(region_round(brick), thread);
        workgroupBarrier();
        let first = brick.number * BRICK_VOXELS + vec3f(vec3u(own.x, own.z * SKL_LAYER_VOXELS, own.y));
        let gaps = gaps_at(first, brick.voxel, atomicLoad(&listed_count));
        let layer = (brick.slot * refill.bricks.y + brick.place.y) * SKL_BRICK_LAYERS;
        textureStore(texels, vec3u(brick.place.xz * SKL_BRICK_WIDTH, layer) + own,
                     (SKL_GAP_MOST - gaps) / (SKL_GAP_MOST - SKL_GAP_LEAST));
        workgroupBarrier();
    }
}
