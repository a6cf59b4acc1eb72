// Which reflections are images, from the mirror or the screen. skl_stage_add_imaged sets this up.
#include "stage/materials/shading.wgsl"
#include "stage/screen/screen_shared.h"

override HAS_MIRROR: bool = false;
override HAS_REFLECTIONS: bool = false;

const IMAGE_FADE = 0.15; // In roughness.
const FRAME_FADE = 0.15; // Of half the picture.

// Images fade out with roughness: later at a slant, where a lobe is narrower.
fn glossiness(at: Shading) -> f32 {
    let roughest = SKL_SCREEN_ROUGHEST - IMAGE_FADE * at.facing;
    return 1.0 - smoothstep(roughest - IMAGE_FADE, roughest, at.roughness);
}

// The mirror's picture holds for gentle ripples. Steeper ones are left to the screen.
fn mirror_share(at: Shading) -> f32 {
    let is_on = HAS_MIRROR && is_on_mirror(at.position, at.normal);
    return select(0.0, saturate((at.normal.y - 0.9) * 20.0), is_on);
}

// How far a surface already shows the image of a glowing point, and so must not have its highlight.
fn imaged_share(at: Shading, point: vec3f) -> f32 {
    var share = mirror_share(at);
    if HAS_REFLECTIONS {
        let clip = view.to_clip * vec4f(point, 1.0);
        let inside = clip.w - max(abs(clip.x), abs(clip.y));
        share = max(share, saturate(inside / (FRAME_FADE * abs(clip.w) + 1.0e-6)));
    }
    return share * glossiness(at);
}
