// Blends each tile's sprites from front to back, behind the haze. A thread takes a strip of pixels,
// which share the cost of finding and unpacking a sprite.
//
// In each round every thread loads a sprite and marks the columns and rows of strips that it
// covers. A strip then shades only the sprites marked in both its column and its row.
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

const THREADS = TILE_STRIPS.x * TILE_STRIPS.y;
const OPAQUE = 1.0 - 1.0 / 4096.0;

var<workgroup> loaded: array<skl_sprite, THREADS>;
var<workgroup> lines_of_sprite: array<u32, THREADS>; // A bit for each column, then for each row.
var<workgroup> sprites_of_line: array<u32, THREADS>; // 32 lines, for each 32 sprites.
var<workgroup> open_until: atomic<u32>; // Some pixel still lets light through after this entry.
var<workgroup> is_finished: bool;

struct Strip {
    top: vec2f, // The centre of its first pixel.
    scene: mat4x2f,
    colors: mat4x4f,
}

fn covered_lines(sprite: skl_sprite, corner: vec2u) -> u32 {
    let covered = covered_pixels(sprite, corner, TILE_PIXELS);
    if (any(covered.xy > covered.zw)) {
        return 0u;
    }
    let pixels = vec4u(clamp(covered, vec4f(), vec4f(TILE_PIXELS.xyxy - 1u)));
    let lines = pixels / vec2u(1u, SKL_STRIP_PIXELS).xyxy;
    let bits = (vec2u(2u) << lines.zw) - (vec2u(1u) << lines.xy);
    return bits.x | (bits.y << TILE_STRIPS.x);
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

fn least_alpha(colors: mat4x4f) -> f32 {
    return min(min(colors[0].a, colors[1].a), min(colors[2].a, colors[3].a));
}

fn blend(strip: ptr<function, Strip>, sprite: skl_sprite) {
    if (is_soft(sprite)) {
        for (var row = 0u; row < SKL_STRIP_PIXELS; row++) {
            let color = shade_pixel(sprite, (*strip).top + vec2f(0.0, f32(row)), (*strip).scene[row], true);
            (*strip).colors[row] = over((*strip).colors[row], color);
        }
        return;
    }
    // This loop may be too long to unroll. Its pixels rotate, since an index would spill them.
    for (var row = 0u; row < SKL_STRIP_PIXELS; row++) {
        let colors = (*strip).colors;
        let scene = (*strip).scene;
        let color = shade_pixel(sprite, (*strip).top + vec2f(0.0, f32(row)), scene[0], false);
        (*strip).colors = mat4x4f(colors[1], colors[2], colors[3], over(colors[0], color));
        (*strip).scene = mat4x2f(scene[1], scene[2], scene[3], scene[0]);
    }
}

fn blend_loaded(strip: ptr<function, Strip>, count: u32, place: vec2u) {
    let lines = place + vec2u(0u, TILE_STRIPS.x);
    for (var first = 0u; first < count && least_alpha((*strip).colors) < OPAQUE; first += 32u) {
        var bits = sprites_of_line[first + lines.x] & sprites_of_line[first + lines.y];
        for (; bits != 0u; bits &= bits - 1u) {
            blend(strip, loaded[first + firstTrailingBit(bits)]);
        }
    }
}

// The haze's step is a whole number of strips, so a strip lies in one of its cells.
fn begin_strip(id: vec2u) -> Strip {
    var strip: Strip;
    strip.top = vec2f(strip_pixel(id, 0u)) + 0.5;
    for (var row = 0u; row < SKL_STRIP_PIXELS; row++) {
        strip.scene[row] = scene_depths(depths, strip_pixel(id, row));
    }
    if (split.haze_end != 0u) {
        let cell = cell_of(within_view(strip_pixel(id, 0u)));
        for (var row = 0u; row < SKL_STRIP_PIXELS; row++) {
            strip.colors[row] = haze_in_cell(cell, strip_pixel(id, row), strip.scene[row]);
        }
    }
    return strip;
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

@compute @workgroup_size(TILE_STRIPS.x, TILE_STRIPS.y)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(global_invocation_id) id: vec3u,
        @builtin(local_invocation_index) thread: u32) {
    var strip = begin_strip(id.xy);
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
            lines = covered_lines(sprite, group.xy * TILE_PIXELS);
        }
        lines_of_sprite[thread] = lines;
        workgroupBarrier();
        if (thread - thread % 32u < count) {
            sprites_of_line[thread] = transposed_lines(thread);
        }
        workgroupBarrier();
        blend_loaded(&strip, count, id.xy % TILE_STRIPS);
        if (first + count == end) {
            break;
        }
        if (tile_is_opaque(thread, least_alpha(strip.colors), first + count)) {
            break;
        }
    }
    for (var row = 0u; row < SKL_STRIP_PIXELS; row++) {
        let pixel = strip_pixel(id.xy, row);
        if (all(pixel < view_size())) {
            textureStore(layer, pixel, min(strip.colors[row], vec4f(LARGEST_HALF)));
        }
    }
}
