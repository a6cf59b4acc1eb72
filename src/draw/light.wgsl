// Lights, and the shape of their clusters. The including shader binds `light_quads`.
#include "draw/light_shared.h"

@group(0) @binding(20) var<uniform> light_grid: skl_light_grid;

const NEON_SHEEN = 0.25; // Neon lights more than it glows, but its image must not outshine it.

fn load_light(index: u32) -> skl_light {
    let first = index * SKL_LIGHT_QUADS;
    let start = bitcast<vec4f>(light_quads[first]);
    let end = bitcast<vec4f>(light_quads[first + 1u]);
    let power = light_quads[first + 2u];
    let cone = bitcast<vec4f>(light_quads[first + 3u]);
    return skl_light(start.xyz, start.w, end.xyz, end.w, bitcast<vec3f>(power.xyz), power.w, cone.xyz, cone.w);
}

fn is_neon(light: skl_light) -> bool {
    return (light.flags & SKL_LIGHT_IS_NEON) != 0u;
}

fn beam_share(light: skl_light) -> f32 {
    return f32(light.flags >> SKL_LIGHT_BEAM_BIT) / SKL_WHOLE_BEAM;
}

// The cosine and sine of the angle from its axis at which its light ends.
fn cone_edge(light: skl_light) -> vec2f {
    let cosine = max(-light.cone_offset / max(length(light.cone_axis), 1.0e-6), -1.0);
    return vec2f(cosine, sqrt(saturate(1.0 - cosine * cosine)));
}

// The share that is left at a distance, of which this takes the square (Karis, 2013).
fn range_window(light: skl_light, metres_squared: f32) -> f32 {
    let reach = metres_squared / max(light.range * light.range, 1.0e-12);
    return select(0.0, saturate(1.0 - reach * reach), light.range > 0.0);
}

// The share that its range and its cone let through to a place.
fn light_mask(light: skl_light, position: vec3f) -> f32 {
    let start = light.start - position;
    let span = light.end - light.start;
    let nearest = start + span * saturate(-dot(start, span) / max(dot(span, span), 1.0e-9));
    let metres_squared = dot(nearest, nearest);
    let aim = dot(light.cone_axis, start) * inverseSqrt(metres_squared + 1.0e-12);
    let mask = range_window(light, metres_squared) * saturate(light.cone_offset - aim);
    return mask * mask;
}

// The inverse-square law, integrated along the segment in closed form, as a vector toward it.
fn spread_flux(light: skl_light, position: vec3f) -> vec3f {
    let start = light.start - position;
    let end = light.end - position;
    let softening = light.radius * light.radius;
    let start_length = sqrt(dot(start, start) + softening);
    let end_length = sqrt(dot(end, end) + softening);
    return (start / start_length + end / end_length) /
           max(start_length * end_length + dot(start, end) + softening, softening);
}

// Its product with a normal and with the intensity is the irradiance.
fn light_flux(light: skl_light, position: vec3f) -> vec3f {
    return spread_flux(light, position) * light_mask(light, position);
}

// The way to the segment's point nearest a reflected ray, after Karis (2013).
fn mirrored_point(light: skl_light, position: vec3f, reflected: vec3f) -> vec3f {
    let start = light.start - position;
    let span = light.end - light.start;
    let along = dot(reflected, span);
    let share = (dot(reflected, start) * along - dot(start, span)) / max(dot(span, span) - along * along, 1.0e-9);
    return start + span * saturate(share);
}

// A lobe's width once the light's radius has widened it, and the share of the light's length that
// it catches. `nearness` is 1 over the distance.
fn widened_lobe(light: skl_light, alpha: f32, nearness: f32) -> vec2f {
    let wider = min(alpha + 0.5 * light.radius * nearness, 1.0);
    return vec2f(wider, wider / (wider + 0.15 * distance(light.start, light.end) * nearness));
}

// Henyey and Greenstein's lobe, with a mean of 1. `forward` is its mean cosine.
fn forward_lobe(cosine: f32, forward: f32) -> f32 {
    let spread = 1.0 + forward * forward - 2.0 * forward * cosine;
    return (1.0 - forward * forward) / (spread * sqrt(spread));
}

// The depths between which a slice lies.
fn slice_depths(slice: u32) -> vec2f {
    const ENDLESS_METRES = 1.0e6;
    let octaves = vec2f(vec2u(slice, slice + 1u)) * SKL_SLICE_OCTAVES / f32(light_grid.slices);
    let depths = SKL_SLICE_METRES * (exp2(octaves) - 1.0);
    return vec2f(depths.x, select(depths.y, ENDLESS_METRES, slice + 1u == light_grid.slices));
}

// A place outside the view takes the nearest.
fn cluster_at(position: vec3f) -> vec3u {
    let seen = light_grid.to_screen * vec4f(position, 1.0);
    let tile = seen.xy / (max(seen.w, 1.0e-6) * light_grid.tile_pixels);
    let slice = log2(1.0 + max(seen.z, 0.0) / SKL_SLICE_METRES) * f32(light_grid.slices) / SKL_SLICE_OCTAVES;
    let counts = vec3f(vec3u(light_grid.across, light_grid.down, light_grid.slices));
    return vec3u(max(min(vec3f(tile, slice), counts - 1.0), vec3f()));
}

// The quad whose first word is the cluster's count.
fn cluster_quad(cluster: vec3u) -> u32 {
    let index = (cluster.z * light_grid.down + cluster.y) * light_grid.across + cluster.x;
    return light_grid.count * SKL_LIGHT_QUADS + index * (light_grid.capacity / 4u + 1u);
}
