// Shows motion, to the right in red and down in green, by its square root about a middle grey. Or
// it shows the reactive mask in red, and the overlay in green.
#include "stage/stage_shared.h"
#include "stage/temporal/texels.wgsl"

@group(0) @binding(0) var values: texture_2d<f32>;
@group(0) @binding(1) var overlay: texture_2d<f32>;
@group(0) @binding(2) var shown: texture_storage_2d<rgba16float, write>;

override SHOWS_MOTION: bool;

const FASTEST_PIXELS = 64.0;
const OVERLAY_GAIN = 4.0;

@compute @workgroup_size(SKL_STAGE_GROUP, SKL_STAGE_GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= textureDimensions(shown)) {
        return;
    }
    let value = texel(values, vec2i(id.xy));
    let over = texel(overlay, vec2i(id.xy));
    let motion = vec3f(0.5 - 0.5 * sign(value.xy) * sqrt(abs(value.xy) / FASTEST_PIXELS), 0.5);
    let reactive = vec3f(value.r, OVERLAY_GAIN * max(peak_of(over.rgb), over.a), 0.0);
    textureStore(shown, id.xy, vec4f(saturate(select(reactive, motion, SHOWS_MOTION)), 1.0));
}
