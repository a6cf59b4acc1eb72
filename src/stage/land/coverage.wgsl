// Which patch or blade covers each of a pixel's samples.
#include "stage/land/vertices.wgsl"

struct Fragment {
    @builtin(position) pixel: vec4f,
    @location(0) @interpolate(flat) share: f32,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Fragment {
    let corner = vertices[index];
    return Fragment(view.to_clip * vec4f(corner.position, 1.0), land_face(corner.seen) / f32(SKL_STAGE_FACES));
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    return vec4f(in.share);
}
