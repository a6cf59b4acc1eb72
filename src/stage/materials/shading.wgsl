// How a surface reflects light.
#include "draw/surfaces.wgsl"
#include "stage/surface.wgsl"
#include "stage/view.wgsl"

const DIELECTRIC_REFLECTANCE = 0.04;
const LEAST_ROUGHNESS = 0.06;

// What every light needs of a surface.
struct Shading {
    position: vec3f,
    normal: vec3f,
    to_eye: vec3f,
    reflected: vec3f,
    facing: f32,
    diffuse: vec3f,
    reflectance: vec3f, // Head on.
    roughness: f32,
    through: vec3f, // The albedo for light from behind...
    within: vec3f,  // ...and for light from any side, which a jelly scatters.
}

fn shading_of(surface: Surface) -> Shading {
    let to_eye = normalize(view.eye - surface.position);
    let facing = clamp(dot(surface.normal, to_eye), 1.0e-3, 1.0);
    let pigment = surface.albedo * (1.0 - surface.metallic);
    let sheen = select(vec3f(), fabric_sheen(pigment, facing, surface.roughness), surface.is_fabric);
    return Shading(surface.position, surface.normal, to_eye, reflect(-to_eye, surface.normal),
                   facing, pigment + sheen,
                   mix(vec3f(DIELECTRIC_REFLECTANCE), surface.albedo, surface.metallic),
                   clamp(surface.roughness, LEAST_ROUGHNESS, 1.0),
                   select(vec3f(), fabric_translucency(pigment), surface.is_fabric), vec3f());
}

fn fifth_power(x: f32) -> f32 {
    let square = x * x;
    return square * square * x;
}

// GGX with Schlick's Fresnel and Hammon's fit of Smith's visibility.
fn microfacets(at: Shading, to_light: vec3f, alpha: f32) -> vec3f {
    let halfway = normalize(to_light + at.to_eye * 1.0001);
    let alignment = saturate(dot(at.normal, halfway));
    let lit = saturate(dot(at.normal, to_light));
    let peak = alpha / (1.0 - alignment * alignment * (1.0 - alpha * alpha));
    let visibility = 0.5 / mix(2.0 * lit * at.facing, lit + at.facing, alpha);
    let grazing = fifth_power(saturate(1.0 - dot(halfway, at.to_eye)));
    let fresnel = mix(at.reflectance, vec3f(1.0), grazing);
    return fresnel * (peak * peak * visibility / PI);
}

// The share of its surroundings that a surface mirrors: Lagarde's Fresnel for rough surfaces.
fn mirrored_share(at: Shading) -> vec3f {
    let grazing = max(vec3f(1.0 - at.roughness), at.reflectance);
    return mix(at.reflectance, grazing, fifth_power(1.0 - at.facing));
}
