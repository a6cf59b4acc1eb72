// From light to pixels: bloom, exposure, tone mapping, sRGB and dither.
#include "base/random.wgsl"
#include "stage/stage_shared.h"

@group(0) @binding(0) var<uniform> film: skl_stage_film;
@group(0) @binding(1) var picture: texture_2d<f32>;
@group(0) @binding(2) var bloom: texture_2d<f32>;
@group(0) @binding(3) var linear: sampler;
@group(0) @binding(4) var<storage, read_write> pixels: array<u32>;
@group(0) @binding(5) var over_white: texture_2d<f32>;
@group(0) @binding(6) var<uniform> rows: vec2u; // Their length in `pixels`, and 1 if blue comes first.

override HAS_ALPHA: bool;
override IS_PLAIN: bool; // With no tone mapping.
override IS_LINEAR: bool; // Two words of half floats for each pixel, in place of one of bytes.

const BLOOM_SHARE = 0.45;
const SHOULDER = 0.55;    // Below it, light is left as it is.
const HUE_DRIFT = 0.35;   // Lets bright orange run toward yellow, as fire does on film.
const HALF_WHITE = 22.0;  // A colour this bright is half way to white.
const FAINTEST_COVER = 0.002; // Less is rounding.

fn shoulder(light: vec3f) -> vec3f {
    let room = 1.0 - SHOULDER;
    let excess = max(light - SHOULDER, vec3f());
    return min(light, vec3f(SHOULDER)) + room * excess / (excess + room);
}

// Compressing each channel alone would bleach neon, so most of the colour is scaled as a whole.
fn tone_map(light: vec3f) -> vec3f {
    let peak = max(max(light.r, light.g), max(light.b, 1.0e-6));
    let top = shoulder(vec3f(peak));
    let color = mix(light * top / peak, shoulder(light), HUE_DRIFT);
    return mix(color, top, peak * peak / (peak * peak + HALF_WHITE * HALF_WHITE));
}

fn to_srgb(color: vec3f) -> vec3f {
    let curved = 1.055 * pow(color, vec3f(1.0 / 2.4)) - 0.055;
    return select(curved, 12.92 * color, color < vec3f(0.0031308));
}

// Half floats lose the difference in a bright channel, so the dim ones count for more.
fn cover(over_black: vec3f, white: vec3f) -> f32 {
    let trust = 1.0 / (1.0 + over_black * over_black);
    let hidden = saturate(1.0 - dot(white - over_black, trust) / dot(trust, vec3f(1.0)));
    return select(hidden, 0.0, hidden < FAINTEST_COVER);
}

@compute @workgroup_size(SKL_STAGE_GROUP, SKL_STAGE_GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let size = textureDimensions(picture);
    if any(id.xy >= size) {
        return;
    }
    let uv = (vec2f(id.xy) + 0.5) / vec2f(size);
    let halo = textureSampleLevel(bloom, linear, uv, 0.0).rgb * film.bloom * BLOOM_SHARE;
    let over_black = textureLoad(picture, id.xy, 0).rgb;
    let corner = select(2.0 * dot(uv - 0.5, uv - 0.5), 0.0, HAS_ALPHA);
    let gain = film.exposure * (1.0 - film.vignette * corner);
    let light = clamp((over_black + halo) * gain, vec3f(), vec3f(65504.0));
    var alpha = 1.0;
    if HAS_ALPHA {
        alpha = cover(over_black, textureLoad(over_white, id.xy, 0).rgb);
    }

    let index = id.y * size.x + id.x;
    if IS_LINEAR {
        pixels[2u * index] = pack2x16float(light.rg);
        pixels[2u * index + 1u] = pack2x16float(vec2f(light.b, alpha));
        return;
    }
    var color = select(tone_map(light), saturate(light), IS_PLAIN);
    if HAS_ALPHA {
        // Straight alpha cannot add light, so a glow covers as much as it is bright.
        alpha = round(max(alpha, max(color.r, max(color.g, color.b))) * 255.0) / 255.0;
        color = select(vec3f(), color / alpha, alpha > 0.0);
    }
    let dither = (unit_float(hash(index)) - 0.5) / 255.0;
    let bytes = vec4f(to_srgb(color) + dither * f32(alpha > 0.0), alpha);
    pixels[id.y * rows.x + id.x] = pack4x8unorm(select(bytes, bytes.bgra, rows.y != 0u));
}
