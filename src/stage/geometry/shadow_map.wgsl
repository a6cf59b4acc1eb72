// Depth as a light sees it.
#include "stage/geometry/shapes.wgsl"

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) which: u32)
    -> @builtin(position) vec4f {
    let instance = instances[which];
    return view.to_clip * vec4f(placed(local_position(vertices[index], instance), instance), 1.0);
}
