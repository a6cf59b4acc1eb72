// Solid bodies, into the G-buffer.
#include "stage/figures/surface.wgsl"
#include "stage/gbuffer_targets.wgsl"

@fragment
fn fragment(point: FigurePoint, @builtin(front_facing) is_front_facing: bool) -> Targets {
    return targets_of(figure_surface(point, is_front_facing), figure_face(point, is_front_facing),
                      point.travel);
}
