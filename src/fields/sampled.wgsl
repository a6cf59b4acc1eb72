// The twin of sampled.c, which has the reasoning. The including shader declares
// `var<storage> colliders: array<vec4f>`. Its loops keep the registers few: shaders pay for them
// whether or not a world has such a solid.
#include "fields/surface.wgsl"

fn is_sampled(solid: u32) -> bool {
    return colliders[solid + SKL_SOLID_CENTRE].w >= f32(SKL_FORM_HEIGHTS);
}

fn solid_grid(solid: u32) -> u32 {
    return solid + u32(colliders[solid + SKL_SOLID_NAME].y);
}

fn spline_weights(past: f32) -> vec3f {
    let ends = 0.5 + vec2f(-past, past);
    return vec3f(0.5 * ends.x * ends.x, 0.75 - past * past, 0.5 * ends.y * ends.y);
}

fn spline_slopes(past: f32) -> vec3f {
    return vec3f(past - 0.5, -2.0 * past, past + 0.5);
}

// One of those weights, and its slope.
fn spline_tap(tap: u32, past: f32) -> vec2f {
    let end = past + select(0.5, -0.5, tap == 0u);
    return select(vec2f(0.5 * end * end, end), vec2f(0.75 - past * past, -2.0 * past), tap == 1u);
}

fn three_samples(first: u32) -> vec3f {
    let row = colliders[first / 4u];
    let next = colliders[(first + 2u) / 4u];
    let pairs = select(row, vec4f(row.zw, next.xy), (first & 2u) != 0u);
    return select(pairs.xyz, pairs.yzw, (first & 1u) != 0u);
}

// The gradient, and the value as w, at a place that the spline can be read at.
fn blend_samples(counts: vec4f, place: vec3f) -> vec4f {
    let nearest = floor(place + 0.5);
    let past = place - nearest;
    let size = vec3u(counts.xyz);
    let corner = vec3u(max(nearest - 1.0, vec3f()));
    let first = 4u * (arrayLength(&colliders) - u32(counts.w)) + corner.x +
                size.x * (corner.z + size.z * corner.y);
    var sum = vec4f();
    for (var line = 0u; line < 3u * min(size.y, 3u); line++) {
        let samples = three_samples(first + size.x * (line % 3u + size.z * (line / 3u)));
        let y = select(spline_tap(line / 3u, past.y), vec2f(1.0, 0.0), size.y == 1u);
        let z = spline_tap(line % 3u, past.z);
        let value = dot(samples, spline_weights(past.x));
        let slope = dot(samples, spline_slopes(past.x));
        sum += vec4f(slope * y.x * z.x, value * y.y * z.x, value * y.x * z.y, value * y.x * z.x);
    }
    return sum;
}

fn sampled_plane(grid: u32, from_centre: vec3f) -> SolidSurface {
    const UPWARD = vec3f(0.0, 1.0, 0.0);
    let counts = colliders[grid + SKL_GRID_COUNTS];
    let last = counts.xyz - 1.0;
    let place = from_centre * colliders[grid + SKL_GRID_PER_METRE].xyz + last * 0.5;
    let within = min(max(place, vec3f(1.0)), last - 1.0);
    let blend = blend_samples(counts, within);
    var value = place.y - blend.w;
    var outward = UPWARD - blend.xyz;
    if (counts.y > 1.0) {
        value = blend.w;
        outward = normalize_or(blend.xyz, UPWARD);
        if (any(place != within)) {
            let to_edge = blend.xyz * (value / max(length(blend.xyz), 1.0));
            let away = to_edge + (place - within);
            value = sqrt(max(value * value + dot(place - within, away + to_edge), 0.0));
            outward = normalize_or(away, UPWARD);
        }
    }
    return tangent_plane(value, outward * colliders[grid + SKL_GRID_PER_METRE].xyz);
}

fn sampled_surface(solid: u32, centre: vec3f, radius: f32) -> SolidSurface {
    let grid = solid_grid(solid);
    let from_centre = centre - colliders[grid + SKL_GRID_CENTRE].xyz;
    let looks = select(1u, 2u, colliders[grid + SKL_GRID_COUNTS].y == 1.0);
    var own = SolidSurface(vec3f(), -1.0e30, 0.0);
    for (var look = 0u; look < looks; look++) {
        let back = own.normal * max(own.gap, 0.0);
        let found = sampled_plane(grid, from_centre - back);
        own = further_surface(own, grown_surface(found, -dot(back, found.normal)));
    }
    let box = box_surface(colliders[grid + SKL_GRID_HALF_SIZE].xyz, from_centre);
    return grown_surface(further_surface(own, box), radius);
}
