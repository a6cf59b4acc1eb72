// A sprite is a flat quad in space, with coordinates u and v from -1 to 1. Billboards, streaks and
// pieces of ribbon are all sprites, and every path draws them through the same functions.
//
// With p the pixel's offset from the centre turned by the sprite's matrix, and t = p . slopes, the
// quad is at (u, v) = p / (1 - t) in perspective, and at p in an orthographic view.
#include "draw/view.wgsl"

// The matrix is stored times this, which keeps that of a huge sprite within half floats.
const MATRIX_SCALE = 256.0;

// A style is a look, this flag, and a pair of fractions that the look gives a meaning.
const STYLE_LOOK = 7u;
const STYLE_ADDITIVE = 8u;
const STYLE_PAIR_BIT = 4u;
const STYLE_FRACTION_BITS = 14u;
const STYLE_FRACTION_LEVELS = f32((1u << STYLE_FRACTION_BITS) - 1u);

// In a sort key: the sprite is smooth enough for the haze.
const KEY_SMOOTH = 1u;

fn is_additive(style: u32) -> bool {
    return (style & STYLE_ADDITIVE) != 0u;
}

fn pack_style_pair(pair: vec2f) -> u32 {
    let levels = vec2u(saturate(pair) * STYLE_FRACTION_LEVELS + 0.5);
    return (levels.x | (levels.y << STYLE_FRACTION_BITS)) << STYLE_PAIR_BIT;
}

fn style_pair(style: u32) -> vec2f {
    let x = extractBits(style, STYLE_PAIR_BIT, STYLE_FRACTION_BITS);
    return vec2f(vec2u(x, style >> (STYLE_PAIR_BIT + STYLE_FRACTION_BITS))) / STYLE_FRACTION_LEVELS;
}

fn sprite_centre(sprite: skl_sprite) -> vec2f {
    return bitcast<vec2f>(sprite.place.xy);
}

// An offset in pixels, times this, is p times MATRIX_SCALE.
fn sprite_matrix(sprite: skl_sprite) -> mat2x2f {
    return mat2x2f(unpack2x16float(sprite.place.z), unpack2x16float(sprite.place.w));
}

// The transpose of the inverse. It turns a sprite's axes into its matrix, and back.
fn dual(m: mat2x2f) -> mat2x2f {
    return mat2x2f(m[1].y, -m[1].x, -m[0].y, m[0].x) * (1.0 / determinant(m));
}

// Falls smoothly from 1 at the centre to 0 at a distance of 1.
fn bell(distance_squared: f32) -> f32 {
    let inside = saturate(1.0 - distance_squared);
    return inside * inside;
}

// The opacity of so many layers.
fn layered(opacity: f32, layers: f32) -> f32 {
    return 1.0 - pow(max(1.0 - opacity, SKL_CLEAREST_LAYER), layers);
}

// An additive sprite hides nothing, so its alpha is 0.
fn premultiplied(sprite: skl_sprite, color: vec4f) -> vec4f {
    return vec4f(color.rgb * color.a, select(color.a, 0.0, is_additive(sprite.surface.z)));
}

// The light of lamps on a puff, and the way to them along its u and v.
struct PuffLight {
    color: vec3f,
    toward: vec2f,
}

// A lit puff keeps that in the low halves of its slopes and its fading, which a puff does not miss,
// so that no sprite need be larger. The colour's three channels share an exponent.
const PUFF_LIGHT_LEVELS = 511.0;
const PUFF_LIGHT_BIAS = 20.0;

fn with_puff_light(plain: skl_sprite, light: PuffLight) -> skl_sprite {
    let exponent = clamp(ceil(log2(brightest(light.color))) + PUFF_LIGHT_BIAS, 0.0, 31.0);
    let levels = vec3u(saturate(light.color * exp2(PUFF_LIGHT_BIAS - exponent)) * PUFF_LIGHT_LEVELS + 0.5);
    let color = levels.r | (levels.g << 9u) | (levels.b << 18u) | (u32(exponent) << 27u);
    let low = vec3u(color, color >> 16u, pack4x8snorm(vec4f(light.toward, 0.0, 0.0))) & vec3u(0xFFFFu);
    // A GPU may take a subnormal number for 0.
    let high = bitcast<vec3u>(select(plain.depth.yzw, vec3f(1.0e-20), abs(plain.depth.yzw) < vec3f(1.0e-20)));
    var sprite = plain;
    sprite.depth = vec4f(plain.depth.x, bitcast<vec3f>((high & vec3u(0xFFFF0000u)) | low));
    sprite.surface.z |= SKL_LOOK_LIT_PUFF;
    return sprite;
}

fn puff_light(depth: vec4f) -> PuffLight {
    let low = bitcast<vec3u>(depth.yzw) & vec3u(0xFFFFu);
    let color = low.x | (low.y << 16u);
    let levels = vec3f((vec3u(color) >> vec3u(0u, 9u, 18u)) & vec3u(511u));
    return PuffLight(levels * exp2(f32(color >> 27u) - PUFF_LIGHT_BIAS) / PUFF_LIGHT_LEVELS, unpack4x8snorm(low.z).xy);
}

// Narrows a box of pixel centres, (low x, low y, high x, high y) from the sprite's centre, to the
// side of a line where normal . offset <= 1.
fn narrow_to_edge(box: vec4f, normal: vec2f) -> vec4f {
    let least = min(normal * box.xy, normal * box.zw);
    let bound = (1.0 - least.yx) / max(abs(normal), vec2f(1.0e-12));
    let falls = normal < vec2f(0.0);
    return vec4f(select(box.xy, max(box.xy, -bound), falls),
                 select(min(box.zw, bound), box.zw, falls));
}

// The first and last pixel of a rectangle that the sprite may cover, counted from its corner.
// If there are none, the first is after the last.
fn covered_pixels(sprite: skl_sprite, corner: vec2u, size: vec2u) -> vec4f {
    let m = sprite_matrix(sprite) * (1.0 / MATRIX_SCALE);
    let lean = m * sprite.depth.yz * view.camera.perspective;
    let first = vec2f(corner) + 0.5 - sprite_centre(sprite);
    var box = vec4f(first, first + vec2f(size - 1u));
    box = narrow_to_edge(box, lean + m[0]);
    box = narrow_to_edge(box, lean - m[0]);
    box = narrow_to_edge(box, lean + m[1]);
    box = narrow_to_edge(box, lean - m[1]);
    const ROUNDING_PIXELS = 0.01;
    return vec4f(ceil(box.xy - first - ROUNDING_PIXELS), floor(box.zw - first + ROUNDING_PIXELS));
}

// A box holds the first and last pixel of the screen that a sprite may cover, in 16 bits each.
fn pack_box(first: vec2u, last: vec2u) -> vec2u {
    return first | (last << vec2u(16u));
}

fn unpack_box(box: vec2u) -> vec4u {
    return vec4u(box & vec2u(0xFFFFu), box >> vec2u(16u));
}

const SPRITE_VERTICES = 6u;

// The arguments of skl_split's draws.
fn sprites_draw(sprite_count: u32) -> vec4u {
    return vec4u(SPRITE_VERTICES * sprite_count, 1u, 0u, 0u);
}

fn composite_draw(is_needed: bool) -> vec4u {
    return vec4u(3u, u32(is_needed), 0u, 0u);
}
