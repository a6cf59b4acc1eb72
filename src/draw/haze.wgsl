// Shades large soft sprites on a coarse grid of nodes: each twice, in front of the nearest and of
// the farthest surface round it, so that even a thin pole keeps its edge (see haze_pixel.wgsl).
//
// Such sprites are few for their area, so each workgroup tries them all and needs no list. Its
// teams each blend a part of them for the same nodes.
#include "draw/looks.wgsl"
#include "gpu/sort.wgsl"

@group(0) @binding(1) var<storage> split: skl_split;
@group(0) @binding(2) var<storage> order: SortList;
@group(0) @binding(3) var<storage> sprites: array<skl_sprite>;
@group(0) @binding(4) var<storage> cell_depths: array<vec2f>;
@group(0) @binding(5) var noise: texture_2d<f32>;
@group(0) @binding(6) var noise_sampler: sampler;
@group(0) @binding(7) var<storage, read_write> haze: array<skl_haze_node>;

const TEAM_THREADS = SKL_HAZE_PATCH_NODES * SKL_HAZE_PATCH_NODES;
const TEAM_WORDS = TEAM_THREADS / 32u;
const TEAMS = SKL_DRAW_THREADS / TEAM_THREADS;

var<workgroup> loaded: array<skl_sprite, SKL_DRAW_THREADS>;
var<workgroup> touching: array<atomic<u32>, TEAMS * TEAM_WORDS>;

// The nearest and farthest depth in the four cells that meet at a node.
fn depths_round(node: vec2u) -> vec2f {
    let last = vec2u(view.nodes_across, view.nodes_down) - 1u;
    var bounds = vec2f(FARTHEST_METRES, 0.0);
    for (var i = 0u; i < 4u; i++) {
        let cell = min(max(node + vec2u(i % 2u, i / 2u), vec2u(1u)) - 1u, last);
        let stored = cell_depths[cell.y * view.nodes_across + cell.x];
        bounds = vec2f(min(bounds.x, stored.x), max(bounds.y, stored.y));
    }
    return bounds;
}

fn load(thread: u32, place: u32, first_node: vec2u) {
    let sprite = sprites[order.items[place].y];
    // Nodes lie on the corners of pixels, so the square is one pixel larger all round.
    var shifted = sprite;
    shifted.place = vec4u(bitcast<vec2u>(sprite_centre(sprite) + 1.0), sprite.place.zw);
    let side = (SKL_HAZE_PATCH_NODES - 1u) * view.haze_step + 2u;
    let covered = covered_pixels(shifted, first_node * view.haze_step, side);
    if (all(covered.xy <= covered.zw)) {
        loaded[thread] = sprite;
        atomicOr(&touching[thread / 32u], 1u << (thread % 32u));
    }
}

// Blends the team's loaded sprites behind a pair of colours.
fn blend_loaded(front: mat2x4f, team: u32, pixel: vec2f, scene: vec2f) -> mat2x4f {
    var colors = front;
    for (var word = team * TEAM_WORDS; word < (team + 1u) * TEAM_WORDS; word++) {
        for (var bits = atomicLoad(&touching[word]); bits != 0u; bits &= bits - 1u) {
            let shaded = shade(loaded[word * 32u + firstTrailingBit(bits)], pixel, scene);
            colors[0] = over(colors[0], shaded.color * shaded.visible.x);
            colors[1] = over(colors[1], shaded.color * shaded.visible.y);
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
    let scene = depths_round(node);
    let share = (split.haze_end + TEAMS - 1u) / TEAMS;
    var colors = mat2x4f();
    for (var done = 0u; done < share; done += TEAM_THREADS) {
        if (thread % 32u == 0u) {
            atomicStore(&touching[thread / 32u], 0u);
        }
        workgroupBarrier();
        let place = team * share + done + thread % TEAM_THREADS;
        if (place < min((team + 1u) * share, split.haze_end)) {
            load(thread, place, group.xy * SKL_HAZE_PATCH_NODES);
        }
        workgroupBarrier();
        colors = blend_loaded(colors, team, vec2f(node * view.haze_step), scene);
        workgroupBarrier();
    }

    // The sprites' room is free now, and carries each team's colours to the first.
    loaded[thread].surface = vec4u(pack_color(colors[0]), pack_color(colors[1]));
    workgroupBarrier();
    if (team == 0u && node.x < view.nodes_across && node.y < view.nodes_down) {
        for (var other = 1u; other < TEAMS; other++) {
            let behind = loaded[thread + other * TEAM_THREADS].surface;
            colors[0] = over(colors[0], unpack_color(behind.xy));
            colors[1] = over(colors[1], unpack_color(behind.zw));
        }
        let packed = vec4u(pack_color(colors[0]), pack_color(colors[1]));
        haze[node.y * view.nodes_across + node.x] = skl_haze_node(packed, 1.0 / scene, vec2f());
    }
}
