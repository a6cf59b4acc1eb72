// Transparent props, lit and blended over the picture.
#include "stage/materials/glazing.wgsl"
#include "stage/geometry/material.wgsl"

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    return glazed(surface_of(in), in.color.a, in.pixel);
}
