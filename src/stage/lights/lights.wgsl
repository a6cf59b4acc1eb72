// The light that lamps give a surface. skl_stage_add_lights binds them.
#include "stage/lights/lights_shared.h"
#include "stage/materials/shading.wgsl"

@group(0) @binding(20) var<uniform> lights: skl_stage_lights;

const NEON_GLOSS = 0.25; // Neon lights more than it glows, but its image must not outshine it.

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
