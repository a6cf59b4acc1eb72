// Shades the haze in a compute shader (see haze.wgsl).
//
// Its sprites are few for their area, so each workgroup tries them all and needs no list. Its
// teams each blend a part of them for the same nodes.
#include "draw/haze.wgsl"
#include "draw/haze_range.wgsl"
#include "gpu/sort.wgsl"

@group(0) @binding(1) var<storage> split: skl_split;
@group(0) @binding(2) var<storage> order: SortList;
@group(0) @binding(3) var<storage> sprites: array<skl_sprite>;
@group(0) @binding(4) var block_ranges: texture_2d<f32>;
@group(0) @binding(5) var near_haze: texture_storage_2d<rgba16float, write>;
@group(0) @binding(6) var far_haze: texture_storage_2d<rgba16float, write>;
@group(0) @binding(7) var haze_depths: texture_storage_2d<rg32float, write>;

const TEAM_THREADS = SKL_HAZE_PATCH_NODES * SKL_HAZE_PATCH_NODES;
const TEAM_WORDS = TEAM_THREADS / 32u;
const TEAMS = SKL_DRAW_THREADS / TEAM_THREADS;

var<workgroup> loaded: array<Blob, SKL_DRAW_THREADS>;
// The colours of every team but the first.
var<workgroup> partial: array<vec4u, SKL_DRAW_THREADS - TEAM_THREADS>;
var<workgroup> touching: array<atomic<u32>, TEAMS * TEAM_WORDS>;

fn sprite_at(place: u32) -> skl_sprite {
    return sprites[order.items[min(place, split.haze_end - 1u)].y];
}

fn load(thread: u32, sprite: skl_sprite, first_node: vec2u) {
    let blob = blob_of(sprite);
    let last_node = first_node + SKL_HAZE_PATCH_NODES - 1u;
    if (coverage(blob, clamp(blob.centre, vec2f(first_node), vec2f(last_node))) > 0.0) {
        loaded[thread] = blob;
        atomicOr(&touching[thread / 32u], 1u << (thread % 32u));
    }
}

fn behind(front: mat2x4f, color: vec4f, shares: vec2f) -> mat2x4f {
    return mat2x4f(front[0] + color * (shares.x * (1.0 - front[0].a)),
                   front[1] + color * (shares.y * (1.0 - front[1].a)));
}

// Blends the team's loaded sprites behind a pair of colours. There are too few threads to hide the
// wait for each sprite, so it takes two at a time.
fn blend_loaded(front: mat2x4f, team: u32, node: vec2f, scene: vec2f) -> mat2x4f {
    var colors = front;
    for (var word = team * TEAM_WORDS; word < (team + 1u) * TEAM_WORDS; word++) {
        var bits = atomicLoad(&touching[word]);
        while (bits != 0u) {
            let rest = bits & (bits - 1u);
            let first = loaded[word * 32u + firstTrailingBit(bits)];
            let second = loaded[word * 32u + firstTrailingBit(select(bits, rest, rest != 0u))];
            colors = behind(colors, first.color, shares_at(first, node, scene));
            colors = behind(colors, second.color, shares_at(second, node, scene) * f32(rest != 0u));
            bits = rest & (rest - 1u);
        }
    }
    return colors;
}

@compute @workgroup_size(SKL_HAZE_PATCH_NODES, SKL_HAZE_PATCH_NODES, TEAMS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(global_invocation_id) id: vec3u,
        @builtin(local_invocation_index) thread: u32) {
    if (split.haze_end == 0u) {
        return;
    }
    let node = id.xy;
    let team = id.z;
    let scene = range_round(node);
    let share = (split.haze_end + TEAMS - 1u) / TEAMS;
    var colors = mat2x4f();
    var place = team * share + thread % TEAM_THREADS;
    var sprite = sprite_at(place);
    for (var done = 0u; done < share; done += TEAM_THREADS) {
        if (thread % 32u == 0u) {
            atomicStore(&touching[thread / 32u], 0u);
        }
        workgroupBarrier();
        if (place < min((team + 1u) * share, split.haze_end)) {
            load(thread, sprite, group.xy * SKL_HAZE_PATCH_NODES);
        }
        // The next is fetched while these are blended.
        place += TEAM_THREADS;
        sprite = sprite_at(place);
        workgroupBarrier();
        colors = blend_loaded(colors, team, vec2f(node), scene);
        workgroupBarrier();
    }

    if (team != 0u) {
        partial[thread - TEAM_THREADS] = vec4u(pack_color(colors[0]), pack_color(colors[1]));
    }
    workgroupBarrier();
    if (team == 0u && is_node(node)) {
        for (var other = 0u; other < TEAMS - 1u; other++) {
            let farther = partial[thread + other * TEAM_THREADS];
            colors[0] = over(colors[0], unpack_color(farther.xy));
            colors[1] = over(colors[1], unpack_color(farther.zw));
        }
        textureStore(haze_depths, node, scene.xyxy);
        textureStore(near_haze, node, min(colors[0], vec4f(LARGEST_HALF)));
        textureStore(far_haze, node, min(colors[1], vec4f(LARGEST_HALF)));
    }
}
