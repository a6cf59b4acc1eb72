// For the passes that write a view's lights.
#include "base/random.wgsl"
#include "draw/light.wgsl"

@group(0) @binding(21) var<storage, read_write> light_quads: array<vec4u>;

fn store_light(index: u32, light: skl_light) {
    let first = index * SKL_LIGHT_QUADS;
    let is_dark = all(light.intensity <= vec3f());
    light_quads[first] = bitcast<vec4u>(vec4f(light.start, light.radius));
    light_quads[first + 1u] = bitcast<vec4u>(vec4f(light.end, select(light.range, 0.0, is_dark)));
    light_quads[first + 2u] = vec4u(bitcast<vec3u>(light.intensity), light.flags);
    light_quads[first + 3u] = bitcast<vec4u>(vec4f(light.cone_axis, light.cone_offset));
}

// From 1 - depth to 1. It is the twin of skl_flicker.
fn flickering(depth: f32, seed: u32, moment: skl_light_placing) -> f32 {
    return 1.0 - depth * mix(random(seed, moment.beat), random(seed, moment.beat + 1u), moment.phase);
}
