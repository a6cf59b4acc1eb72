// Which of the listed triangles covers each pixel.
#include "stage/geometry/silhouette.wgsl"
#include "stage/stage_shared.h"

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Fragment {
    let corner = corner_at(index);
    return silhouette_at(corner, (SKL_SEEN_PROP << SKL_SEEN_SHIFT) | corner.place);
}

@fragment
fn fragment(in: Fragment) -> @location(0) u32 {
    return mark_of(in);
}
