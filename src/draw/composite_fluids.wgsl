// Blends the fluids over the host's colour.
#include "draw/fluid_corner.wgsl"
#include "draw/mask.wgsl"

@fragment
fn fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return for_target(fluid_color(vec2u(position.xy)));
}
