// Lists the bricks that are to be filled: those that have scrolled in or whose marks have changed,
// unless they were blank and still are.
#include "stage/trace/bricks.wgsl"

struct Due {
    count: atomic<u32>,
    bricks: array<u32>,
}

@group(0) @binding(1) var<storage> occluders: array<skl_occluder>;
@group(0) @binding(2) var<storage> clusters: array<skl_bounds>;
@group(0) @binding(3) var<storage, read_write> states: array<skl_brick_state>;
@group(0) @binding(4) var<storage, read_write> due: Due;

fn was_there(brick: Brick) -> bool {
    let before = refill.levels_before[brick.slot];
    let within = brick.number - before.corner;
    return before.voxel == brick.voxel && all(within >= vec3f()) && all(within < vec3f(refill.bricks.xyz));
}

// Down the tree of clusters, without a stack.
fn has_still(region: Region) -> bool {
    var index = 0u;
    while index < refill.still_count {
        let group = index / SKL_CLUSTER_MEMBERS / SKL_CLUSTER_MEMBERS;
        if !bears_on(clusters[refill.first_group + group], region) {
            index = (group + 1u) * SKL_CLUSTER_MEMBERS * SKL_CLUSTER_MEMBERS;
        } else if !bears_on(clusters[index / SKL_CLUSTER_MEMBERS], region) {
            index += SKL_CLUSTER_MEMBERS;
        } else if bears_on(occluders[index].bounds, region) {
            return true;
        } else {
            index++;
        }
    }
    return false;
}

@compute @workgroup_size(SKL_REFILL_GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let brick = brick_of(id.x);
    if brick.slot >= refill.bricks.w {
        return;
    }
    let state = &states[id.x];
    let mark = atomicExchange(&(*state).mark, 0u);
    let is_new = !was_there(brick);
    if !is_new && mark == (*state).mark_before {
        return;
    }
    let was_blank = ((*state).mark_before | (*state).has_stills) == 0u;
    if is_new {
        (*state).has_stills = u32(has_still(region_round(brick)));
    }
    (*state).mark_before = mark;
    let stills = select(DUE_KEPT, DUE_STILLS, is_new || refill.keeps_stills == 0u);
    let work = ((*state).has_stills * stills) | select(0u, DUE_MOVERS, mark != 0u);
    if work != 0u || !was_blank {
        due.bricks[atomicAdd(&due.count, 1u)] = id.x | work;
    }
}
