// Clears the visibility buffer, which a render pass is slower to do.
#include "stage/stage_shared.h"

@group(0) @binding(0) var seen: texture_storage_2d<r32uint, write>;

@compute @workgroup_size(SKL_STAGE_GROUP, SKL_STAGE_GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < textureDimensions(seen)) {
        textureStore(seen, id.xy, vec4u(SKL_SEEN_NOTHING));
    }
}
