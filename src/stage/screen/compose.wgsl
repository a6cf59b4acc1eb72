// Adds to the direct light all that comes from round about, and the sky and the air.
#include "stage/gbuffer.wgsl"
#include "stage/lights/beams.wgsl"
#include "stage/screen/reflection.wgsl"
#include "stage/screen/surroundings.wgsl"

@group(0) @binding(5) var<uniform> sky: skl_stage_sky;
@group(0) @binding(6) var direct: texture_2d<f32>;
@group(0) @binding(7) var opennesses: texture_2d<f32>;
@group(0) @binding(8) var air: texture_2d<f32>;
@group(0) @binding(9) var mirror: texture_2d<f32>;
@group(0) @binding(10) var mirror_depths: texture_2d<f32>;
@group(0) @binding(11) var linear: sampler;
@group(0) @binding(12) var lit: texture_storage_2d<rgba16float, write>;

override HAS_CARD: bool;

fn surface_radiance(pixel: vec2u, depth: f32) -> vec3f {
    let surface = read_surface(pixel, depth);
    let at = shading_of(surface);
    let openness = texel_or_blank(opennesses, pixel).rg;
    var around = surroundings(at) * openness.g;
    if MIRROR_TAPS > 0u {
        if is_on_mirror(at.position, at.normal) {
            around = floor_reflection(at, vec2f(pixel), depth);
        }
    }
    var radiance = surface.glow + at.diffuse * ambient_from(at.normal) * openness.r;
    radiance += at.through * ambient_from(-at.normal) * (0.5 * openness.r);
    return radiance + mirrored_share(at) * around + textureLoad(direct, pixel, 0).rgb;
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
    var radiance: vec3f;
    if depth > 0.0 {
        radiance = surface_radiance(id.xy, depth);
    } else {
        radiance = sky_radiance(direction);
    }
    let clearness = haze_transmittance(direction, distance_at(depth) * length(ray));
    radiance = mix(sky.haze, min(radiance, vec3f(BRIGHTEST)), clearness) + beams_at(id.xy, depth);
    textureStore(lit, id.xy, vec4f(radiance, 1.0));
}
