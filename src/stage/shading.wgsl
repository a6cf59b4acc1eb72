// The light that a surface sends to the eye. The including pass binds `lights`, `shadow_atlas`
// and `sky`.
#include "draw/surfaces.wgsl"
#include "stage/sky.wgsl"
#include "stage/surface.wgsl"

const DIELECTRIC_REFLECTANCE = 0.04;
const LEAST_ROUGHNESS = 0.06;
const NEON_GLOSS = 0.25; // Neon lights more than it glows, but its image must not outshine it.
const SHADOW_OFFSET_TEXELS = 2.2;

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

// The highlight of the segment's point nearest the reflected ray, after Karis (2013), widened by
// the light's radius and dimmed by the share of its length that the lobe misses.
fn highlight(at: Shading, start: vec3f, span: vec3f, radius: f32) -> vec3f {
    let along = dot(at.reflected, span);
    let span_squared = dot(span, span);
    let share = (dot(at.reflected, start) * along - dot(start, span)) /
                max(span_squared - along * along, 1.0e-9);
    let nearest = start + span * saturate(share);
    let nearness = inverseSqrt(dot(nearest, nearest) + 1.0e-9);
    let alpha = min(at.roughness * at.roughness + 0.5 * radius * nearness, 1.0);
    let caught = alpha / (alpha + 0.15 * sqrt(span_squared) * nearness);
    return microfacets(at, nearest * nearness, alpha) * caught;
}

// `gloss` scales the highlight.
fn light_from(light: skl_stage_light, at: Shading, gloss: f32) -> vec3f {
    let start = light.start - at.position;
    let span = light.end - light.start;
    let end = start + span;

    // The inverse-square law, integrated along the segment in closed form.
    let softening = light.radius * light.radius;
    let start_length = sqrt(dot(start, start) + softening);
    let end_length = sqrt(dot(end, end) + softening);
    let flux = (start / start_length + end / end_length) /
               max(start_length * end_length + dot(start, end) + softening, softening);

    let nearest = start + span * saturate(-dot(start, span) / max(dot(span, span), 1.0e-9));
    let reach = dot(nearest, nearest) / (light.range * light.range);
    let cone = saturate(light.cone_offset - dot(light.cone_axis, start) / start_length);
    let mask = saturate(1.0 - reach * reach) * cone;
    let falling = dot(at.normal, flux);
    let inside = at.through * max(-falling, 0.0) + at.within * length(flux * start_length) / start_length;
    let sheen = highlight(at, start, span, light.radius) * mix(1.0, NEON_GLOSS, light.is_neon);
    return light.intensity * (mask * mask) * (max(falling, 0.0) * (at.diffuse / PI + gloss * sheen) + inside / PI);
}

fn is_lit(texel: vec2f, depth: f32) -> f32 {
    return step(textureLoad(shadow_atlas, vec2i(texel), 0).x, depth);
}

// A texel of the atlas, a depth, and how far the point is out of the light's map, up to 1.
// `wander`, in texels, differs between a pixel's samples, which softens the edge.
fn shadow_place(index: u32, at: Shading, wander: vec2f) -> vec4f {
    let shadow = lights.shadows[index];
    let texel_metres = shadow.texel_span * (shadow.to_clip * vec4f(at.position, 1.0)).w;
    let lit_side = sign(dot(at.normal, lights.list[index].start - at.position)) * at.normal;
    let lifted = at.position + lit_side * texel_metres * (SHADOW_OFFSET_TEXELS + length(wander));
    let clip = shadow.to_clip * vec4f(lifted, 1.0);
    let seen = clip.xyz / max(clip.w, 1.0e-6);
    let centre = (seen.xy * vec2f(0.5, -0.5) + 0.5) * shadow.size + wander - 0.5;
    let point = shadow.corner + clamp(centre, vec2f(), vec2f(shadow.size - 2.0));
    return vec4f(point, max(seen.z, 0.0), saturate(max(abs(seen.x), abs(seen.y)) * 20.0 - 19.0));
}

fn shadow_at(place: vec4f) -> f32 {
    let first = floor(place.xy);
    let blend = place.xy - first;
    let depth = place.z;
    let upper = mix(is_lit(first, depth), is_lit(first + vec2f(1.0, 0.0), depth), blend.x);
    let lower = mix(is_lit(first + vec2f(0.0, 1.0), depth), is_lit(first + 1.0, depth), blend.x);
    return max(mix(upper, lower, blend.y), place.w);
}

// The share of its surroundings that a surface mirrors: Lagarde's Fresnel for rough surfaces.
fn mirrored_share(at: Shading) -> vec3f {
    let grazing = max(vec3f(1.0 - at.roughness), at.reflectance);
    return mix(at.reflectance, grazing, fifth_power(1.0 - at.facing));
}

// Never darker than the ambient light, so that metal can be made out under a black sky.
fn surroundings(at: Shading) -> vec3f {
    let ambient = ambient_from(at.reflected);
    return mix(max(sky_gradient(at.reflected), ambient), ambient, at.roughness);
}
