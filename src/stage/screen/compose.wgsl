// Adds to the direct light all that comes from round about, and the sky and the air.
#include "stage/lights/beams.wgsl"
#include "stage/screen/card.wgsl"
#include "stage/screen/imaged.wgsl"
#include "stage/screen/sketch.wgsl"
#include "stage/screen/surroundings.wgsl"

@group(0) @binding(7) var<uniform> sky: skl_stage_sky;
@group(0) @binding(8) var direct: texture_2d<f32>;
@group(0) @binding(9) var opennesses: texture_2d<f32>;
@group(0) @binding(10) var air: texture_2d<f32>;
@group(0) @binding(11) var bounces: texture_2d<f32>;
@group(0) @binding(12) var lit: texture_storage_2d<rgba16float, write>;

// What hides the sky passes some of its light on. It is taken to be as pale as the surface, and as
// open, which sums as a geometric series: a white corner is as bright as a white wall.
fn sky_share(openness: f32, albedo: vec3f) -> vec3f {
    return openness / max(1.0 - saturate(albedo) * (1.0 - openness), vec3f(1.0e-3));
}

fn surface_radiance(pixel: vec2u, depth: f32) -> vec3f {
    let surface = read_surface(pixel, depth);
    let at = shading_of(surface);
    let openness = texel_or_blank(opennesses, pixel).rg;
    var bounce = vec4f();
    if plan.bounce_slices > 0u {
        bounce = enlarged(bounces, pixel, depth, surface.normal, surface.roughness);
    }

    // What the screen shows of the ground takes the place of the guess at its sunlight.
    let seen_ground = min(bounce.a, 0.5 - 0.5 * at.normal.y);
    let from_sky = ambient_from(at.normal) - sky.bounce * seen_ground;
    let ambient = from_sky * sky_share(openness.r, surface.albedo) + bounce.rgb;
    let around = surroundings(at) * openness.g + bounce.rgb * (1.0 - glossiness(at));
    var radiance = max(surface.glow, vec3f()) + at.diffuse * ambient + mirrored_share(at) * around;
    radiance += at.through * ambient_from(-at.normal) * (0.5 * openness.r);
    return radiance + textureLoad(direct, pixel, 0).rgb;
}

@compute @workgroup_size(SKL_STAGE_GROUP, SKL_STAGE_GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if is_outside(id.xy, textureDimensions(lit)) {
        return;
    }
    let depth = textureLoad(depths, id.xy, 0).x;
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
    textureStore(lit, id.xy, carded(radiance, id.xy, depth));
}
