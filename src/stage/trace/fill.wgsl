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
@group(0) @binding(7) var<storage, read_write> still_texels: array<u32>;
@group(0) @binding(8) var texels: texture_storage_3d<rgba8unorm, write>;

const THREADS = SKL_BRICK_WIDTH * SKL_BRICK_WIDTH * SKL_BRICK_LAYERS;
const MOST_LISTED = 1536u; // A brick with more tries every occluder.
const NONE = 0xFFFFFFFFu;

// An occluder, and a byte for each axis with a bit for each place along it that it may bear on.
var<workgroup> listed: array<vec2u, MOST_LISTED>;
var<workgroup> listed_count: atomic<u32>;

fn list_if_near(index: u32, region: Region) {
    const PLACES = vec3f(f32(SKL_BRICK_WIDTH), f32(SKL_BRICK_LAYERS), f32(SKL_BRICK_WIDTH));
    const STEPS = BRICK_VOXELS / PLACES;
    const ROUNDING = 0.1;
    let bounds = occluders[index].bounds;
    if bears_on(bounds, region) {
        let middle = (bounds.centre - region.centre) / region.voxel / STEPS + 0.5 * (PLACES - 1.0);
        let reach = (bounds.reach / region.voxel + INFLUENCE + 0.5 * vec3f(0.0, STEPS.y, 0.0)) / STEPS + ROUNDING;
        let first = vec3u(clamp(ceil(middle - reach), vec3f(), PLACES));
        let end = vec3u(clamp(floor(middle + reach) + 1.0, vec3f(), PLACES));
        let bytes = (((vec3u(1u) << end) - 1u) >> first) << first;
        listed[min(atomicAdd(&listed_count, 1u), MOST_LISTED - 1u)] = vec2u(index, dot(bytes, vec3u(1u, 0x100u, 0x10000u)));
    }
}

// Movers are taken as clusters of one.
fn list_occluders(span: vec2u, region: Region, thread: u32) {
    let is_still = span.x < refill.still_count;
    let members = select(1u, SKL_CLUSTER_MEMBERS, is_still);
    for (var first = span.x + thread * members; first < span.y; first += THREADS * members) {
        var end = min(first + members, span.y);
        if is_still {
            end = select(0u, end, bears_on(clusters[first / SKL_CLUSTER_MEMBERS], region));
        }
        for (var index = first; index < end; index++) {
            list_if_near(index, region);
        }
    }
}

struct Search {
    next: u32,
    end: u32,
    is_listed: bool,
    places: u32, // The thread's own bits.
}

fn next_near(search: ptr<function, Search>) -> u32 {
    var near = NONE;
    for (; (*search).next < (*search).end && near == NONE; (*search).next++) {
        let entry = select(vec2u((*search).next, NONE), listed[min((*search).next, MOST_LISTED - 1u)], (*search).is_listed);
        near = select(NONE, entry.x, (entry.y & (*search).places) == (*search).places);
    }
    return near;
}

// Each dearer step has a loop outside the last, so that threads come to it seldom and together.
fn lessened(before: vec4f, first: vec3f, voxel: f32, start: Search) -> vec4f {
    let column = region_of(first, vec3f(0.0, f32(SKL_LAYER_VOXELS), 0.0), voxel);
    var search = start;
    var gaps = before;
    loop {
        var index: u32;
        var outlined: Outlined;
        loop {
            index = next_near(&search);
            if index == NONE {
                break;
            }
            let near = &occluders[index];
            let bounds = (*near).bounds;
            outlined = outline(bounds.centre, (*near).rotation, (*near).half_size, (*near).opacity,
                               (first + 0.5) * voxel, voxel);
            if bears_on(bounds, column) && any(outlined.gaps < gaps) {
                if (*near).form != SKL_FORM_BOX {
                    break;
                }
                gaps = min(gaps, outlined.gaps);
            }
        }
        if index == NONE {
            break;
        }
        gaps = min(gaps, refined_gaps(occluders[index], outlined, voxel));
    }
    return gaps;
}

// The still occluders are worked out once, and kept, so a mover costs only its own distances.
fn texel_of(entry: u32, own: vec3u, thread: u32) -> u32 {
    const RANGE = SKL_GAP_MOST - SKL_GAP_LEAST;
    let brick = brick_of(entry & DUE_INDEX);
    let kept = (entry & DUE_INDEX) * THREADS + thread;
    let first = brick.number * BRICK_VOXELS + vec3f(vec3u(own.x, own.z * SKL_LAYER_VOXELS, own.y));
    let places = (1u << own.x) | (0x100u << own.z) | (0x10000u << own.y);
    var texel = 0u;
    if (entry & DUE_KEPT) != 0u {
        texel = still_texels[kept];
    }
    for (var work = entry & (DUE_STILLS | DUE_MOVERS); work != 0u; work &= work - 1u) {
        let is_still = (work & DUE_STILLS) != 0u;
        let span = select(vec2u(refill.still_count, refill.count), vec2u(0u, refill.still_count), is_still);
        if thread == 0u {
            atomicStore(&listed_count, 0u);
        }
        workgroupBarrier();
        list_occluders(span, region_round(brick), thread);
        workgroupBarrier();
        let found = atomicLoad(&listed_count);
        let is_listed = found <= MOST_LISTED;
        let search = Search(select(span.x, 0u, is_listed), select(span.y, found, is_listed), is_listed, places);
        let gaps = lessened(SKL_GAP_MOST - RANGE * unpack4x8unorm(texel), first, brick.voxel, search);
        texel = pack4x8unorm((SKL_GAP_MOST - gaps) / RANGE);
        if is_still && refill.keeps_stills != 0u {
            still_texels[kept] = texel;
        }
        workgroupBarrier();
    }
    return texel;
}

@compute @workgroup_size(SKL_BRICK_WIDTH, SKL_BRICK_WIDTH, SKL_BRICK_LAYERS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u,
        @builtin(local_invocation_id) own: vec3u, @builtin(local_invocation_index) thread: u32) {
    for (var turn = group.x; turn < due.count; turn += groups.x) {
        let entry = due.bricks[turn];
        let brick = brick_of(entry & DUE_INDEX);
        let layer = (brick.slot * refill.bricks.y + brick.place.y) * SKL_BRICK_LAYERS;
        let texel = unpack4x8unorm(texel_of(entry, own, thread));
        textureStore(texels, vec3u(brick.place.xz * SKL_BRICK_WIDTH, layer) + own, texel);
    }
}
