// One step up the sketch's pyramids, each texel of which stands for 4 x 4 below it.
#include "stage/stage_shared.h"

@group(0) @binding(0) var fine_spans: texture_2d<f32>;
@group(0) @binding(1) var fine_shine: texture_2d<f32>;
@group(0) @binding(2) var spans: texture_storage_2d<rg32float, write>;
@group(0) @binding(3) var shine: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(SKL_STAGE_GROUP, SKL_STAGE_GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= textureDimensions(spans)) {
        return;
    }
    var span = vec2f(0.0, 1.0);
    var light = vec4f();
    for (var index = 0u; index < 16u; index++) {
        let texel = id.xy * 4u + vec2u(index % 4u, index / 4u);
        let part = textureLoad(fine_spans, texel, 0).xy;
        span = vec2f(max(span.x, part.x), select(span.y, min(span.y, part.y), part.x > 0.0));
        light += textureLoad(fine_shine, texel, 0);
    }
    textureStore(spans, id.xy, vec4f(span, 0.0, 0.0));
    textureStore(shine, id.xy, light / 16.0);
}
