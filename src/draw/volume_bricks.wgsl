// Finds the bricks that are near a drop, and the box round those that have one. The box is kept as
// two distances: from the volume's far side to its near one, and the other way round.
#include "draw/fluid.wgsl"

@group(0) @binding(2) var<storage> wet: array<u32>;
@group(0) @binding(3) var<storage, read_write> bricks: array<atomic<u32>>;

fn wet_at(brick: vec3i) -> u32 {
    return wet[brick_index(vec3u(clamp(brick, vec3i(), vec3i(fluid.bricks.xyz) - 1)))];
}

fn wet_in_row(brick: vec3i) -> u32 {
    return wet_at(brick - vec3i(1, 0, 0)) | wet_at(brick) | wet_at(brick + vec3i(1, 0, 0));
}

fn wet_in_square(brick: vec3i) -> u32 {
    const UP = vec3i(0, 1, 0);
    return wet_in_row(brick - UP) | wet_in_row(brick) | wet_in_row(brick + UP);
}

fn raise(word: u32, value: u32) {
    if (atomicLoad(&bricks[word]) < value) {
        atomicMax(&bricks[word], value);
    }
}

fn raise_three(first: u32, values: vec3u) {
    raise(first, values.x);
    raise(first + 1u, values.y);
    raise(first + 2u, values.z);
}

@compute @workgroup_size(SKL_DRAW_THREADS)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    const ON = vec3i(0, 0, 1);
    for (var index = id.x; index < fluid.bricks.w; index += groups.x * SKL_DRAW_THREADS) {
        let brick = vec3i(brick_at(index));
        let near = wet_in_square(brick - ON) | wet_in_square(brick) | wet_in_square(brick + ON);
        let state = &bricks[SKL_BOUNDS_WORDS + index];
        atomicStore(state, select(atomicLoad(state) / 2u, BRICK_DAMP, near != 0u));
        if (wet[index] != 0u) {
            raise_three(0u, fluid.bricks.xyz - vec3u(brick));
            raise_three(3u, vec3u(brick) + 1u);
        }
    }
}
