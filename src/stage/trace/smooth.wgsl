// Averages a block of sites, which between them have every direction once. The block's middle is
// half a site after this one.
#include "stage/trace/signals.wgsl"

@group(0) @binding(5) var smooth_occlusion: texture_storage_2d<rgba16float, write>;
@group(0) @binding(6) var smooth_shares: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(SKL_STAGE_GROUP, SKL_STAGE_GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    const BLOCK = i32(SKL_SITE_BLOCK);
    let site = site_at(vec2i(id.xy));
    if is_outside(id.xy, textureDimensions(sites)) || site.metres <= 0.0 {
        return;
    }
    let first = clamp(vec2i(id.xy) - 1, vec2i(), max(vec2i(textureDimensions(sites)) - BLOCK, vec2i()));
    var sums: Sums;
    for (var index = 0; index < BLOCK * BLOCK; index++) {
        let texel = first + vec2i(index % BLOCK, index / BLOCK);
        add_site(&sums, texel, kinship(site_at(texel), site.position, site.normal, site.metres));
    }
    let means = means_of(sums);
    if HAS_OCCLUSION {
        textureStore(smooth_occlusion, id.xy, vec4f(means.occlusion, 0.0));
    }
    if HAS_LAMPS {
        textureStore(smooth_shares, id.xy, means.shares);
    }
}
