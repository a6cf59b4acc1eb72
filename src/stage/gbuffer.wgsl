// Opaque surfaces, into the G-buffer.
#include "stage/material.wgsl"

struct Targets {
    @location(0) albedo: vec4f, // Its square root, which spends the bits on the darks; metallic.
    @location(1) normal: vec4f, // With roughness.
    @location(2) glow: vec4f,   // With the face's number.
}

@fragment
fn fragment(in: Fragment) -> Targets {
    let surface = surface_of(in);
    return Targets(vec4f(sqrt(saturate(surface.albedo)), surface.metallic),
                   vec4f(surface.normal, surface.roughness),
                   vec4f(min(surface.glow, vec3f(BRIGHTEST)), in.face_and_core.x));
}
