// Reading pictures that may hold anything.
#include "stage/stage_shared.h"

const BRIGHTEST_TEXEL = 4000.0;

// A place outside is taken to the edge, so one texel serves for a picture of one colour.
fn texel(image: texture_2d<f32>, pixel: vec2i) -> vec4f {
    return textureLoad(image, clamp(pixel, vec2i(), vec2i(textureDimensions(image)) - 1), 0);
}

// It goes by the bits, since a compiler may assume that there is no NaN.
fn without_nans(value: vec4f) -> vec4f {
    let bits = bitcast<vec4u>(value);
    let magnitude = bits & vec4u(0x7FFFFFFFu);
    let finite = (bits - magnitude) | min(magnitude, vec4u(0x7F000000u));
    return bitcast<vec4f>(select(finite, vec4u(), magnitude > vec4u(0x7F800000u)));
}

fn light_at(image: texture_2d<f32>, pixel: vec2i) -> vec4f {
    return clamp(without_nans(texel(image, pixel)), vec4f(), vec4f(BRIGHTEST_TEXEL));
}

fn peak_of(color: vec3f) -> f32 {
    return max(color.r, max(color.g, color.b));
}

// A workgroup loads its pixels, and a rim round them, once. The passes that read such a tile spell
// out their neighbours, since wgpu guards each loop in a way that keeps it from being unrolled.
const TILE_SIDE = SKL_STAGE_GROUP + 2u;
const TILE_CELLS = TILE_SIDE * TILE_SIDE;
const GROUP_THREADS = SKL_STAGE_GROUP * SKL_STAGE_GROUP;
const_assert TILE_CELLS <= 2u * GROUP_THREADS;

fn pixel_of_cell(group: vec2u, cell: u32) -> vec2i {
    return vec2i(group * SKL_STAGE_GROUP + vec2u(cell % TILE_SIDE, cell / TILE_SIDE)) - 1;
}

fn cell_beside(pixel: vec2i, offset: vec2i) -> u32 {
    let place = vec2u(vec2i(vec2u(pixel) % SKL_STAGE_GROUP) + 1 + offset);
    return place.y * TILE_SIDE + place.x;
}
