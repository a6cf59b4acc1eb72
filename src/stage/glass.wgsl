// Transparent surfaces, lit and blended over the picture.
#include "draw/veil.wgsl"
#include "stage/material.wgsl"
#include "stage/shading.wgsl"

@group(0) @binding(3) var<uniform> sky: skl_stage_sky;
@group(0) @binding(4) var<uniform> lights: skl_stage_lights;
@group(0) @binding(5) var shadow_atlas: texture_2d<f32>;
@group(0) @binding(6) var<uniform> fluid_pixels: vec4u;
@group(0) @binding(7) var<storage> veil_spans: array<vec2f>;
@group(0) @binding(8) var<storage> veil_tints: array<vec2u>;

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let surface = surface_of(in);
    let opacity = in.color.a;
    var at = shading_of(surface);
    at.diffuse *= opacity;

    // Clear glass still reflects.
    let mirrored = mirrored_share(at);
    var radiance = surface.glow * opacity + at.diffuse * ambient_from(at.normal);
    radiance += mirrored * surroundings(at) + shadowed_light(at, vec2f());
    for (var index = lights.shadow_count; index < lights.count; index++) {
        radiance += light_from(lights.list[index], at, 1.0);
    }
    let cover = mix(opacity, 1.0, mirrored.g * (1.0 - surface.metallic));
    let clearness = haze_transmittance(-at.to_eye, distance(view.eye, at.position));
    let color = vec4f(mix(sky.haze * cover, min(radiance, vec3f(BRIGHTEST)), clearness), cover);
    return veiled(color, vec2u(in.pixel.xy), distance_at(in.pixel.z), fluid_pixels, u32(view.size.x));
}
