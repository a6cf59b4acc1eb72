// Follows a line of sight through a gas, gathering the light that it scatters.
#include "draw/fluid_ray.wgsl"
#include "draw/lamplight.wgsl"

const SMOKE_STEP_VOXELS = 0.75;
const LEAST_SMOKE_LIGHT = 0.004; // A ray ends where less than this gets through.
const THINNEST_SMOKE = 0.004;
const STEPS_PER_LAMPLIGHT = 4.0;

// Eddies finer than the voxels: noise with this period moves the smoke about by up to so far.
const EDDY_PERIOD_VOXELS = 44.0;
const EDDY_VOXELS = 2.6;

struct Smoke {
    color: vec4f,
    front: f32, // The depths between which it lies.
    back: f32,
    limit: f32, // Where the host's geometry stopped the ray.
}

// Two slanted projections of the flat noise stand in for a solid one. Both rise with the gas.
fn eddy_at(place: vec3f) -> vec3f {
    let p = place / EDDY_PERIOD_VOXELS;
    let a = textureSampleLevel(noise, noise_sampler, p.xy + p.z * vec2f(0.6, 0.3) - fluid.drift.xy, 2.0);
    let b = textureSampleLevel(noise, noise_sampler, p.zy - p.x * vec2f(0.6, 0.4) - fluid.drift.zw, 2.0);
    return vec3f(a.y - 0.5, 0.7 * (a.z + b.z - 1.0), b.y - 0.5) * (2.0 * EDDY_VOXELS);
}

// Light that has been scattered before gets deeper, so part of it falls off more slowly.
fn light_through(optical_depths: vec2f) -> vec2f {
    return 0.7 * exp(-optical_depths) + 0.3 * exp(-0.25 * optical_depths);
}

fn trace_smoke(pixel: vec2f) -> Smoke {
    let ray = sight_through(pixel);
    let span = wet_crossing(ray);
    let sight = sight_at(pixel);
    let sun = view.camera.sun_color.rgb * forward_lobe(dot(normalize(sight), view.camera.to_sun), SMOKE_FORWARD);
    let per_depth = brightest(fluid.extinction) * length(sight);
    var smoke = Smoke(vec4f(), FARTHEST_METRES, 0.0, min(scene_depth(pixel), fluid.farthest));
    let end = min(span.y, smoke.limit);
    let stride = SMOKE_STEP_VOXELS * ray.voxel;
    var t = max(span.x, view.camera.near_depth);
    var lamps = vec3f();
    var lit_until = 0.0;
    for (var i = 0u; i < MOST_STEPS && t < end && smoke.color.a < 1.0 - LEAST_SMOKE_LIGHT; i++) {
        // Every ray samples at the same depths, so that skipping leaves no trace of the bricks.
        let next = min((floor(t / stride + 0.01) + 1.0) * stride, end);
        let place = place_on(ray, 0.5 * (t + next));
        let dry = dry_stretch(ray, place);
        if (dry > 0.0) {
            t = max(next, floor((t + dry) / stride) * stride);
            continue;
        }
        let gas = sample_volume(finish, linear, place + eddy_at(place));
        if (gas.x > THINNEST_SMOKE) {
            if (HAS_LIGHTS && t >= lit_until) {
                let run = STEPS_PER_LAMPLIGHT * stride;
                let middle = (floor(t / run + 0.01) + 0.5) * run;
                lamps = lamplight_in(position_at(pixel, middle), 0.5 * run, SMOKE_FORWARD).light;
                lit_until = middle + 0.49 * run;
            }
            // Lamps have no shadows of their own, and take some of the sky's.
            let light = light_through(gas.yz);
            let lamplit = lamps * mix(0.3, 0.8, light.y);
            let color = fluid.scatter * (sun * light.x + view.camera.ambient_color.rgb * light.y + lamplit) +
                        fluid.glow;
            let opacity = 1.0 - exp(-(gas.x - THINNEST_SMOKE) * per_depth * (next - t));
            smoke.color = over(smoke.color, vec4f(color, 1.0) * opacity);
            smoke.front = min(smoke.front, t);
            smoke.back = next;
        }
        t = next;
    }
    return smoke;
}

// Depths are kept as shares of the way through the fluid.
fn pack_smoke(smoke: Smoke) -> vec4u {
    let shares = (vec2f(smoke.front, smoke.back) - fluid.nearest) / (fluid.farthest - fluid.nearest);
    return vec4u(bitcast<u32>(smoke.limit), pack_color(smoke.color), pack2x16unorm(shares));
}

fn unpack_smoke(words: vec4u) -> Smoke {
    let span = mix(vec2f(fluid.nearest), vec2f(fluid.farthest), unpack2x16unorm(words.w));
    return Smoke(unpack_color(words.yz), span.x, span.y, bitcast<f32>(words.x));
}
