// Which face covers each of a pixel's four samples. It shades nothing: see edges.wgsl.
#include "stage/geometry/shapes.wgsl"

struct Fragment {
    @builtin(position) pixel: vec4f,
    @location(0) @interpolate(flat) face: f32,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) which: u32) -> Fragment {
    let instance = instances[which];
    let corner = vertices[index];
    let position = placed(local_position(corner, instance), instance);
    return Fragment(view.to_clip * vec4f(position, 1.0), face_number(instance.seed, corner.face));
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    return vec4f(in.face / f32(SKL_STAGE_FACES));
}
