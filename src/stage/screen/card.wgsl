// A transparent backdrop is drawn as a plain grey card.
#include "stage/gbuffer.wgsl"

override HAS_CARD: bool;

// Alpha starts at 0, so that it gathers the cover of what is drawn over the picture.
fn carded(radiance: vec3f, pixel: vec2u, depth: f32) -> vec4f {
    var is_card = false;
    if HAS_CARD {
        is_card = depth <= 0.0 || textureLoad(glows, pixel, 0).r < 0.0;
    }
    return vec4f(select(radiance, vec3f(view.card), is_card), 0.0);
}
