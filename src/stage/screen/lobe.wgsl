// How widely roughness blurs an image.
#include "stage/screen/sketch.wgsl"

const LOBE_DEVIATION = 1.4; // Of GGX's reflected rays, in radians for each unit of alpha.
const WIDEST_BLUR = 0.08;   // As a deviation, and a share of the picture's height.

fn widest_blur() -> f32 {
    return WIDEST_BLUR * view.size.y / f32(plan.shrink);
}

// In texels. `leverage` is how far an image moves when its ray turns, as a share of the turn: 0
// where the thing touches the surface, which keeps feet sharp, and 1 for the sky.
fn blur_deviation(roughness: f32, leverage: f32) -> f32 {
    return min(LOBE_DEVIATION * roughness * roughness * leverage / texel_angle(), widest_blur());
}
