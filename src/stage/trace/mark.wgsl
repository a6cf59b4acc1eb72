// Adds a hash of each mover to every brick that it bears on. A brick whose sum is not what it was
// has seen something come, go or move, and nothing has to be remembered of the movers themselves.
#include "base/random.wgsl"
#include "stage/trace/bricks.wgsl"

@group(0) @binding(1) var<storage> occluders: array<skl_occluder>;
@group(0) @binding(2) var<storage, read_write> states: array<skl_brick_state>;

fn hash_row(seed: u32, row: vec4f) -> u32 {
    let words = bitcast<vec4u>(row);
    return hash(hash(hash(hash(seed + words.x) + words.y) + words.z) + words.w);
}

fn hash_occluder(mover: skl_occluder) -> u32 {
    let placed = hash_row(hash_pair(mover.form, mover.bounds.tag), vec4f(mover.bounds.centre, mover.opacity));
    return hash_row(hash_row(placed, mover.rotation), vec4f(mover.half_size, mover.straight));
}

// A row of workgroups takes a level, and each of those takes movers in turn.
@compute @workgroup_size(SKL_REFILL_GROUP)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u,
        @builtin(local_invocation_index) thread: u32) {
    let level = refill.levels[group.y];
    let whole = vec3f(refill.bricks.xyz);
    for (var index = refill.still_count + group.x; index < refill.count; index += groups.x) {
        let bounds = occluders[index].bounds;
        let reach = bounds.reach / level.voxel + INFLUENCE + 1.0;
        let centre = bounds.centre / level.voxel;
        let first = vec3u(clamp(floor((centre - reach) / BRICK_VOXELS) - level.corner, vec3f(), whole));
        let size = vec3u(clamp(ceil((centre + reach) / BRICK_VOXELS) - level.corner, vec3f(), whole)) - first;
        let count = select(0u, size.x * size.y * size.z, level.voxel < bounds.coarsest);
        if thread >= count {
            continue;
        }
        let mark = hash_occluder(occluders[index]);
        for (var i = thread; i < count; i += SKL_REFILL_GROUP) {
            let brick = first + vec3u(i % size.x, i / size.x % size.y, i / (size.x * size.y));
            atomicAdd(&states[brick_index(group.y, (brick + level.turn.xyz) % refill.bricks.xyz)].mark, mark);
        }
    }
}
