// Lights a surface that is not in the G-buffer. skl_stage_add_glazing binds what it needs.
#include "draw/veil.wgsl"
#include "stage/lights/lights.wgsl"
#include "stage/screen/surroundings.wgsl"
#include "stage/shadows/shadows.wgsl"

@group(0) @binding(12) var<uniform> sky: skl_stage_sky;
@group(0) @binding(13) var<uniform> fluid_pixels: vec4u;
@group(0) @binding(14) var<storage> veil_spans: array<vec2f>;
@group(0) @binding(15) var<storage> veil_tints: array<vec2u>;

fn forward_radiance(at: Shading) -> vec3f {
    var radiance = at.diffuse * ambient_from(at.normal) + at.within * sky.ambient;
    radiance += mirrored_share(at) * surroundings(at);
    let near = lamps_at(at.position);
    for (var index = 0u; index < lights.count + near.count; index++) {
        var light = lights.list[min(index, SKL_STAGE_MAX_LIGHTS - 1u)];
        if index >= lights.count {
            light = lamp_of(near, index - lights.count);
        } else if index < lights.shadow_count {
            light.intensity *= mapped_shadow(index, at, light.start - at.position, vec2f());
        }
        radiance += light_from(light, at, 1.0);
    }
    return min(radiance, vec3f(BRIGHTEST));
}

// A premultiplied colour, through the haze and the fluids in front of it.
fn from_afar(color: vec4f, at: Shading, pixel: vec4f) -> vec4f {
    let clearness = haze_transmittance(-at.to_eye, distance(view.eye, at.position));
    let hazy = vec4f(mix(sky.haze * color.a, color.rgb, clearness), color.a);
    return veiled(hazy, vec2u(pixel.xy), distance_at(pixel.z), fluid_pixels, u32(view.size.x));
}

// Premultiplied. Clear glass still reflects.
fn glazed(surface: Surface, opacity: f32, pixel: vec4f) -> vec4f {
    var at = shading_of(surface);
    at.diffuse *= opacity;
    at.through *= opacity;
    let radiance = min(surface.glow * opacity + forward_radiance(at), vec3f(BRIGHTEST));
    let cover = mix(opacity, 1.0, mirrored_share(at).g * (1.0 - surface.metallic));
    return from_afar(vec4f(radiance, cover), at, pixel);
}
