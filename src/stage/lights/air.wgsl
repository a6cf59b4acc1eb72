// At half size: the light that the air scatters from lamps to the eye, and the distance. A line of
// sight passes many clusters, so it takes its lamps from the slabs, each once.
#include "draw/light_lists.wgsl"
#include "draw/slab_walk.wgsl"
#include "stage/view.wgsl"

@group(0) @binding(1) var<uniform> sky: skl_stage_sky;
@group(0) @binding(2) var depths: texture_2d<f32>;
@group(0) @binding(3) var air: texture_storage_2d<rgba16float, write>;
@group(0) @binding(4) var<storage> slabs: array<vec4u>;

override BEAM_STEPS: u32;

const SCATTERING = 0.0012; // Per metre and steradian, where `beams` is 1.
const MIST_FORWARD = 0.35;

// A line of sight as a lamp sees it: it passes `gap` away, from `ends.x` to `ends.y` along itself.
struct Passage {
    aside: vec3f, // From the lamp to its nearest point.
    gap: f32,     // Softened by the lamp's size.
    ends: vec2f,
}

// What is left of a point's glow when its light is spread along a tube.
fn tube_share(half_length: f32, gap: f32) -> f32 {
    let spread = max(half_length / gap, 0.01);
    return log(spread + sqrt(spread * spread + 1.0)) / spread;
}

// The inverse-square law and the range's window, integrated in closed form.
fn halo(range: f32, way: Passage) -> f32 {
    let x = way.ends / range;
    let gap = way.gap / range;
    let g = gap * gap;
    let xx = x * x;
    let fading = x * (g * (g * g - 2.0) + xx * (g * g - 2.0 / 3.0 + xx * (0.6 * g + xx / 7.0)));
    let angle = atan2(gap * (x.y - x.x), g + x.x * x.y);
    let mean_lobe = 0.74 + 0.04 * angle * angle; // A fit, over so wide an angle about the side.
    return max(angle / gap + fading.y - fading.x, 0.0) * (mean_lobe / range);
}

// Integrates over the angle that the ray spans at the lamp, in which the inverse-square law is
// constant (Kulla and Fajardo, 2012), and only where that angle lies in the lamp's cone.
fn shaft(light: skl_light, direction: vec3f, way: Passage) -> f32 {
    let axis = vec2f(dot(light.cone_axis, way.aside) / way.gap + 1.0e-6, dot(light.cone_axis, direction));
    let edge = -light.cone_offset / length(axis);
    if edge >= 1.0 {
        return 0.0;
    }
    let middle = atan2(axis.y, axis.x);
    let spread = acos(edge);
    let angles = atan(way.ends / way.gap);
    let first = max(angles.x, middle - spread);
    let stride = max(min(angles.y, middle + spread) - first, 0.0) / f32(BEAM_STEPS);
    var sum = 0.0;
    for (var index = 0u; index < BEAM_STEPS; index++) {
        let angle = first + stride * (f32(index) + 0.5);
        let toward = vec2f(cos(angle), sin(angle));
        let metres = way.gap / max(toward.x, 1.0e-6);
        let mask = saturate(dot(axis, toward) + light.cone_offset) * range_window(light, metres * metres);
        sum += mask * mask * forward_lobe(-toward.y, MIST_FORWARD);
    }
    return sum * stride / way.gap;
}

fn beam(light: skl_light, direction: vec3f, metres: f32) -> vec3f {
    let is_tube = any(light.start != light.end);
    var to_lamp = light.start;
    if is_tube {
        to_lamp = mirrored_point(light, vec3f(), direction);
    }
    let closest = dot(to_lamp, direction);
    let aside = direction * closest - to_lamp;
    // A halo's core is no finer than a texel, or it would sparkle.
    let core = max(light.radius, 1.5 * pixel_angle() * closest);
    let gap_squared = dot(aside, aside) + core * core;
    let half_chord = sqrt(max(light.range * light.range - gap_squared, 0.0));
    let ends = clamp(vec2f(-closest, metres - closest), vec2f(-half_chord), vec2f(half_chord));
    if ends.x >= ends.y {
        return vec3f();
    }
    let way = Passage(aside, sqrt(gap_squared), ends);
    var glow = beam_share(light) * exp(-sky.haze_density * max(closest, 0.0));
    if light.cone_offset < 1.0 {
        glow *= shaft(light, direction, way);
    } else {
        glow *= halo(light.range, way);
    }
    if is_tube {
        glow *= tube_share(0.5 * distance(light.start, light.end), way.gap);
    }
    return light.intensity * glow;
}

@compute @workgroup_size(SKL_STAGE_GROUP, SKL_STAGE_GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if is_outside(id.xy, textureDimensions(air)) {
        return;
    }
    let metres = min(distance_at(textureLoad(depths, id.xy * 2u, 0).x), 6.0e4);
    let ray = ray_through(vec2f(id.xy * 2u));
    let masks = slabs_of(cluster_at(ray * metres) + vec3u(0u, 0u, light_grid.slices));
    var glow = vec3f();
    var walk = SlabWalk(masks, 0u, light_grid.slab_quads, vec4u());
    loop {
        let index = next_in_slabs(&walk);
        if index >= light_grid.count {
            break;
        }
        glow += beam(load_light(index), normalize(ray), metres * length(ray));
    }
    textureStore(air, id.xy, vec4f(min(glow * SCATTERING * sky.beams, vec3f(BRIGHTEST)), metres));
}
