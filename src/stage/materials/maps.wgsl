// What a material's maps do to a surface. skl_stage_add_materials binds them.
#include "stage/materials/maps_shared.h"
#include "stage/surface.wgsl"

@group(0) @binding(24) var materials: texture_2d<f32>;
@group(0) @binding(25) var color_layers: texture_2d_array<f32>;
@group(0) @binding(26) var data_layers: texture_2d_array<f32>;
@group(0) @binding(27) var map_sampler: sampler;

// A bit for each role that any material has. Every pixel samples those, so none does under a branch.
override MAPS: u32 = 0u;

override IS_ISOTROPIC: bool = false; // The sampler.

const SHARPEST = 0.45;              // Of the longer gradient, where it is.
const SHORTEST_SURE_NORMAL = 0.993; // Rounding to bytes alone may leave one so short.
const WIDEST_SPREAD = 0.3;          // That is added to the square of GGX's alpha.

// A pixel's place on a mesh, and the steps to the pixels beside it and below it.
struct MapPlace {
    uv: vec2f,
    uv_dx: vec2f,
    uv_dy: vec2f,
    position_dx: vec3f,
    position_dy: vec3f,
}

struct Mapped {
    surface: Surface,
    opacity: f32,
    transmission: f32,
    is_hole: bool,
}

struct Footprint {
    uv: vec2f,
    dx: vec2f,
    dy: vec2f,
    wraps: vec2u,
}

fn has_maps(role: u32) -> bool {
    return ((MAPS >> role) & 1u) != 0u;
}

fn material_texel(material: u32, texel: u32) -> vec4f {
    return textureLoad(materials, vec2u(texel, material), 0);
}

fn footprint_of(material: u32, uv: vec2f, uv_dx: vec2f, uv_dy: vec2f) -> Footprint {
    let axes = material_texel(material, SKL_TEXEL_UV_AXES);
    let place = material_texel(material, SKL_TEXEL_UV_PLACE);
    let to_image = mat2x2f(axes.xy, axes.zw);
    return Footprint(to_image * uv + place.xy, to_image * uv_dx, to_image * uv_dy, vec2u(place.zw));
}

// The one sampler repeats, so an image that does not is never read within half a texel of its edge.
fn sample_layer(layers: texture_2d_array<f32>, layer: f32, at: Footprint, otherwise: vec4f) -> vec4f {
    let size = vec2f(textureDimensions(layers));
    let margin = min(max(0.5 / size, max(abs(at.dx), abs(at.dy))), vec2f(0.5));
    let folded = select(at.uv, 1.0 - abs(1.0 - 2.0 * fract(0.5 * at.uv)), at.wraps == vec2u(SKL_WRAP_MIRROR));
    let uv = select(at.uv, clamp(folded, margin, 1.0 - margin), at.wraps >= vec2u(SKL_WRAP_CLAMP));
    let spans = vec2f(length(at.dx * size), length(at.dy * size)) + 1.0e-9;
    let sharpness = select(1.0, max(min(spans.x, spans.y) / max(spans.x, spans.y), SHARPEST), IS_ISOTROPIC);
    let texel = textureSampleGrad(layers, map_sampler, uv, i32(max(layer, 0.0)), at.dx * sharpness, at.dy * sharpness);
    return select(otherwise, texel, layer >= 0.0);
}

fn is_cut_out(material: u32, uv: vec2f, uv_dx: vec2f, uv_dy: vec2f) -> bool {
    if !has_maps(SKL_ROLE_COLOR) {
        return false;
    }
    let layer = material_texel(material, SKL_TEXEL_LAYERS)[SKL_ROLE_COLOR];
    let color = sample_layer(color_layers, layer, footprint_of(material, uv, uv_dx, uv_dy), vec4f(1.0));
    return color.a < material_texel(material, SKL_TEXEL_USE).x;
}

// Normals that differ within a pixel spread its highlight as roughness does, so that it does not
// sparkle (Toksvig, 2005; Tokuyoshi and Kaplanyan, 2019).
fn roughened(roughness: f32, variance: f32) -> f32 {
    let alpha = roughness * roughness;
    return sqrt(sqrt(saturate(alpha * alpha + min(2.0 * variance, WIDEST_SPREAD))));
}

// Of a curved surface's normals within a pixel, from their steps to the next pixels.
fn normal_variance(normal_dx: vec3f, normal_dy: vec3f) -> f32 {
    return (dot(normal_dx, normal_dx) + dot(normal_dy, normal_dy)) / 12.0;
}

// The image's right and top come from how uv changes over the surface, so meshes need no tangents.
fn bumped(normal: vec3f, bump: vec3f, at: Footprint, place: MapPlace) -> vec3f {
    let handedness = sign(at.dx.x * at.dy.y - at.dx.y * at.dy.x);
    let along_u = (place.position_dx * at.dy.y - place.position_dy * at.dx.y) * handedness;
    let along_v = (place.position_dy * at.dx.x - place.position_dx * at.dy.x) * handedness;
    let level = along_u - normal * dot(normal, along_u);
    let right = level * inverseSqrt(max(dot(level, level), 1.0e-36));
    let across = cross(normal, right);
    let top = select(across, -across, dot(across, along_v) > 0.0);
    return normalize(right * bump.x + top * bump.y + normal * max(bump.z, 0.02));
}

fn mapped(plain: Surface, opacity: f32, material: u32, place: MapPlace) -> Mapped {
    var out = Mapped(plain, opacity, 0.0, false);
    if !has_maps(SKL_MAPS_ANY) {
        return out;
    }
    let at = footprint_of(material, place.uv, place.uv_dx, place.uv_dy);
    let layers = material_texel(material, SKL_TEXEL_LAYERS);
    let uses = material_texel(material, SKL_TEXEL_USE);
    out.transmission = material_texel(material, SKL_TEXEL_GLASS).x;
    if has_maps(SKL_ROLE_COLOR) {
        let color = sample_layer(color_layers, layers[SKL_ROLE_COLOR], at, vec4f(1.0));
        out.surface.albedo *= color.rgb;
        out.opacity *= mix(1.0, color.a, uses.y);
        out.is_hole = color.a < uses.x;
    }
    if has_maps(SKL_ROLE_GLOW) {
        out.surface.glow *= sample_layer(color_layers, layers[SKL_ROLE_GLOW], at, vec4f(1.0)).rgb;
    }
    if has_maps(SKL_ROLE_METAL_ROUGH) {
        let data = sample_layer(data_layers, layers[SKL_ROLE_METAL_ROUGH], at, vec4f(1.0));
        out.surface.roughness *= data.g;
        out.surface.metallic *= data.b;
    }
    if has_maps(SKL_ROLE_NORMAL) {
        let mean = 2.0 * sample_layer(data_layers, layers[SKL_ROLE_NORMAL], at, vec4f(0.5, 0.5, 1.0, 1.0)).xyz - 1.0;
        let variance = max(SHORTEST_SURE_NORMAL / max(length(mean), 0.1) - 1.0, 0.0) * uses.z * uses.z;
        out.surface.normal = bumped(plain.normal, mean * vec3f(uses.z, uses.z, 1.0), at, place);
        out.surface.roughness = roughened(out.surface.roughness, variance);
    }
    return out;
}
