// How a surface reflects light. It keeps energy: what GGX loses to scattering more than once is
// given back (Turquin, 2019), and only what the gloss leaves is diffused.
#include "draw/surfaces.wgsl"
#include "stage/surface.wgsl"
#include "stage/view.wgsl"

const DIELECTRIC_REFLECTANCE = 0.04;
const LEAST_ROUGHNESS = 0.06;
const CANOPY_GLOSS = 0.12; // Leaves hide the rest of each other's.

// Least-squares fits to integrals of `microfacets` over the hemisphere. See gloss_integrals.
const WHITE_FIT = mat4x4f(0.9989, -0.3663, -1.2301, 1.5228,
                          0.6663, 0.6187, -2.1862, 1.0792,
                          3.6599, -22.3113, 31.032, -12.7356,
                          -9.8238, 40.5277, -52.2232, 21.6991);
const GRAZING_FIT = mat4x4f(0.0005, 0.0076, -0.1826, 0.2412,
                            -0.0145, 0.1122, 1.4882, -2.0233,
                            0.0782, -0.8896, 0.8391, 2.989,
                            -0.0663, 0.7975, -2.2906, -0.0576);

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
    regained: vec3f, // Light that is mirrored any number of times, over that which is once.
    mirrored: vec3f,
}

fn fifth_power(x: f32) -> f32 {
    let square = x * x;
    return square * square * x;
}

fn powers_of(x: f32) -> vec4f {
    return vec4f(1.0, x, x * x, x * x * x);
}

// The two terms of Karis's split sum (2013): the share of light that white microfacets mirror
// once, and the mean weight of Schlick's grazing term in it.
fn gloss_integrals(facing: f32, roughness: f32) -> vec2f {
    let alpha = roughness * roughness;
    let slant = 1.0 - facing;
    let slants = vec4f(1.0, slant, slant * slant * slant, fifth_power(slant));
    return saturate(vec2f(dot(powers_of(alpha / (0.5 * facing + alpha)), WHITE_FIT * powers_of(alpha)),
                          dot(slants, GRAZING_FIT * powers_of(1.0 / (1.0 + 8.0 * alpha)))));
}

fn shading_of(surface: Surface) -> Shading {
    let to_eye = normalize(view.eye - surface.position);
    let facing = clamp(dot(surface.normal, to_eye), 1.0e-3, 1.0);
    let pigment = surface.albedo * (1.0 - surface.metallic);
    let reflectance = mix(vec3f(DIELECTRIC_REFLECTANCE), surface.albedo, surface.metallic);
    let roughness = clamp(surface.roughness, LEAST_ROUGHNESS, 1.0);
    let canopy = saturate(surface.roughness - 1.0);
    let sheen = select(vec3f(), fabric_sheen(pigment, facing, sheen_of(surface.roughness)), surface.is_fabric);
    let unhidden = mix(1.0, CANOPY_GLOSS, canopy);
    let integrals = gloss_integrals(facing, roughness);
    let regained = (1.0 + reflectance * (1.0 / integrals.x - 1.0)) * unhidden;
    let mirrored = mix(reflectance, vec3f(1.0), integrals.y) * integrals.x * regained;
    // Of what is not metal, the share that the gloss leaves. It is what a white surface would have.
    let white = mix(DIELECTRIC_REFLECTANCE, 1.0, surface.metallic);
    let white_mirrored = mix(white, 1.0, integrals.y) * mix(integrals.x, 1.0, white) * unhidden;
    let left = (1.0 - white_mirrored) / max(1.0 - surface.metallic, 1.0e-4);
    return Shading(surface.position, surface.normal, to_eye, reflect(-to_eye, surface.normal),
                   facing, (pigment + sheen) * left, reflectance, roughness,
                   select(vec3f(), fabric_translucency(pigment), surface.is_fabric), vec3f(),
                   regained, mirrored);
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
    return fresnel * at.regained * (peak * peak * visibility / PI);
}

// The share of its surroundings that a surface mirrors.
fn mirrored_share(at: Shading) -> vec3f {
    return at.mirrored;
}
