// The twin of skl_near_solid. The including shader binds `colliders`.
#include "bodies/place.wgsl"
#include "fields/solids.wgsl"

fn near_solid(solid: u32, base: vec3f, offset: vec3f) -> Nearness {
    return solid_near(solid, tick.anchor + base, tick.anchor_error + offset, turn.share);
}
