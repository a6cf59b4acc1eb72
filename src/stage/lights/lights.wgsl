// The light that suns and lamps give a surface. skl_stage_add_lights binds them.
#include "draw/light_lists.wgsl"
#include "stage/lights/lights_shared.h"
#include "stage/materials/shading.wgsl"

@group(0) @binding(22) var<uniform> lights: skl_stage_lights;

fn is_sun(light: skl_light) -> bool {
    const FARTHEST_LAMP = 1.0e5; // Metres.
    return light.range > FARTHEST_LAMP * FARTHEST_LAMP;
}

// The lamps that may reach a place in view.
fn lamps_at(position: vec3f) -> LightList {
    return lights_at(position - view.eye);
}

// How far a place is outside the cone of a lamp's map, from 0 to 1. There its shadows are traced.
fn beyond_map(map: u32, light: skl_light, position: vec3f) -> f32 {
    const BLEND = 0.08; // As a cosine.
    let along = dot(normalize(position - 0.5 * (light.start + light.end)), lights.map_aims[map].xyz);
    return saturate(1.0 - (along - cos(SKL_LAMP_MAP_ANGLE)) / BLEND);
}

fn is_mapped(light: skl_light) -> bool {
    return (light.flags & SKL_LIGHT_IS_MAPPED) != 0u;
}

fn any_lamp_of(list: LightList, index: u32) -> skl_light {
    var light = listed_light(list, index);
    light.start += view.eye;
    light.end += view.eye;
    return light;
}

// One that has a shadow map is dark here, since it is among `lights`.
fn lamp_of(list: LightList, index: u32) -> skl_light {
    var light = any_lamp_of(list, index);
    light.intensity *= f32(!is_mapped(light));
    return light;
}

struct Reflected {
    diffuse: vec3f,
    highlight: vec3f,
}

fn reflected_from(light: skl_light, at: Shading) -> Reflected {
    let mask = light_mask(light, at.position);
    if mask <= 0.0 {
        return Reflected();
    }
    let flux = spread_flux(light, at.position);
    let falling = dot(at.normal, flux);
    // A sun's flux is too small to square.
    let metres = distance(light.start, at.position) + light.radius;
    let strength = length(flux * metres) / metres;
    let scattered = at.diffuse * max(falling, 0.0) + at.through * max(-falling, 0.0) + at.within * strength;
    let arriving = light.intensity * mask;
    var parts = Reflected(arriving * scattered / PI, vec3f());
    if falling > 0.0 {
        let image = mirrored_point(light, at.position, at.reflected);
        let nearness = inverseSqrt(dot(image, image) + 1.0e-9);
        let lobe = widened_lobe(light, at.roughness * at.roughness, nearness);
        let share = falling * lobe.y * select(1.0, NEON_SHEEN, is_neon(light));
        parts.highlight = arriving * share * microfacets(at, image * nearness, lobe.x);
    }
    return parts;
}

// `gloss` scales the highlight.
fn light_from(light: skl_light, at: Shading, gloss: f32) -> vec3f {
    let parts = reflected_from(light, at);
    return parts.diffuse + gloss * parts.highlight;
}
