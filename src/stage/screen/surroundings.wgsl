// What a surface mirrors where nothing nearer is known. The including pass binds `sky`.
#include "stage/materials/shading.wgsl"
#include "stage/sky.wgsl"

// Never darker than the ambient light, so that metal can be made out under a black sky.
fn surroundings(at: Shading) -> vec3f {
    let ambient = ambient_from(at.reflected);
    let blur = (at.roughness - LEAST_ROUGHNESS) / (1.0 - LEAST_ROUGHNESS);
    return mix(max(sky_gradient(at.reflected), ambient), ambient, blur);
}
