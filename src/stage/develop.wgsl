// From light to pixels: bloom, exposure, tone mapping, sRGB and dither.
#include "base/random.wgsl"
#include "stage/stage_shared.h"

@group(0) @binding(0) var<uniform> film: skl_stage_film;
@group(0) @binding(1) var picture: texture_2d<f32>;
@group(0) @binding(2) var bloom: texture_2d<f32>;
@group(0) @binding(3) var linear: sampler;
@group(0) @binding(4) var<storage, read_write> pixels: array<u32>;

const BLOOM_SHARE = 0.45;
const SHOULDER = 0.55;    // Below it, light is left as it is.
const HUE_DRIFT = 0.35;   // Lets bright orange run toward yellow, as fire does on film.
const HALF_WHITE = 22.0;  // A colour this bright is half way to white.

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

@compute @workgroup_size(SKL_STAGE_GROUP, SKL_STAGE_GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let size = textureDimensions(picture);
    if any(id.xy >= size) {
        return;
    }
    let uv = (vec2f(id.xy) + 0.5) / vec2f(size);
    let halo = textureSampleLevel(bloom, linear, uv, 0.0).rgb * film.bloom * BLOOM_SHARE;
    let light = clamp(textureLoad(picture, id.xy, 0).rgb + halo, vec3f(), vec3f(65504.0));
    let corner = 2.0 * dot(uv - 0.5, uv - 0.5);
    let color = to_srgb(tone_map(light * film.exposure * (1.0 - film.vignette * corner)));

    let index = id.y * size.x + id.x;
    let dither = (unit_float(hash(index)) - 0.5) / 255.0;
    pixels[index] = pack4x8unorm(vec4f(color + dither, 1.0));
}
