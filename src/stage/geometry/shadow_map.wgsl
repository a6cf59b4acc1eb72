// Depth as a light sees it. Only cut-outs have the fragment stage.
#include "stage/geometry/silhouette.wgsl"

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Fragment {
    return silhouette_at(corner_at(index), 0u);
}

@fragment
fn fragment(in: Fragment) {
    _ = mark_of(in);
}
