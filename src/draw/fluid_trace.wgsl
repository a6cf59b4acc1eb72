// Casts a ray for each texel of the fluid's reduced resolution. They pass through pixels' corners,
// so an outline that crosses a pixel also parts the four round it.
#include "draw/liquid_trace.wgsl"
#include "draw/smoke_trace.wgsl"

@group(0) @binding(9) var traces: texture_storage_2d<rgba32uint, write>;
@group(0) @binding(10) var<storage, read_write> notes: array<u32>;

@compute @workgroup_size(SKL_FLUID_GROUP_WIDTH, SKL_FLUID_GROUP_HEIGHT)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if (all(id.xy == vec2u())) {
        notes[edge_count_index()] = 0u;
    }
    let texel = fluid.texels.xy + id.xy;
    if (any(texel >= fluid.texels.zw)) {
        return;
    }
    let pixel = vec2f(texel) / fluid.scale;
    if (DRAWN_AS == SKL_AS_SMOKE) {
        textureStore(traces, texel, pack_smoke(trace_smoke(pixel)));
    } else {
        textureStore(traces, texel, pack_hit(trace_liquid(pixel)));
    }
}
