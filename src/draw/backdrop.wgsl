// What a liquid mirrors and what shows through it: the host's picture, its sky and its sun.
#include "draw/fluid_ray.wgsl"
#include "draw/lamplight.wgsl"

@group(0) @binding(9) var host_color: texture_2d<f32>;

const SEARCH_STEPS = 10u;
const SEARCH_HALVINGS = 3u;
const GUESSED_ALBEDO = 0.25; // Of what lies behind, when the host gives no picture.
const BRIGHTEST_BACKDROP = 1000.0;

// Of lamps, at the place that is being shaded.
var<private> lamplight: vec3f;

// What a white surface shows.
fn light_on(normal: vec3f) -> vec3f {
    return view.camera.ambient_color.rgb + lamplight +
           view.camera.sun_color.rgb * saturate(dot(normal, view.camera.to_sun));
}

// Below the horizon a ray would meet more liquid, which mirrors the sky again.
fn sky_toward(direction: vec3f) -> vec3f {
    let lowness = 1.0 - abs(direction.y);
    let band = lowness * lowness * lowness * lowness;
    let sky = mix(view.camera.sky_color.rgb, view.camera.horizon_color.rgb, band);
    return sky * mix(1.0, 0.3, saturate(-6.0 * direction.y));
}

fn guessed_backdrop() -> vec3f {
    return GUESSED_ALBEDO * light_on(vec3f(0.0, 1.0, 0.0));
}

// The clamp also keeps a host's own NaN from spreading.
fn host_texel(pixel: vec2u) -> vec3f {
    if (!view_has(SKL_VIEW_HAS_COLOR)) {
        return guessed_backdrop();
    }
    let color = textureLoad(host_color, within_view(pixel), 0).rgb;
    return select(vec3f(), min(color, vec3f(BRIGHTEST_BACKDROP)), color > vec3f());
}

fn host_tap(pixel: vec2u, weight: f32, least_depth: f32) -> vec4f {
    return vec4f(host_texel(pixel), 1.0) * select(0.0, weight, scene_depths(depths, pixel).x >= least_depth);
}

// The picture round a point, from the pixels that lie beyond a depth, times their share, which is
// in alpha. Past its edges the picture is mirrored.
fn host_beyond(point: vec2f, least_depth: f32) -> vec4f {
    let size = vec2f(view_size());
    let inside = max(size - abs(size - abs(point)) - 0.5, vec2f());
    let first = vec2u(inside);
    let f = fract(inside);
    let g = 1.0 - f;
    return host_tap(first, g.x * g.y, least_depth) +
           host_tap(first + vec2u(1u, 0u), f.x * g.y, least_depth) +
           host_tap(first + vec2u(0u, 1u), g.x * f.y, least_depth) +
           host_tap(first + 1u, f.x * f.y, least_depth);
}

// A ray as the screen sees it: (x w, y w, depth, w) is start + along * metres.
struct ScreenRay {
    start: vec4f,
    along: vec4f,
}

fn screen_ray(position: vec3f, direction: vec3f) -> ScreenRay {
    return ScreenRay(view.camera.to_screen * vec4f(position, 1.0),
                     view.camera.to_screen * vec4f(direction, 0.0));
}

// Its pixel and its depth.
fn point_on_screen(ray: ScreenRay, metres: f32) -> vec3f {
    let seen = ray.start + ray.along * metres;
    return vec3f(seen.xy / max(seen.w, 1.0e-6), seen.z);
}

// The metres, and the depth by which the ray is past the scene there.
fn probe(ray: ScreenRay, metres: f32) -> vec2f {
    let point = point_on_screen(ray, metres);
    return vec2f(metres, point.z - scene_depth(point.xy));
}

// The metres at which a ray first meets the host's geometry, or `reach` if it does not. It passes
// behind whatever stands too far in front of it.
fn search_scene(ray: ScreenRay, reach: f32) -> f32 {
    var before = vec2f(); // Metres, and the depth past the scene there.
    var after = vec2f(0.0, -FARTHEST_METRES);
    var is_found = false;
    for (var i = 1u; i <= SEARCH_STEPS && !is_found; i++) {
        let share = f32(i) / f32(SEARCH_STEPS);
        before = after;
        after = probe(ray, reach * share * share);
        is_found = after.y > 0.0 && after.y < 2.0 * (after.x - before.x) + fluid.spacing;
    }
    if (!is_found) {
        return reach;
    }
    for (var i = 0u; i < SEARCH_HALVINGS; i++) {
        let middle = probe(ray, 0.5 * (before.x + after.x));
        before = select(middle, before, middle.y > 0.0);
        after = select(after, middle, middle.y > 0.0);
    }
    let share = saturate(after.y / max(after.y - before.y, 1.0e-9));
    return min(mix(after.x, before.x, share), reach * 0.999);
}

// 1 on the screen, and 0 past its edges.
fn screen_share(point: vec3f) -> f32 {
    const FADE = 0.04; // Of the view's size.
    let uv = point.xy / vec2f(view_size());
    let inside = saturate(min(uv, 1.0 - uv) / FADE + 0.5);
    return inside.x * inside.y * step(view.camera.near_depth, point.z);
}

// The light that arrives from a direction, and the metres that it has come. What the screen does
// not show is taken to be `unseen`.
fn seen_along(position: vec3f, direction: vec3f, unseen: vec3f) -> vec4f {
    const REACH_DEPTHS = 1.5; // Things are looked for up to this many times as far as the eye is.
    if (IS_PLAIN || !view_has(SKL_VIEW_HAS_COLOR) || !view_has(SKL_VIEW_HAS_DEPTH)) {
        return vec4f(unseen, FARTHEST_METRES);
    }
    let ray = screen_ray(position, direction);
    let reach = REACH_DEPTHS * pixel_metres(ray.start.z) * f32(view.height);
    let metres = search_scene(ray, reach);
    let is_far = metres >= reach;
    let point = point_on_screen(ray, select(metres, 1.0e3 * reach, is_far));
    let seen = host_beyond(point.xy, select(0.0, ray.start.z + 0.5 * reach, is_far)) * screen_share(point);
    return vec4f(seen.rgb + unseen * (1.0 - seen.a), select(metres, FARTHEST_METRES, is_far));
}
