// Follows a line of sight to a liquid's surface, and on through the liquid.
#include "base/vector.wgsl"
#include "draw/fluid_ray.wgsl"

const REFRACTIVE_INDEX = 1.333;
const OPAQUE_DEPTH = 8.0; // Optical. What lies deeper does not show.

// How a line of sight first crosses the liquid's outline.
const MEETS_NOTHING = 0u;
const ENTERS_SURFACE = 1u;
const ENTERS_WALL = 2u;
const ENTERS_WALL_BELOW_SURFACE = 3u; // And then meets that. The normal and marks are from there.
const LEAVES_SURFACE = 4u;            // The camera is in the liquid.
const LEAVES_WALL = 5u;

struct Hit {
    kind: u32,
    depth: f32,
    normal: vec3f,  // On the eye's side.
    thickness: f32, // Metres, along the refracted ray.
    marks: vec2f,   // Foam and agitation.
    // More liquid, which the line meets after it has left this: the depth between their fronts, and
    // its thickness.
    beyond: vec2f,
}

fn fill_on(ray: Ray, t: f32) -> f32 {
    return sample_volume(field, linear, place_on(ray, t)).x;
}

// Between two samples, each a t and a fill, that lie on either side of the surface.
fn between(a: vec2f, b: vec2f) -> f32 {
    return mix(a.x, b.x, saturate((SURFACE_FILL - a.y) / (b.y - a.y)));
}

fn refine(ray: Ray, a: vec2f, b: vec2f) -> f32 {
    let t = between(a, b);
    let middle = vec2f(t, fill_on(ray, t));
    let is_like_a = (middle.y < SURFACE_FILL) == (a.y < SURFACE_FILL);
    return between(middle, select(a, b, is_like_a));
}

// The first t at which the ray passes from the side of the surface where it starts; or `end`.
fn next_crossing(ray: Ray, start: f32, end: f32, is_inside: bool) -> f32 {
    const LEAST_VOXELS = 0.5;
    const VOXELS_PER_FILL = 3.2; // The fill changes no faster than this.
    var last = vec2f(start, select(0.0, 1.0, is_inside));
    var t = start;
    for (var i = 0u; i < MOST_STEPS && last.x < end; i++) {
        let here = vec2f(t, fill_on(ray, t));
        if ((here.y >= SURFACE_FILL) != is_inside) {
            return refine(ray, last, here);
        }
        last = here;
        var stride = (LEAST_VOXELS + VOXELS_PER_FILL * abs(min(here.y, 1.0) - SURFACE_FILL)) * ray.voxel;
        if (here.y == 0.0) {
            stride = max(stride, dry_stretch(ray, place_on(ray, t)));
        }
        t = min(t + stride, end);
    }
    return end;
}

fn slopes_in_plane(low: vec3f, high: vec3f, shares: vec2f) -> vec3f {
    let near = mix(sample_volume(finish, linear, low),
                   sample_volume(finish, linear, vec3f(high.x, low.yz)), shares.x);
    let far = mix(sample_volume(finish, linear, vec3f(low.x, high.y, low.z)),
                  sample_volume(finish, linear, vec3f(high.xy, low.z)), shares.x);
    return mix(near, far, shares.y).xyz;
}

// A cubic B-spline from eight linear taps (Sigg and Hadwiger, 2005), so reflections show no voxels.
fn outward_at(place: vec3f, fallback: vec3f) -> vec3f {
    let first = floor(place - 0.5);
    let f = place - 0.5 - first;
    let g = 1.0 - f;
    let second_weight = (4.0 + f * f * (3.0 * f - 6.0)) / 6.0;
    let shares = 1.0 - g * g * g / 6.0 - second_weight;
    let low = first - 0.5 + second_weight / (1.0 - shares);
    let high = first + 1.5 + f * f * f / (6.0 * shares);
    let slopes = mix(slopes_in_plane(low, vec3f(high.xy, low.z), shares.xy),
                     slopes_in_plane(vec3f(low.xy, high.z), high, shares.xy), shares.z);
    return normalize_or(-slopes * (fluid.spacing / fluid.voxel), fallback);
}

// Still liquid is level, so a slight slope on it is what the filter has left of its particles.
fn levelled(outward: vec3f, agitation: f32) -> vec3f {
    const SLIGHT = vec2f(0.01, 0.08);
    const STIRRED = vec2f(0.02, 0.08);
    let kept = max(smoothstep(SLIGHT.x, SLIGHT.y, length(outward.xz)),
                   smoothstep(STIRRED.x, STIRRED.y, agitation));
    return normalize(outward * vec3f(kept, 1.0, kept));
}

// Of the wall by which a ray enters the volume.
fn wall_normal(ray: Ray) -> vec3f {
    let walls = select(vec3f(), vec3f(fluid.voxels.xyz), ray.along < vec3f());
    let entries = (walls - ray.start) / ray.along;
    let last = step(vec3f(brightest(entries)), entries);
    return normalize(-sign(ray.along) * last);
}

// A normal that looks away, as one may near an outline, is turned until it grazes.
fn facing(normal: vec3f, direction: vec3f) -> vec3f {
    const LEAST_COSINE = 0.01;
    return normalize_or(normal - direction * max(dot(normal, direction) + LEAST_COSINE, 0.0), -direction);
}

fn visible_metres() -> f32 {
    let clearest = -brightest(-fluid.extinction);
    return OPAQUE_DEPTH / max(clearest, 1.0e-6);
}

// The metres for which a ray that starts on the surface stays in the liquid.
fn thickness_along(position: vec3f, direction: vec3f) -> f32 {
    let ray = make_ray(position, direction);
    let end = clamp(wet_crossing(ray).y, 0.0, visible_metres());
    return next_crossing(ray, min(0.25 * ray.voxel, end), end, true);
}

// The next body of liquid on the line of sight from a position where it has left one. It is taken
// to be level, as a pool behind a splash is.
fn liquid_beyond(position: vec3f, front: f32) -> vec2f {
    let direction = ray_to(position);
    let ray = make_ray(position, direction);
    let end = wet_crossing(ray).y;
    let gap = next_crossing(ray, ray.voxel, end, false);
    if (gap >= end) {
        return vec2f();
    }
    let entry = position + direction * gap;
    let bent = refract(direction, facing(vec3f(0.0, 1.0, 0.0), direction), 1.0 / REFRACTIVE_INDEX);
    let is_level = outward_at(place_on(ray, gap), -direction).y > 0.7;
    let thickness = thickness_along(entry, select(direction, bent, is_level));
    return vec2f(max(depth_of(entry) - front, 0.0), thickness);
}

// Adds what a ray meets where it leaves the liquid again.
fn past_exit(entry: Hit, position: vec3f, direction: vec3f) -> Hit {
    const LEVEL_COSINE = 0.6;
    var hit = entry;
    let place = place_of(position);
    let from_walls = min(place, vec3f(fluid.voxels.xyz) - place);
    if (hit.kind == ENTERS_WALL && direction.y > 0.0 && all(from_walls > vec3f(0.01))) {
        let outward = outward_at(place, direction);
        if (outward.y > LEVEL_COSINE) {
            hit.kind = ENTERS_WALL_BELOW_SURFACE;
            hit.marks = sample_volume(field, linear, place).yz;
            hit.normal = facing(-levelled(outward, hit.marks.y), direction);
            return hit;
        }
    }
    hit.beyond = liquid_beyond(position, hit.depth);
    return hit;
}

fn trace_liquid(pixel: vec2f) -> Hit {
    let ray = sight_through(pixel);
    let span = wet_crossing(ray);
    let start = max(span.x, view.camera.near_depth);
    var hit = Hit();
    if (start >= span.y) {
        return hit;
    }
    let direction = normalize(sight_at(pixel));
    let starts_inside = fill_on(ray, start) >= SURFACE_FILL;
    let is_submerged = starts_inside && start > span.x;
    if (starts_inside && !is_submerged) {
        hit = Hit(ENTERS_WALL, start, wall_normal(ray), 0.0, vec2f(), vec2f());
    } else {
        hit.depth = next_crossing(ray, start, span.y, is_submerged);
        if (hit.depth >= span.y) {
            hit.kind = select(MEETS_NOTHING, LEAVES_WALL, is_submerged);
            hit.normal = -direction;
            return hit;
        }
        let place = place_on(ray, hit.depth);
        let side = select(1.0, -1.0, is_submerged);
        hit.kind = select(ENTERS_SURFACE, LEAVES_SURFACE, is_submerged);
        hit.marks = sample_volume(field, linear, place).yz;
        let outward = levelled(outward_at(place, -direction * side), hit.marks.y);
        hit.normal = facing(outward * side, direction);
    }
    if (!is_submerged) {
        let position = position_at(pixel, hit.depth);
        let bent = refract(direction, hit.normal, 1.0 / REFRACTIVE_INDEX);
        hit.thickness = thickness_along(position, bent);
        if (hit.thickness < visible_metres()) {
            hit = past_exit(hit, position + bent * hit.thickness, bent);
        }
    }
    return hit;
}

// A hit in one texel. The normal is folded onto an octahedron, and lengths are in voxels.
const KIND_BITS = 3u;
const GAP_STEPS = 4.0; // To a voxel, in the 13 bits beside the kind.
const LONGEST_GAP_STEPS = 8191.0;

fn fold(v: vec2f, is_lower: bool) -> vec2f {
    return select(v, (1.0 - abs(v.yx)) * select(vec2f(-1.0), vec2f(1.0), v >= vec2f()), is_lower);
}

fn pack_hit(hit: Hit) -> vec4u {
    let normal = hit.normal / max(dot(abs(hit.normal), vec3f(1.0)), 1.0e-6);
    let gap = u32(min(hit.beyond.x / fluid.voxel.y * GAP_STEPS, LONGEST_GAP_STEPS));
    let rest = pack4x8unorm(vec4f(hit.marks, 0.0, 0.0)) | (((gap << KIND_BITS) | hit.kind) << 16u);
    return vec4u(bitcast<u32>(hit.depth), pack2x16snorm(fold(normal.xz, normal.y < 0.0)),
                 pack2x16float(vec2f(hit.thickness, hit.beyond.y) / fluid.voxel.y), rest);
}

fn meets_nothing(words: vec4u) -> bool {
    return extractBits(words.w, 16u, KIND_BITS) == MEETS_NOTHING;
}

fn unpack_hit(words: vec4u) -> Hit {
    let folded = unpack2x16snorm(words.y);
    let height = 1.0 - abs(folded.x) - abs(folded.y);
    let level = fold(folded, height < 0.0);
    let thicknesses = unpack2x16float(words.z) * fluid.voxel.y;
    let gap = f32(words.w >> (16u + KIND_BITS)) / GAP_STEPS * fluid.voxel.y;
    return Hit(extractBits(words.w, 16u, KIND_BITS), bitcast<f32>(words.x),
               normalize(vec3f(level.x, height, level.y)), thicknesses.x,
               unpack4x8unorm(words.w).xy, vec2f(gap, thicknesses.y));
}
