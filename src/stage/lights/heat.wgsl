// How many lights each pixel's cluster lists: from blue through green to red, over the surface's
// shape. One that is full is white.
#include "stage/gbuffer.wgsl"
#include "draw/light_lists.wgsl"

@group(0) @binding(5) var heat: texture_storage_2d<rgba16float, write>;

const REDDEST = 128.0; // Lights.

@compute @workgroup_size(SKL_STAGE_GROUP, SKL_STAGE_GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if is_outside(id.xy, textureDimensions(heat)) {
        return;
    }
    let depth = textureLoad(depths, id.xy, 0).x;
    var color = vec3f();
    if depth > 0.0 {
        let surface = read_surface(id.xy, depth);
        let count = lights_at(surface.position - view.eye).count;
        let share = saturate(log2(1.0 + f32(count)) / log2(1.0 + REDDEST));
        let bands = saturate(1.5 - abs(3.4 * share - vec3f(3.0, 2.0, 1.0)));
        let is_full = count == light_grid.capacity && count < light_grid.count;
        let shade = 0.7 - 0.3 * dot(surface.normal, normalize(surface.position - view.eye));
        color = shade * select(select(bands * bands, vec3f(0.02), count == 0u), vec3f(1.0), is_full);
    }
    textureStore(heat, id.xy, vec4f(color, 1.0));
}
