// Shows one part of the G-buffer. The sky is black.
#include "stage/gbuffer.wgsl"

@group(0) @binding(5) var shown: texture_storage_2d<rgba16float, write>;

override SHOWN: u32; // In the order of skirl_debug_view, from its albedo.

const HALF_DEPTH_METRES = 4.0;

fn part_of(surface: Surface, depth: f32) -> vec3f {
    switch SHOWN {
        case 0u: { return surface.albedo; }
        case 1u: { return 0.5 + 0.5 * surface.normal; }
        case 2u: { return vec3f(surface.roughness); }
        case 3u: { return vec3f(surface.metallic); }
        case 4u: { return max(surface.glow, vec3f()); }
        default: { return vec3f(HALF_DEPTH_METRES / (HALF_DEPTH_METRES + distance_at(depth))); }
    }
}

@compute @workgroup_size(SKL_STAGE_GROUP, SKL_STAGE_GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if is_outside(id.xy, textureDimensions(shown)) {
        return;
    }
    let depth = textureLoad(depths, id.xy, 0).x;
    let part = select(vec3f(), part_of(read_surface(id.xy, depth), depth), depth > 0.0);
    textureStore(shown, id.xy, vec4f(part, 1.0));
}
