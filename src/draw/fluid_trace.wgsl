// Casts a ray for each texel of the fluid's reduced resolution.
#include "draw/liquid_trace.wgsl"
#include "draw/smoke_trace.wgsl"

@group(0) @binding(9) var traces: texture_storage_2d<rgba32uint, write>;

@compute @workgroup_size(SKL_FLUID_GROUP_WIDTH, SKL_FLUID_GROUP_HEIGHT)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let texel = fluid.texels.xy + id.xy;
    if (any(texel >= fluid.texels.zw)) {
        return;
    }
    let pixel = (vec2f(texel) + 0.5) / fluid.scale;
    if (DRAWN_AS == SKL_AS_SMOKE) {
        textureStore(traces, texel, pack_smoke(trace_smoke(pixel)));
    } else {
        textureStore(traces, texel, pack_hit(trace_liquid(pixel)));
    }
}
