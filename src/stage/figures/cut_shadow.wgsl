// As depth.wgsl, where bodies have cut-outs.
#include "stage/figures/maps.wgsl"

@fragment
fn fragment(point: FigurePoint) {
    if figure_has_hole(point) {
        discard;
    }
}
