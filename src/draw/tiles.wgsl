// Blends each tile's sprites from front to back, behind the haze, with a thread for each pixel.
//
// In each round every thread loads a sprite and marks the columns and rows that it covers. A pixel
// then shades only the sprites marked in both its column and its row.
#include "draw/haze_pixel.wgsl"
#include "draw/looks.wgsl"
#include "gpu/sort.wgsl"

@group(0) @binding(1) var<storage> split: skl_split;
@group(0) @binding(2) var<storage> entries: SortList;
@group(0) @binding(3) var<storage> tile_starts: array<u32>;
@group(0) @binding(4) var<storage> sprites: array<skl_sprite>;
@group(0) @binding(5) var haze_depths: texture_2d<f32>;
@group(0) @binding(6) var near_haze: texture_2d<f32>;
@group(0) @binding(7) var far_haze: texture_2d<f32>;
@group(0) @binding(8) var depths: texture_2d<f32>;
@group(0) @binding(9) var noise: texture_2d<f32>;
@group(0) @binding(10) var noise_sampler: sampler;
@group(0) @binding(11) var layer: texture_storage_2d<rgba16float, write>;

const THREADS = SKL_TILE_PIXELS * SKL_TILE_PIXELS;
const OPAQUE = 1.0 - 1.0 / 4096.0;

var<workgroup> loaded: array<skl_sprite, THREADS>;
var<workgroup> lines_of_sprite: array<u32, THREADS>; // A bit for each column, then for each row.
var<workgroup> sprites_of_line: array<u32, THREADS>; // 32 lines, for each 32 sprites.
var<workgroup> open_until: atomic<u32>; // Some pixel still lets light through after this entry.
var<workgroup> is_finished: bool;

fn covered_lines(sprite: skl_sprite, corner: vec2u) -> u32 {
    let covered = covered_pixels(sprite, corner, SKL_TILE_PIXELS);
    if (any(covered.xy > covered.zw)) {
        return 0u;
    }
    let last_line = vec4f(f32(SKL_TILE_PIXELS - 1u));
    let lines = vec4u(clamp(covered, vec4f(), last_line));
    let bits = (vec2u(2u) << lines.zw) - (vec2u(1u) << lines.xy);
    return bits.x | (bits.y << SKL_TILE_PIXELS);
}

// Each 32 threads turn their square of bits on its side.
fn transposed_lines(thread: u32) -> u32 {
    let line = thread % 32u;
    var bits = 0u;
    for (var i = 0u; i < 32u; i++) {
        bits |= ((lines_of_sprite[thread - line + i] >> line) & 1u) << i;
    }
    return bits;
}

fn blend_loaded(front: vec4f, count: u32, pixel: vec2u, scene: vec2f) -> vec4f {
    let lines = pixel % SKL_TILE_PIXELS + vec2u(0u, SKL_TILE_PIXELS);
    let centre = vec2f(pixel) + 0.5;
    var color = front;
    for (var first = 0u; first < count && color.a < OPAQUE; first += 32u) {
        var bits = sprites_of_line[first + lines.x] & sprites_of_line[first + lines.y];
        for (; bits != 0u; bits &= bits - 1u) {
            color = over(color, shade_pixel(loaded[first + firstTrailingBit(bits)], centre, scene));
        }
    }
    return color;
}

// Whether every pixel of the tile is opaque after entry `end`.
fn tile_is_opaque(thread: u32, alpha: f32, end: u32) -> bool {
    if (alpha < OPAQUE) {
        atomicStore(&open_until, end);
    }
    workgroupBarrier();
    if (thread == 0u) {
        is_finished = atomicLoad(&open_until) != end;
    }
    return workgroupUniformLoad(&is_finished);
}

@compute @workgroup_size(SKL_TILE_PIXELS, SKL_TILE_PIXELS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(global_invocation_id) id: vec3u,
        @builtin(local_invocation_index) thread: u32) {
    let pixel = min(id.xy, view_size() - 1u);
    let scene = scene_depths(depths, pixel);
    var color = vec4f();
    if (split.haze_end != 0u) {
        color = haze_at_pixel(pixel, scene);
    }
    if (thread == 0u) {
        atomicStore(&open_until, 0u);
    }
    let tile = group.y * view.tiles_across + group.x;
    let end = tile_starts[tile + 1u];
    for (var first = tile_starts[tile]; first < end; first += THREADS) {
        let count = min(end - first, THREADS);
        var lines = 0u;
        if (thread < count) {
            let sprite = sprites[entries.items[first + thread].y];
            loaded[thread] = sprite;
            lines = covered_lines(sprite, group.xy * SKL_TILE_PIXELS);
        }
        lines_of_sprite[thread] = lines;
        workgroupBarrier();
        if (thread - thread % 32u < count) {
            sprites_of_line[thread] = transposed_lines(thread);
        }
        workgroupBarrier();
        color = blend_loaded(color, count, pixel, scene);
        if (first + count == end) {
            break;
        }
        if (tile_is_opaque(thread, color.a, first + count)) {
            break;
        }
    }
    if (all(id.xy < view_size())) {
        textureStore(layer, id.xy, min(color, vec4f(LARGEST_HALF)));
    }
}
