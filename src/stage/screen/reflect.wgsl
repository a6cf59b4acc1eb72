// What each glossy texel would show if it were a perfect mirror, premultiplied by how far that is
// known; and a sketch that has the width of its blur.
#include "stage/gbuffer.wgsl"
#include "stage/screen/imaged.wgsl"
#include "stage/screen/lobe.wgsl"
#include "stage/screen/march.wgsl"

@group(0) @binding(7) var spans: texture_2d<f32>;
@group(0) @binding(8) var picture: texture_2d<f32>;
@group(0) @binding(9) var opennesses: texture_2d<f32>;
@group(0) @binding(10) var mirror: texture_2d<f32>;
@group(0) @binding(11) var mirror_depths: texture_2d<f32>;
@group(0) @binding(12) var linear: sampler;
@group(0) @binding(13) var reflections: texture_storage_2d<rgba16float, write>;
@group(0) @binding(14) var blur_sketch: texture_storage_2d<rg32uint, write>;
@group(0) @binding(15) var bounces: texture_2d<f32>;

const BRIGHTEST_IMAGE = 40.0;  // A glint of one pixel would otherwise flicker across a whole streak.
const UNKNOWN_LEVERAGE = 0.6;
const TIGHTEST_CURVE = 0.09; // Radians a texel. Images are gone at twice that.
const LEAST_RISE = 0.02; // As a sine. A bump must not send a ray into its own surface.

struct Image {
    light: vec4f,
    leverage: f32,
}

fn mirror_leverage(uv: vec2f, depth: f32) -> f32 {
    let size = vec2f(textureDimensions(mirror_depths));
    let seen = textureLoad(mirror_depths, vec2u(clamp(uv * size, vec2f(), size - 1.0)), 0).x;
    return saturate(1.0 - seen / depth);
}

// The mirror's picture is from the camera's own image, and upside down.
fn mirror_image(at: Shading, pixel: vec2u, depth: f32) -> Image {
    let flat_uv = vec2f(f32(pixel.x) + 0.5, view.size.y - f32(pixel.y) - 0.5) / view.size;
    let turn = at.reflected - at.to_eye * vec3f(-1.0, 1.0, -1.0);
    let aside = vec2f(dot(turn, normalize(view.ray_step_x)), -turn.y) / (pixel_angle() * view.size);
    let uv = flat_uv + aside * mirror_leverage(flat_uv, depth);
    return Image(vec4f(textureSampleLevel(mirror, linear, uv, 0.0).rgb, 1.0), mirror_leverage(uv, depth));
}

fn turn_to(texel: vec2f, normal: vec3f) -> f32 {
    return distance(outline_at(nearest_texel(texel)).normal, normal);
}

// Where a surface curves tightly, neighbouring rays part so fast that their finds would sparkle.
fn flatness(texel: vec2f, normal: vec3f) -> f32 {
    var turn = 0.0;
    for (var axis = 0; axis < 2; axis++) {
        let step = vec2f(f32(axis), f32(1 - axis));
        turn = max(turn, min(turn_to(texel - step, normal), turn_to(texel + step, normal)));
    }
    return saturate(2.0 - turn / TIGHTEST_CURVE);
}

fn screen_image(at: Shading, pixel: vec2u, normal: vec3f, is_wanted: bool) -> Image {
    let direction = normalize(at.reflected + normal * max(LEAST_RISE - dot(at.reflected, normal), 0.0));
    let offset = at.position - view.eye;
    let found = march(offset, normal, direction, select(0u, plan.march_steps, is_wanted));
    let away = distance(ray_through(found.uv * view.size - 0.5) * distance_at(found.depth), offset);
    var light = textureSampleLevel(picture, linear, found.uv, 0.0).rgb;
    if found.was_hidden && found.depth <= 0.0 {
        light *= texel_or_blank(opennesses, pixel).g;
    }
    let leverage = select(UNKNOWN_LEVERAGE, away / (away + length(offset)), found.trust > 0.0);

    // A tight curve mirrors so much at once that the bounce, the mean of all that, stands for it.
    let texel = pixel / plan.shrink;
    let kept = flatness(vec2f(texel), normal);
    let mean = texel_or_blank(bounces, texel).rgb * f32(plan.bounce_slices > 0u);
    return Image(mix(vec4f(mean, 0.0), vec4f(light, 1.0) * found.trust, kept), leverage);
}

@compute @workgroup_size(SKL_STAGE_GROUP, SKL_STAGE_GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if is_outside(id.xy, textureDimensions(reflections)) {
        return;
    }
    var outline = outline_at(id.xy);
    var image = Image();
    if outline.depth > 0.0 && outline.blur < SKL_SCREEN_ROUGHEST {
        let pixel = id.xy * plan.shrink;
        let at = shading_of(read_surface(pixel, outline.depth));
        let share = mirror_share(at);
        if HAS_REFLECTIONS {
            image = screen_image(at, pixel, normalize(outline.normal), share < 1.0 && glossiness(at) > 0.0);
        }
        if HAS_MIRROR && share > 0.0 {
            let mirrored = mirror_image(at, pixel, outline.depth);
            image = Image(mix(image.light, mirrored.light, share), mix(image.leverage, mirrored.leverage, share));
        }
    }
    let peak = max(max(image.light.r, image.light.g), max(image.light.b, BRIGHTEST_IMAGE));
    textureStore(reflections, id.xy, vec4f(image.light.rgb * (BRIGHTEST_IMAGE / peak), image.light.a));
    outline.blur = sqrt(blur_deviation(outline.blur, image.leverage) / widest_blur());
    textureStore(blur_sketch, id.xy, packed_outline(outline));
}
