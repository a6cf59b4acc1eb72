// Occlusion by what is on the screen, after Jimenez and others' GTAO (2016). A wedge is half a
// slice: the directions from the one toward the eye round to the surface, on one side.
#include "stage/trace/sites.wgsl"

struct Wedge {
    to_eye: vec3f,
    side: vec3f,    // At right angles to that.
    normal: vec2f,  // Along those two.
}

// The cosine-weighted measure of the wedge up to an angle from the eye.
fn measure_to(wedge: Wedge, angle: f32) -> f32 {
    let sine = sin(angle);
    return 0.5 * (wedge.normal.x * sine * sine + wedge.normal.y * (angle - sine * cos(angle)));
}

// Of the angle at which the wedge meets its own surface.
fn lowest_cosine(wedge: Wedge) -> f32 {
    return -wedge.normal.y / length(wedge.normal);
}

// The direction that has `measure` before it, which is at no more than `most` from the eye.
fn direction_at(wedge: Wedge, measure: f32, most: f32) -> vec3f {
    var angle = 0.5 * most;
    var step = 0.25 * most;
    for (var halving = 0; halving < 5; halving++) {
        angle += select(-step, step, measure_to(wedge, angle) < measure);
        step *= 0.5;
    }
    return wedge.to_eye * cos(angle) + wedge.side * sin(angle);
}

// In metres. It suits the scene's scale, but is never a tiny or a large part of the screen.
fn horizon_radius(site: Site) -> f32 {
    const OF_SCALE = 0.05;
    const LEAST_OF_HEIGHT = 0.03;
    const MOST_OF_HEIGHT = 0.12;
    let height = view.size.y * pixel_angle() * site.metres;
    return clamp(OF_SCALE * siting.scale, LEAST_OF_HEIGHT * height, MOST_OF_HEIGHT * height);
}

// The cosine of the angle from the eye to the horizon.
fn horizon_cosine(wedge: Wedge, site: Site, texel: vec2u, jitter: f32) -> f32 {
    const LEAST_RISE = 0.04; // As a sine. Below it, a flat surface would shade itself.
    const FULL_RISE = 0.16;
    const FADING_SHARE = 0.6; // Of the furthest that counts.
    const FURTHEST = 1.5;     // Radii.
    const THINNESS = 1.5;     // What stands in front may be thin, and so fades this much sooner.
    let axis = cross(view.ray_step_x, view.ray_step_y);
    let flat = wedge.side - wedge.to_eye * (dot(wedge.side, axis) / dot(wedge.to_eye, axis));
    let heading = normalize(vec2f(dot(flat, view.ray_step_x), dot(flat, view.ray_step_y)));
    let radius = horizon_radius(site);
    let radius_sites = radius / (siting.spacing * pixel_angle() * site.metres);
    let lowest = lowest_cosine(wedge);
    var highest = lowest;
    for (var tap = 0u; tap < siting.horizon_taps; tap++) {
        let share = (f32(tap) + jitter) / f32(siting.horizon_taps);
        let offset = heading * (1.0 + share * mix(0.25, 1.0, share) * radius_sites);
        let other = site_at(vec2i(texel) + vec2i(round(offset)));
        let toward = other.position - site.position;
        let metres = max(length(toward), 1.0e-6 * radius);
        let cosine = dot(toward, wedge.to_eye) / metres;
        let stretched = metres * mix(1.0, THINNESS, saturate(cosine) * cosine);
        let nearness = saturate((1.0 - stretched / (FURTHEST * radius)) / FADING_SHARE);
        let rise = saturate((dot(toward, site.normal) / metres - LEAST_RISE) / (FULL_RISE - LEAST_RISE));
        highest = max(highest, mix(lowest, cosine, select(0.0, nearness * rise, other.metres > 0.0)));
    }
    return highest;
}
