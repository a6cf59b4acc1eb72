// As coverage.wgsl, for bodies.
#include "stage/figures/place.wgsl"

@fragment
fn fragment(point: FigurePoint, @builtin(front_facing) is_front_facing: bool) -> @location(0) vec4f {
    return vec4f(figure_face(point, is_front_facing) / f32(SKL_STAGE_FACES));
}
