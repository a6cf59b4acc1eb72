// Enlarges the bounce or the reflections, for a debug view.
#include "stage/gbuffer.wgsl"
#include "stage/screen/sketch.wgsl"

@group(0) @binding(7) var shown: texture_2d<f32>;
@group(0) @binding(8) var debug: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(SKL_STAGE_GROUP, SKL_STAGE_GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if is_outside(id.xy, textureDimensions(debug)) {
        return;
    }
    let depth = textureLoad(depths, id.xy, 0).x;
    var light = vec3f();
    if depth > 0.0 {
        let surface = read_surface(id.xy, depth);
        light = enlarged(shown, id.xy, depth, surface.normal, surface.roughness).rgb;
    }
    textureStore(debug, id.xy, vec4f(light, 1.0));
}
