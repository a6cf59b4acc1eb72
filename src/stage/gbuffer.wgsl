// Opaque props, into the G-buffer.
#include "stage/gbuffer_targets.wgsl"
#include "stage/material.wgsl"

@fragment
fn fragment(in: Fragment) -> Targets {
    return targets_of(surface_of(in), in.face_and_core.x);
}
