// The lamps that have no shadow map, as a list.
#include "stage/lights/lights.wgsl"

alias skl_light = skl_stage_light;

struct LightList {
    first: u32,
    count: u32,
}

fn lamps_at(position: vec3f) -> LightList {
    return LightList(lights.shadow_count, lights.count - lights.shadow_count);
}

fn lamp_of(list: LightList, index: u32) -> skl_light {
    var light = lights.list[list.first + index];
    light.intensity *= f32(length(light.start) < 1.0e5);
    return light;
}

fn light_flux(light: skl_light, position: vec3f) -> vec3f {
    let way = 0.5 * (light.start + light.end) - position;
    let reach = dot(way, way) / (light.range * light.range);
    let mask = saturate(1.0 - reach * reach) * saturate(light.cone_offset - dot(light.cone_axis, normalize(way)));
    return normalize(way) * (mask * mask / (dot(way, way) + light.radius * light.radius));
}
