// Blends each tile's sprites from front to back, behind the haze. A thread takes a strip of pixels,
// which share the cost of finding and unpacking a sprite.
//
// In each round every thread loads a sprite and marks the columns and rows of strips that it
// covers. A strip then shades only the sprites marked in both its column and its row.
//
// Whitewater is a few sprites heaped on a few tiles, whose workgroups would finish long after the
// rest. So a dispatch may give a tile one workgroup for each row of a strip, which blends only that.
#include "draw/fluid_layer.wgsl"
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
@group(0) @binding(12) var<storage> veil_spans: array<vec2f>;
@group(0) @binding(13) var<storage> veil_tints: array<vec2u>;
@group(0) @binding(14) var<storage> fluid_layer: array<vec2u>;
@group(0) @binding(15) var<storage, read_write> cells: array<atomic<u32>>;

// Without the other looks it needs fewer registers, and more workgroups run at once.
override ONLY_SOFT: bool;

const THREADS = TILE_STRIPS.x * TILE_STRIPS.y;
const OPAQUE = 1.0 - 1.0 / 4096.0;

var<workgroup> loaded: array<skl_sprite, THREADS>;
var<workgroup> lines_of_sprite: array<u32, THREADS>; // A bit for each column, then for each row.
var<workgroup> sprites_of_line: array<u32, THREADS>; // 32 lines, for each 32 sprites.
var<workgroup> open_until: atomic<u32>; // Some pixel still lets light through after this entry.
var<workgroup> is_finished: bool;

var<private> is_shared: bool; // Only the first pixel of a Strip is used.

struct Pixel {
    color: vec4f,
    centre: vec2f,
    scene: vec2f,
}

// Only constants index it, so that it stays in registers.
alias Strip = array<Pixel, SKL_STRIP_PIXELS>;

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

fn four_bits(first: u32, line: u32) -> u32 {
    let lines = vec4u(lines_of_sprite[first], lines_of_sprite[first + 1u],
                      lines_of_sprite[first + 2u], lines_of_sprite[first + 3u]);
    let bits = select(vec4u(), vec4u(1u, 2u, 4u, 8u), (lines & vec4u(1u << line)) != vec4u());
    return bits.x | bits.y | bits.z | bits.w;
}

fn sixteen_bits(first: u32, line: u32) -> u32 {
    return four_bits(first, line) | (four_bits(first + 4u, line) << 4u) |
           (four_bits(first + 8u, line) << 8u) | (four_bits(first + 12u, line) << 12u);
}

// Each 32 threads turn their square of bits on its side.
fn transposed_lines(thread: u32) -> u32 {
    let line = thread % 32u;
    return sixteen_bits(thread - line, line) | (sixteen_bits(thread - line + 16u, line) << 16u);
}

fn is_open(strip: Strip) -> bool {
    let alphas = vec4f(strip[0].color.a, strip[1].color.a, strip[2].color.a, strip[3].color.a);
    return select(any(alphas < vec4f(OPAQUE)), alphas.x < OPAQUE, is_shared);
}

fn blended(pixel: Pixel, sprite: skl_sprite, soft: bool) -> Pixel {
    let shaded = shade_pixel(sprite, pixel.centre, pixel.scene, soft);
    let color = pixel.color + shaded.color * (shaded.opacity * (1.0 - pixel.color.a));
    return Pixel(color, pixel.centre, pixel.scene);
}

fn blend(strip: Strip, sprite: skl_sprite) -> Strip {
    if (ONLY_SOFT || is_soft(sprite)) {
        return Strip(blended(strip[0], sprite, true), blended(strip[1], sprite, true),
                     blended(strip[2], sprite, true), blended(strip[3], sprite, true));
    }
    // The other looks are long, so they are compiled once and the pixels take turns.
    var queue = strip;
    for (var turn = 0u; turn < select(SKL_STRIP_PIXELS, 1u, is_shared); turn++) {
        let done = blended(queue[0], sprite, false);
        queue = Strip(queue[1], queue[2], queue[3], done);
        if (is_shared) {
            queue[0] = done;
        }
    }
    return queue;
}

// One loop over all the words keeps neighbouring threads busier than a loop for each would.
fn blend_loaded(front: Strip, count: u32, place: vec2u) -> Strip {
    let lines = place + vec2u(0u, TILE_STRIPS.x);
    var strip = front;
    var next = select(count, 0u, is_open(front));
    var bits = 0u;
    while (bits != 0u || next < count) {
        if (bits == 0u) {
            bits = sprites_of_line[next + lines.x] & sprites_of_line[next + lines.y];
            next += 32u;
        }
        if (bits != 0u) {
            strip = blend(strip, loaded[next - 32u + firstTrailingBit(bits)]);
            bits &= bits - 1u;
        }
    }
    return strip;
}

fn clear_pixel(id: vec2u, row: u32) -> Pixel {
    let pixel = strip_pixel(id, row);
    return Pixel(vec4f(), vec2f(pixel) + 0.5, scene_depths(depths, pixel));
}

fn hazed(pixel: Pixel, cell: HazeCell) -> Pixel {
    return Pixel(haze_in_cell(cell, pixel.centre, pixel.scene), pixel.centre, pixel.scene);
}

// The haze's step is a whole number of strips, so a strip lies in one of its cells.
fn begin_strip(id: vec2u, row: u32) -> Strip {
    if (is_shared) {
        return Strip(clear_pixel(id, row), Pixel(), Pixel(), Pixel());
    }
    let strip = Strip(clear_pixel(id, 0u), clear_pixel(id, 1u),
                      clear_pixel(id, 2u), clear_pixel(id, 3u));
    if (split.haze_end == 0u) {
        return strip;
    }
    let cell = cell_of(within_view(strip_pixel(id, 0u)));
    return Strip(hazed(strip[0], cell), hazed(strip[1], cell),
                 hazed(strip[2], cell), hazed(strip[3], cell));
}

fn store(pixel: Pixel) {
    let place = vec2u(pixel.centre);
    var color = pixel.color;
    if (IS_VEILED && tiles_take_fluids() && is_among(place, view.fluid_pixels)) {
        color = over(color, unpack_color(fluid_layer[place.y * view.width + place.x]));
    }
    if (all(place < view_size())) {
        textureStore(layer, place, min(color, vec4f(LARGEST_HALF)));
    }
}

// Whether every pixel of the tile is opaque after entry `end`.
fn tile_is_opaque(thread: u32, strip_is_open: bool, end: u32) -> bool {
    if (strip_is_open) {
        atomicStore(&open_until, end);
    }
    workgroupBarrier();
    if (thread == 0u) {
        is_finished = atomicLoad(&open_until) != end;
    }
    return workgroupUniformLoad(&is_finished);
}

// A cell is two tiles side by side.
fn cell_has_sprites(tile: vec2u) -> bool {
    let row = tile.y * view.tiles_across;
    let first = tile.x - tile.x % 2u;
    return tile_starts[row + min(first + 2u, view.tiles_across)] > tile_starts[row + first];
}

@compute @workgroup_size(TILE_STRIPS.x, TILE_STRIPS.y)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(num_workgroups) groups: vec3u,
        @builtin(local_invocation_id) place: vec3u, @builtin(local_invocation_index) thread: u32) {
    let is_wide = IS_VEILED && groups.x > view.tiles_across;
    is_shared = is_wide;
    let group = vec2u(select(id.x, id.x / SKL_STRIP_PIXELS, is_wide), id.y);
    if (IS_VEILED && !cell_has_sprites(group)) {
        return;
    }
    var strip = begin_strip(group * TILE_STRIPS + place.xy, id.x % SKL_STRIP_PIXELS);
    if (thread == 0u) {
        atomicStore(&open_until, 0u);
    }
    let tile = group.y * view.tiles_across + group.x;
    let end = tile_starts[tile + 1u];
    if (IS_VEILED && thread == 0u) {
        atomicStore(&cells[cell_index(group * TILE_PIXELS)], cell_mark(CELL_HAS_SPRITES));
    }
    for (var first = tile_starts[tile]; first < end; first += THREADS) {
        let count = min(end - first, THREADS);
        var lines = 0u;
        if (thread < count) {
            let sprite = sprites[entries.items[first + thread].y];
            loaded[thread] = sprite;
            lines = covered_lines(sprite, group * TILE_PIXELS);
        }
        lines_of_sprite[thread] = lines;
        workgroupBarrier();
        if (thread - thread % 32u < count) {
            sprites_of_line[thread] = transposed_lines(thread);
        }
        workgroupBarrier();
        strip = blend_loaded(strip, count, place.xy);
        if (first + count == end) {
            break;
        }
        if (tile_is_opaque(thread, is_open(strip), first + count)) {
            break;
        }
    }
    store(strip[0]);
    if (!is_shared) {
        store(strip[1]);
        store(strip[2]);
        store(strip[3]);
    }
}
