// Where each sample was in the frame before: see skl_live_sample. It also clears the particles'
// layer, which a render pass is slower to do.
#include "stage/temporal/temporal_shared.h"
#include "stage/view.wgsl"

@group(0) @binding(1) var<uniform> back: skl_stage_reprojection;
@group(0) @binding(2) var depths: texture_2d<f32>;
@group(0) @binding(3) var travels: texture_2d<f32>;
@group(0) @binding(4) var motions: texture_storage_2d<rgba16float, write>;
@group(0) @binding(5) var blank: texture_storage_2d<rgba16float, write>;

const ROUNDING_PIXELS = 0.004; // Less is no motion, so what rests is not filtered again and again.
const FAR_OFF = 60000.0;

@compute @workgroup_size(SKL_STAGE_GROUP, SKL_STAGE_GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if is_outside(id.xy, textureDimensions(motions)) {
        return;
    }
    // The position is divided by its distance, so that the sky has one too.
    let closeness = textureLoad(depths, id.xy, 0).x / view.near;
    let travel = select(vec3f(), textureLoad(travels, id.xy, 0).xyz, closeness > 0.0);
    let earlier = ray_through(vec2f(id.xy)) + (view.eye - travel) * closeness;
    let clip = back.to_clip_before * vec4f(earlier, closeness);
    let place = (clip.xy / max(clip.w, 1.0e-6) * vec2f(0.5, -0.5) + 0.5) * view.size;
    var motion = place - (vec2f(id.xy) + 0.5 + back.jitter);
    motion = select(motion, vec2f(), abs(motion) < vec2f(ROUNDING_PIXELS));
    motion = select(vec2f(FAR_OFF), clamp(motion, vec2f(-FAR_OFF), vec2f(FAR_OFF)), clip.w > 0.0);
    textureStore(motions, id.xy, vec4f(motion, min(clip.w - 1.0, FAR_OFF), 0.0));
    if !is_outside(id.xy, textureDimensions(blank)) {
        textureStore(blank, id.xy, vec4f());
    }
}
