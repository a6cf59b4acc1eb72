// Walks the lights that reach a place, which is relative to the view's eye.
#include "draw/light.wgsl"

@group(0) @binding(21) var<storage> light_quads: array<vec4u>;

struct LightList {
    first: u32,
    count: u32,
}

fn lights_at(position: vec3f) -> LightList {
    if light_grid.capacity == 0u {
        return LightList(0u, light_grid.count);
    }
    let first = cluster_quad(cluster_at(position));
    return LightList(first, light_quads[first].x);
}

fn listed_light(list: LightList, index: u32) -> skl_light {
    let word = index + 1u;
    return load_light(select(light_quads[list.first + word / 4u][word % 4u], index, light_grid.capacity == 0u));
}
