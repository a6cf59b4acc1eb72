// Shares each drop among the eight voxels round it, as integers, so that their order is no matter.
// What would fall outside a wall goes to the voxel inside, and so a pool is level up to its walls.
#include "draw/fluid.wgsl"

@group(0) @binding(2) var<storage> drops: array<skl_drop>;
@group(0) @binding(3) var<storage, read_write> sums: array<atomic<u32>>;
@group(0) @binding(4) var<storage, read_write> wet: array<atomic<u32>>;
@group(0) @binding(5) var<storage, read_write> bricks: array<u32>;

// A sheet or a stream would fall short of the surface's fill, so drops with less cover than this
// count for more. They are also smeared along their way, which joins those that a fall has parted.
// They must be moving: a pool's rim has little cover too, and would stand up.
const THIN_COVER = 0.42;
const THIN_AGITATION = vec2f(0.15, 0.7);
const MOST_THIN_GAIN = 2.6;
const SMEAR_SECONDS = 1.0 / 90.0; // Each way.
const LONGEST_SMEAR_VOXELS = 1.5;

fn agitation_of(drop: skl_drop) -> f32 {
    return saturate(length(drop.velocity) / fluid.brisk_speed);
}

fn drop_fill(drop: skl_drop) -> f32 {
    if (DRAWN_AS == SKL_AS_SMOKE) {
        return drop_foam(drop) * drop_foam(drop); // Its life.
    }
    let gain = clamp(THIN_COVER / max(drop_cover(drop), 1.0e-3), 1.0, MOST_THIN_GAIN);
    return mix(1.0, gain, smoothstep(THIN_AGITATION.x, THIN_AGITATION.y, agitation_of(drop)));
}

fn add_to(voxel: vec3i, amounts: vec3f) {
    let index = 2u * index_in(within_volume(voxel), fluid.voxels.xyz);
    let steps = vec3u(amounts + 0.5);
    atomicAdd(&sums[index], steps.x);
    let marks = steps.y | (steps.z << 16u);
    if (marks != 0u) {
        atomicAdd(&sums[index + 1u], marks);
    }
}

fn add_to_square(first: vec3i, beyond: vec2f, amounts: vec3f) {
    let before = 1.0 - beyond;
    add_to(first, amounts * (before.x * before.y));
    add_to(first + vec3i(1, 0, 0), amounts * (beyond.x * before.y));
    add_to(first + vec3i(0, 1, 0), amounts * (before.x * beyond.y));
    add_to(first + vec3i(1, 1, 0), amounts * (beyond.x * beyond.y));
}

fn add_at(place: vec3f, amounts: vec3f) {
    let first = floor(place - 0.5);
    let beyond = place - 0.5 - first;
    add_to_square(vec3i(first), beyond.xy, amounts * (1.0 - beyond.z));
    add_to_square(vec3i(first) + vec3i(0, 0, 1), beyond.xy, amounts * beyond.z);
    atomicStore(&wet[brick_index(within_volume(vec3i(place)) / SKL_BRICK_VOXELS)], 1u);
}

fn smear_of(drop: skl_drop) -> vec3f {
    let way = drop.velocity * SMEAR_SECONDS / fluid.voxel;
    let thinness = saturate(3.0 * (1.0 - drop_cover(drop) / THIN_COVER));
    return way * (thinness * min(1.0, LONGEST_SMEAR_VOXELS / max(length(way), 1.0e-6)));
}

fn deposit(drop: skl_drop) {
    let place = drop_place(drop);
    var marks = vec2f();
    if (DRAWN_AS == SKL_AS_LIQUID) {
        marks = vec2f(drop_foam(drop), agitation_of(drop));
    }
    let amounts = vec3f(FILL_STEPS, marks * MARK_STEPS) * (fluid.share * drop_fill(drop));
    let smear = smear_of(drop);
    if (all(smear == vec3f())) {
        add_at(place, amounts);
        return;
    }
    for (var along = -1.0; along <= 1.0; along += 1.0) {
        add_at(place + smear * along, amounts / 3.0);
    }
}

@compute @workgroup_size(SKL_DRAW_THREADS)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    if (id.x < SKL_BOUNDS_WORDS) {
        bricks[id.x] = 0u;
    }
    for (var index = id.x; index < fluid.voxels.w; index += groups.x * SKL_DRAW_THREADS) {
        let drop = drops[index];
        if (drop.density > 0.0) {
            deposit(drop);
        }
    }
}
