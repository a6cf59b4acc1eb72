// Copies the host's depth into the view's own, and leaves the colour alone. The including shader
// binds `host_depth`, and has the fragment stage.
#include "draw/view.wgsl"

struct Copy {
    @location(0) color: vec4f,
    @builtin(frag_depth) depth: f32,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return screen_corner(index);
}
