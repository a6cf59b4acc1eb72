// Lights the G-buffer, and fills in the sky.
#include "stage/reflection.wgsl"

@group(0) @binding(1) var<uniform> sky: skl_stage_sky;
@group(0) @binding(2) var<uniform> lights: skl_stage_lights;
@group(0) @binding(3) var<storage, read> tile_lights: array<u32>;
@group(0) @binding(4) var albedos: texture_2d<f32>;
@group(0) @binding(5) var normals: texture_2d<f32>;
@group(0) @binding(6) var glows: texture_2d<f32>;
@group(0) @binding(7) var depths: texture_2d<f32>;
@group(0) @binding(8) var air: texture_2d<u32>;
@group(0) @binding(9) var shadow_atlas: texture_2d<f32>;
@group(0) @binding(10) var mirror: texture_2d<f32>;
@group(0) @binding(11) var mirror_depths: texture_2d<f32>;
@group(0) @binding(12) var linear: sampler;
@group(0) @binding(13) var lit: texture_storage_2d<rgba16float, write>;
@group(0) @binding(14) var stains: texture_2d<f32>; // See figure_stain.wgsl.

override HAS_AIR: bool;
override HAS_CARD: bool;
override HAS_FABRIC: bool;
override HAS_STAINS: bool;
override PENUMBRA_TEXELS: f32;

fn read_surface(pixel: vec2u, depth: f32) -> Surface {
    let albedo = textureLoad(albedos, pixel, 0);
    let normal = textureLoad(normals, pixel, 0);
    let is_fabric = HAS_FABRIC && normal.w < 0.0;
    return Surface(position_at(vec2f(pixel), depth), normalize(normal.xyz),
                   albedo.rgb * albedo.rgb, textureLoad(glows, pixel, 0).rgb,
                   select(normal.w, -1.0 - normal.w, is_fabric), albedo.a, is_fabric);
}

// The beams, then the openness, from the nearby texels that are about as far away.
fn read_air(pixel: vec2u, metres: f32) -> vec4f {
    let last = textureDimensions(air) - 1u;
    let blend = vec2f(pixel % 2u) * 0.4 + 0.05;
    var sum = vec4f();
    var total = 0.0;
    for (var corner = 0u; corner < 4u; corner++) {
        let offset = vec2u(corner % 2u, corner / 2u);
        let texel = textureLoad(air, min(pixel / 2u + offset, last), 0);
        let shares = select(1.0 - blend, blend, offset == vec2u(1u));
        let other = bitcast<f32>(texel.z);
        let weight = shares.x * shares.y / (0.02 + abs(other - metres) / min(other, metres));
        sum += vec4f(unpack2x16float(texel.x), unpack2x16float(texel.y)) * weight;
        total += weight;
    }
    return sum / total;
}

// Neon has no shadows, so occlusion stands in; nor has it highlights where it is mirrored.
fn unshadowed_light(at: Shading, pixel: vec2u, openness: f32, is_mirror: bool) -> vec3f {
    let tile = pixel / SKL_STAGE_TILE;
    let columns = (u32(view.size.x) + SKL_STAGE_TILE - 1u) / SKL_STAGE_TILE;
    var sum = vec3f();
    for (var word = 0u; word * 32u < lights.count; word++) {
        var bits = tile_lights[(tile.y * columns + tile.x) * SKL_STAGE_LIGHT_WORDS + word];
        for (; bits != 0u; bits &= bits - 1u) {
            let light = lights.list[word * 32u + firstTrailingBit(bits)];
            let gloss = 1.0 - light.is_neon * f32(is_mirror);
            sum += light_from(light, at, gloss) * mix(1.0, openness, light.is_neon);
        }
    }
    return sum;
}

fn shadow_wander(pixel: vec2f) -> vec2f {
    let angle = 2.0 * PI * (pixel_noise(pixel) + 3.0 * view.sample_share);
    return vec2f(cos(angle), sin(angle)) * sqrt(view.sample_share) * PENUMBRA_TEXELS;
}

fn shadowed_light(at: Shading, wander: vec2f) -> vec3f {
    var sum = vec3f();
    for (var index = 0u; index < lights.shadow_count; index++) {
        let place = shadow_place(index, at, wander);
        var share = vec3f(shadow_at(place));
        if HAS_STAINS {
            let uv = (place.xy + 0.5) / vec2f(textureDimensions(stains));
            let stain = textureSampleLevel(stains, linear, uv, 0.0) * (1.0 - place.w);
            share *= 1.0 - stain.a + SKL_STAGE_BRIGHTEST_STAIN * stain.rgb;
        }
        sum += light_from(lights.list[index], at, 1.0) * share;
    }
    return sum;
}

fn surface_radiance(pixel: vec2u, depth: f32, openness: f32) -> vec3f {
    let surface = read_surface(pixel, depth);
    let at = shading_of(surface);
    let is_mirror = MIRROR_TAPS > 0u && is_floor(at);
    var around = surroundings(at) * openness;
    if MIRROR_TAPS > 0u {
        if is_mirror {
            around = floor_reflection(at, vec2f(pixel), depth);
        }
    }
    var radiance = surface.glow + at.diffuse * ambient_from(at.normal) * openness;
    radiance += at.through * ambient_from(-at.normal) * (0.5 * openness);
    radiance += mirrored_share(at) * around;
    radiance += shadowed_light(at, shadow_wander(vec2f(pixel)));
    return radiance + unshadowed_light(at, pixel, openness, is_mirror);
}

@compute @workgroup_size(SKL_STAGE_GROUP, SKL_STAGE_GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if is_outside(id.xy, textureDimensions(lit)) {
        return;
    }
    let depth = textureLoad(depths, id.xy, 0).x;
    if HAS_CARD {
        if depth <= 0.0 || textureLoad(glows, id.xy, 0).r < 0.0 {
            textureStore(lit, id.xy, vec4f(vec3f(view.card), 1.0));
            return;
        }
    }
    let ray = ray_through(vec2f(id.xy));
    let direction = normalize(ray);
    var beams_and_openness = vec4f(0.0, 0.0, 0.0, 1.0);
    if HAS_AIR {
        beams_and_openness = read_air(id.xy, distance_at(depth));
    }
    var radiance: vec3f;
    if depth > 0.0 {
        radiance = surface_radiance(id.xy, depth, beams_and_openness.a);
    } else {
        radiance = sky_radiance(direction);
    }
    let clearness = haze_transmittance(direction, distance_at(depth) * length(ray));
    radiance = mix(sky.haze, min(radiance, vec3f(BRIGHTEST)), clearness) + beams_and_openness.rgb;
    textureStore(lit, id.xy, vec4f(radiance, 1.0));
}
