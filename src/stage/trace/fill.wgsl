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

const NONE = 0xFFFFFFFFu;

struct Search {
    next: u32,
    found: u32, // By the listing.
    gaps: vec4f,
}

// The next occluder whose bounds are near enough to lessen the gaps.
fn next_near(search: ptr<function, Search>, column: Region) -> u32 {
    const MOST_THICKENING = 2.0; // Voxels, with the sinking, at a corner.
    let gaps = (*search).gaps;
    let useless = INFLUENCE - MOST_THICKENING - max(max(gaps.x, gaps.y), max(gaps.z, max(gaps.w, SKL_GAP_LEAST)));
    let within = Region(column.centre, column.reach - max(useless, 0.0) * column.voxel, column.voxel);
    let is_listed = (*search).found <= MOST_LISTED;
    let end = select(refill.count, (*search).found, is_listed);
    var near = NONE;
    for (; (*search).next < end && near == NONE; (*search).next++) {
        let index = select((*search).next, listed[min((*search).next, MOST_LISTED - 1u)], is_listed);
        near = select(NONE, index, bears_on(occluders[index].bounds, within));
    }
    return near;
}

// Each dearer step has a loop outside the last, so that threads come to it seldom and together.
fn gaps_at(first: vec3f, voxel: f32, found: u32) -> vec4f {
    let column = region_of(first, vec3f(0.0, f32(SKL_LAYER_VOXELS), 0.0), voxel);
    var search = Search(0u, found, vec4f(SKL_GAP_MOST));
    loop {
        var index: u32;
        var outlined: Outlined;
        loop {
            index = next_near(&search, column);
            if index == NONE {
                break;
            }
            let near = &occluders[index];
            outlined = outline((*near).bounds.centre, (*near).rotation, (*near).half_size, (*near).opacity,
                               (first + 0.5) * voxel, voxel);
            if (*near).form == SKL_FORM_BOX {
                search.gaps = min(search.gaps, outlined.gaps);
            } else if any(outlined.gaps < search.gaps) {
                break;
            }
        }
        if index == NONE {
            break;
        }
        search.gaps = min(search.gaps, refined_gaps(occluders[index], outlined, voxel));
    }
    return search.gaps;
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
