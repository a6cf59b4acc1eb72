// What the G-buffer keeps of a surface.
#include "stage/surface.wgsl"
#include "stage/view.wgsl"

struct Targets {
    @location(0) albedo: vec4f, // Its square root, which spends the bits on the darks; metallic.
    @location(1) normal: vec4f, // With roughness, or for a fabric with -1 - roughness.
    @location(2) glow: vec4f,   // With the face's number. Negative red is held out.
    @location(3) travel: vec4f, // Metres that it has moved in the world, in `view.elapsed`.
}

fn targets_of(surface: Surface, face: f32, travel: vec3f) -> Targets {
    let roughness = select(surface.roughness, -1.0 - surface.roughness, surface.is_fabric);
    return Targets(vec4f(sqrt(saturate(surface.albedo)), surface.metallic),
                   vec4f(surface.normal, roughness), vec4f(min(surface.glow, vec3f(BRIGHTEST)), face),
                   vec4f(travel, 0.0));
}
