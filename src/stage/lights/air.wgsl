// At half size: the light that the air scatters from lamps to the eye, and the distance.
#include "stage/lights/lights.wgsl"

@group(0) @binding(1) var<uniform> sky: skl_stage_sky;
@group(0) @binding(2) var depths: texture_2d<f32>;
@group(0) @binding(3) var air: texture_storage_2d<rgba16float, write>;

const SCATTERING = 0.0012; // Per metre and steradian, where `beams` is 1.
const BEAM_STEPS = 4u;
const FARTHEST_LAMP = 1.0e5; // Metres. What is farther is a sun.

// Integrates over the angle that the ray spans at the lamp, in which the inverse-square law is
// constant (Kulla and Fajardo, 2012), and only where that angle lies in the lamp's cone.
fn beam(light: skl_stage_light, direction: vec3f, metres: f32) -> vec3f {
    let to_lamp = light.start - view.eye;
    let closest = dot(to_lamp, direction);
    let aside = direction * closest - to_lamp;
    let gap = sqrt(dot(aside, aside) + light.radius * light.radius);
    let axis = vec2f(dot(light.cone_axis, aside) / gap + 1.0e-6, dot(light.cone_axis, direction));
    let middle = atan2(axis.y, axis.x);
    let spread = acos(clamp(-light.cone_offset / length(axis), -1.0, 1.0));
    let first = max(atan(-closest / gap), middle - spread);
    let span = max(min(atan((metres - closest) / gap), middle + spread) - first, 0.0);

    var sum = 0.0;
    for (var index = 0u; index < BEAM_STEPS; index++) {
        let angle = first + span * (f32(index) + 0.5) / f32(BEAM_STEPS);
        let toward = vec2f(cos(angle), sin(angle));
        let reach = gap / max(toward.x * light.range, 1.0e-6);
        let mask = saturate(dot(axis, toward) + light.cone_offset) * saturate(1.0 - reach * reach);
        sum += mask * mask;
    }
    let is_near = length(to_lamp) < FARTHEST_LAMP;
    return light.intensity * select(0.0, sum * span / (gap * f32(BEAM_STEPS)), is_near);
}

@compute @workgroup_size(SKL_STAGE_GROUP, SKL_STAGE_GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if is_outside(id.xy, textureDimensions(air)) {
        return;
    }
    let metres = distance_at(textureLoad(depths, id.xy * 2u, 0).x);
    let ray = ray_through(vec2f(id.xy * 2u));
    var glow = vec3f();
    for (var index = 0u; index < lights.lamp_count; index++) {
        glow += beam(lights.list[index], normalize(ray), metres * length(ray));
    }
    glow = min(glow * SCATTERING * sky.beams, vec3f(BRIGHTEST));
    textureStore(air, id.xy, vec4f(glow, min(metres, 6.0e4)));
}
