// Which face covers each of a pixel's four samples. It shades nothing: see edges.wgsl.
#include "stage/geometry/silhouette.wgsl"
#include "stage/view.wgsl"

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Fragment {
    let corner = corner_at(index);
    return silhouette_at(corner, u32(face_number(props[corner.prop].seed, mesh_words[corner.triangle].w)));
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    return vec4f(f32(mark_of(in)) / f32(SKL_STAGE_FACES));
}
