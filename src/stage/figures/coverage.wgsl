// As coverage.wgsl, for bodies.
#include "stage/figures/maps.wgsl"

@fragment
fn fragment(point: FigurePoint, @builtin(front_facing) is_front_facing: bool) -> @location(0) vec4f {
    if figure_has_hole(point) {
        discard;
    }
    return vec4f(figure_face(point, is_front_facing) / f32(SKL_STAGE_FACES));
}
