// The light of lamps on what a view draws, as a white surface would show it.
#include "base/vector.wgsl"
#include "draw/light_lists.wgsl"
#include "draw/view.wgsl"

override HAS_LIGHTS: bool = false;

const BRIGHTEST_LAMPLIGHT = 200.0;
const SMOKE_FORWARD = 0.25;

struct Lamplight {
    front: vec3f,
    back: vec3f,
    highlight: vec3f, // Before Fresnel's share is taken.
}

// GGX with Kelemen's visibility, as a share of what a white surface shows.
fn lobe_toward(to_light: vec3f, normal: vec3f, to_eye: vec3f, alpha: f32) -> f32 {
    let halfway = normalize_or(to_light + to_eye, normal);
    let alignment = saturate(dot(normal, halfway));
    let peak = alpha / (1.0 - alignment * alignment * (1.0 - alpha * alpha));
    let opening = dot(halfway, to_eye);
    return peak * peak * 0.25 / max(opening * opening, 0.1);
}

fn lamplight_on(position: vec3f, normal: vec3f, to_eye: vec3f, alpha: f32) -> Lamplight {
    var sum = Lamplight();
    if !HAS_LIGHTS {
        return sum;
    }
    let reflected = reflect(-to_eye, normal);
    let list = lights_at(position);
    for (var index = 0u; index < list.count; index++) {
        let light = listed_light(list, index);
        let falling = light.intensity * (dot(normal, light_flux(light, position)) * 2.0 / TAU);
        let image = mirrored_point(light, position, reflected);
        let nearness = inverseSqrt(dot(image, image) + 1.0e-9);
        let lobe = widened_lobe(light, alpha, nearness);
        let sheen = lobe_toward(image * nearness, normal, to_eye, lobe.x) * lobe.y;
        sum.front += max(falling, vec3f());
        sum.back += max(-falling, vec3f());
        sum.highlight += max(falling, vec3f()) * (sheen * select(1.0, NEON_SHEEN, is_neon(light)));
    }
    const MOST = vec3f(BRIGHTEST_LAMPLIGHT);
    return Lamplight(min(sum.front, MOST), min(sum.back, MOST), min(sum.highlight, 10.0 * MOST));
}

struct Scattered {
    light: vec3f,
    toward: vec3f, // The mean of the ways to the lamps, by their light.
}

// In a cloud of some radius, which scatters forward as forward_lobe has it.
fn lamplight_in(position: vec3f, radius: f32, forward: f32) -> Scattered {
    var sum = Scattered();
    if !HAS_LIGHTS {
        return sum;
    }
    let ray = ray_to(position);
    let list = lights_at(position);
    var weight = 1.0e-12;
    for (var index = 0u; index < list.count; index++) {
        let light = listed_light(list, index);
        let start = light.start - position;
        let end = light.end - position;
        // Unlike the flux, this does not vanish inside the cloud.
        let softening = light.radius * light.radius + radius * radius;
        let lengths = sqrt(vec2f(dot(start, start), dot(end, end)) + softening);
        let toward = 0.5 * (start / lengths.x + end / lengths.y);
        let spread = 2.0 / (lengths.x * lengths.y + max(dot(start, end), 0.0) + softening);
        let share = spread * light_mask(light, position) * forward_lobe(dot(toward, ray), forward);
        let scattered = light.intensity * (share * 2.0 / TAU);
        sum.light += scattered;
        sum.toward += toward * brightest(scattered);
        weight += brightest(scattered);
    }
    return Scattered(min(sum.light, vec3f(BRIGHTEST_LAMPLIGHT)), sum.toward / weight);
}
