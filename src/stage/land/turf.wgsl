// What blades and the ground under them agree on, so that one can fade into the other: where grass
// grows, its colour, its lighting from afar, and the gusts that roll over it.
#include "fields/wind.wgsl"
#include "stage/land/ground.wgsl"
#include "stage/noise.wgsl"
#include "stage/view.wgsl"

const SHORE_METRES = 0.35; // Over the water, where nothing grows.
const SUNWARD_TILT = 0.4;
const GUST_METRES = 5.0;
const GUST_SECONDS = 6.0;  // A pattern of gusts lasts so long. An hour is a whole number of them.

// Noise from -0.5 to 0.5, for whole fields, for drifts within them, and for tufts.
fn turf_noise(place: vec2f, footprint: f32) -> vec3f {
    const METRES = vec3f(61.0, 9.7, 1.9);
    let turned = mat2x2f(0.8, 0.6, -0.6, 0.8) * place;
    let noise = vec3f(value_noise(turned / METRES.x).x, value_noise(place / METRES.y + 31.7).x,
                      value_noise(turned.yx / METRES.z).x);
    return (noise - 0.5) * saturate(1.5 - 2.0 * footprint / METRES);
}

// Each is past 0 where there is rock, and where there is soil or rock. Both change by about 1 over
// the ragged edge between.
fn barrenness(ground: skl_stage_ground, spot: Spot, noise: vec3f) -> vec2f {
    let steep = (acos(min(spot.normal.y, 1.0)) - ground.rock_slope) * 6.0;
    let high = (spot.height - ground.rock_height) / (2.0 + 0.25 * abs(ground.rock_height));
    let rock = max(steep, high) + dot(noise, vec3f(0.7, 0.6, 0.3));
    let shore = (ground.water_level - spot.height) / SHORE_METRES + 1.0;
    let worn = max(3.0 * (spot.bareness - 0.5), shore) + dot(noise, vec3f(0.0, 0.4, 0.8));
    return vec2f(rock, max(rock + 0.25, worn));
}

// The mean of what is seen of blades, with the shade between them.
fn turf_color(grass: skl_stage_grass) -> vec3f {
    return mix(grass.color, grass.tip_color, SKL_TURF_TIP_SHARE) * select(1.0, 0.75, grass.height > 0.0);
}

// It multiplies the grass's colours: lush where it is low, and parched where it is high.
fn turf_tint(noise: vec3f) -> vec3f {
    let dryness = dot(noise, vec3f(0.8, 0.6, 0.35));
    return max(1.0 + dryness * vec3f(0.8, 0.42, 0.6), vec3f(0.3));
}

// Standing blades catch more of a low sun than level ground would.
fn turf_normal(normal: vec3f) -> vec3f {
    return normalize(normal + SUNWARD_TILT * vec3f(tick.to_sun.x, 0.0, tick.to_sun.z));
}

// The light that is left at the roots. From afar, blades and ground have one mean colour.
fn root_shade(grass: skl_stage_grass, distance: f32, vigour: f32) -> f32 {
    let nearness = 1.0 - smoothstep(0.1, 0.85, sqrt(distance / max(grass.reach, 1.0e-6)));
    return 1.0 - 0.8 * nearness * vigour * vigour;
}

// From 0 to 1. Two patterns drift downwind and take turns, so the wind may change as it likes.
fn gust_at(place: vec2f, wind: vec2f, time: f32) -> f32 {
    let phases = fract(time / GUST_SECONDS + vec2f(0.0, 0.5)) - 0.5;
    let drift = wind * (0.7 * GUST_SECONDS);
    let first = value_noise((place - drift * phases.x) / GUST_METRES).x;
    let second = value_noise((place - drift * phases.y) / GUST_METRES + 7.5).x;
    let weights = 1.0 - 2.0 * abs(phases);
    return saturate(0.5 + 1.2 * dot(vec2f(first, second) - 0.5, weights) / length(weights));
}

// Blades that a gust lays over show their paler sides.
fn gust_sheen(gust: f32, wind: vec2f) -> f32 {
    return 1.0 + (gust - 0.5) * 0.45 * saturate(length(wind) / 6.0);
}
