// Opaque props, into the G-buffer.
#include "stage/gbuffer_targets.wgsl"
#include "stage/geometry/material.wgsl"

override IS_HELD_OUT: bool;

@fragment
fn fragment(in: Fragment) -> Targets {
    var targets = targets_of(surface_of(in), in.face_and_core.x, vec3f());
    if IS_HELD_OUT {
        targets.glow.r = -1.0;
    }
    return targets;
}
