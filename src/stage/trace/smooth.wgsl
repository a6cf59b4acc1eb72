// Averages a block of sites, which between them have every direction once. The block's middle is
// half a site after this one.
#include "stage/trace/signals.wgsl"

@group(0) @binding(5) var smooth_occlusion: texture_storage_2d<rgba16float, write>;
@group(0) @binding(6) var smooth_shares: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(SKL_STAGE_GROUP, SKL_STAGE_GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    const BLOCK = i32(SKL_SITE_BLOCK);
    const ENOUGH_SITES = 7.0;
    let site = site_at(vec2i(id.xy));
    if is_outside(id.xy, textureDimensions(sites)) || site.metres <= 0.0 {
        return;
    }
    let first = clamp(vec2i(id.xy) - 1, vec2i(), max(vec2i(textureDimensions(sites)) - BLOCK, vec2i()));
    var sums: Sums;
    for (var index = 0; index < BLOCK * BLOCK; index++) {
        add_site(&sums, first + vec2i(index % BLOCK, index / BLOCK), 1.0, site);
    }
    let mean = mean_of(sums, ENOUGH_SITES);
    if HAS_OCCLUSION {
        textureStore(smooth_occlusion, id.xy, mean[0]);
    }
    if HAS_LAMPS {
        textureStore(smooth_shares, id.xy, mean[1]);
    }
}
