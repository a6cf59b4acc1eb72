// Terrain, as a lamp sees it.
#include "stage/land/vertices.wgsl"

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return view.to_clip * vec4f(vertices[index].position, 1.0);
}
