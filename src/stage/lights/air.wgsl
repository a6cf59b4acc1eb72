// At half size: the light that the air scatters from lamps to the eye, and the distance. A line of
// sight passes many clusters, so it takes its lamps from the slabs, each once.
#include "draw/light_lists.wgsl"
#include "stage/view.wgsl"

@group(0) @binding(1) var<uniform> sky: skl_stage_sky;
@group(0) @binding(2) var depths: texture_2d<f32>;
@group(0) @binding(3) var air: texture_storage_2d<rgba16float, write>;
@group(0) @binding(4) var<storage> slabs: array<vec4u>;

override BEAM_STEPS: u32;

const SCATTERING = 0.0012; // Per metre and steradian, where `beams` is 1.
const MIST_FORWARD = 0.35;

// What is left of a point's glow when its light is spread along a tube.
fn tube_share(light: skl_light, gap: f32) -> f32 {
    let spread = max(0.5 * distance(light.start, light.end) / gap, 0.01);
    return log(spread + sqrt(spread * spread + 1.0)) / spread;
}

// Integrates over the angle that the ray spans at the lamp, in which the inverse-square law is
// constant (Kulla and Fajardo, 2012), and only where that angle lies in the lamp's cone and range.
fn beam(light: skl_light, direction: vec3f, metres: f32) -> vec3f {
    let to_lamp = mirrored_point(light, vec3f(), direction);
    let closest = dot(to_lamp, direction);
    let aside = direction * closest - to_lamp;
    // A halo's core is no finer than a texel, or it would sparkle.
    let core = max(light.radius, 1.5 * pixel_angle() * closest);
    let half_chord = sqrt(max(light.range * light.range - dot(aside, aside), 0.0));
    let ends = clamp(vec2f(-closest, metres - closest), vec2f(-half_chord), vec2f(half_chord));
    if ends.x >= ends.y {
        return vec3f();
    }
    let gap = sqrt(dot(aside, aside) + core * core);
    let axis = vec2f(dot(light.cone_axis, aside) / gap + 1.0e-6, dot(light.cone_axis, direction));
    let middle = atan2(axis.y, axis.x);
    let spread = acos(clamp(-light.cone_offset / length(axis), -1.0, 1.0));
    let angles = atan(ends / gap);
    let first = max(angles.x, middle - spread);
    let stride = max(min(angles.y, middle + spread) - first, 0.0) / f32(BEAM_STEPS);

    var sum = 0.0;
    for (var index = 0u; index < BEAM_STEPS; index++) {
        let angle = first + stride * (f32(index) + 0.5);
        let toward = vec2f(cos(angle), sin(angle));
        let along = gap * toward.y / max(toward.x, 1.0e-6);
        let mask = saturate(dot(axis, toward) + light.cone_offset) * range_window(light, dot(aside, aside) + along * along);
        sum += mask * mask * forward_lobe(-toward.y, MIST_FORWARD);
    }
    let clearness = exp(-sky.haze_density * max(closest, 0.0));
    return light.intensity * (sum * stride / gap * beam_share(light) * tube_share(light, gap) * clearness);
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
    for (var quad = 0u; quad < light_grid.slab_quads; quad++) {
        var bits = slabs[masks.x + quad] & slabs[masks.y + quad] & slabs[masks.z + quad];
        bits = select(bits, vec4u(~0u), light_grid.capacity == 0u);
        while any(bits != vec4u()) {
            let index = quad * SKL_LIGHTS_PER_QUAD + take_lowest_bit(&bits);
            if index >= light_grid.count {
                break;
            }
            glow += beam(load_light(index), normalize(ray), metres * length(ray));
        }
    }
    textureStore(air, id.xy, vec4f(min(glow * SCATTERING * sky.beams, vec3f(BRIGHTEST)), metres));
}
