// The procedural looks. Each gives a straight colour and an opacity that is 0 outside the quad.
// The including shader binds `noise` (see noise.h) and `noise_sampler`.
// lists/atlas.c and lists/paint_lanes.h are their twins, for hosts without WebGPU.
#include "draw/sprite.wgsl"
#include "draw/veil.wgsl"

const SPARK_CORE_RADII = vec2f(SKL_SPARK_CORE_RADIUS);
const SPARK_NEEDLE_RADII = vec2f(SKL_SPARK_NEEDLE_WIDTH, SKL_SPARK_NEEDLE_LENGTH);
const FLAME_NOISE_SPAN = vec2f(SKL_FLAME_NOISE_WIDTH, SKL_FLAME_NOISE_HEIGHT);

// A point of a sprite.
struct Spot {
    uv: vec2f,
    color: vec4f,
    style: u32,
    detail: u32,
    blur: f32, // The size of a pixel, in u and v.
    depth: vec4f, // The sprite's.
}

fn sample_noise(spot: Spot, at: vec2f, span: f32) -> vec4f {
    let level = log2(spot.blur * span * f32(SKL_NOISE_TEXELS));
    return textureSampleLevel(noise, noise_sampler, at + style_pair(spot.style), level);
}

// Moves a colour toward the white of its brightest channel.
fn whiten(color: vec3f, share: f32) -> vec3f {
    return mix(color, vec3f(brightest(color)), share);
}

fn disc_look(spot: Spot) -> vec4f {
    return vec4f(spot.color.rgb, spot.color.a * saturate((1.0 - length(spot.uv)) / spot.blur));
}

// A core or a ring that is finer than a pixel is spread over one, with the same light in all.
// A spark's detail runs from 0 if it is round to 1 for a long streak, whose core is a needle with
// its head toward +v and a tail that thins and dims.
fn spark_look(spot: Spot) -> vec4f {
    let squared = dot(spot.uv, spot.uv);
    let streaking = bitcast<f32>(spot.detail);
    let tail = 1.0 - 0.4 * streaking * saturate(0.5 - spot.uv.y);
    let radii = mix(SPARK_CORE_RADII, SPARK_NEEDLE_RADII, streaking) * vec2f(tail, 1.0);
    let blurred = max(radii, vec2f(spot.blur));
    let in_core = spot.uv / blurred;
    let core = bell(dot(in_core, in_core)) * tail * radii.x * radii.y / (blurred.x * blurred.y);
    let reach = saturate(1.0 - sqrt(squared));
    let halo = SKL_SPARK_HALO * mix(reach * reach, 0.5 * bell(squared), spot.blur);
    let opacity = halo + core;
    let heat = core / max(opacity, 1.0e-6);
    return vec4f(whiten(spot.color.rgb, heat * heat) * max(opacity, 1.0),
                 spot.color.a * min(opacity, 1.0));
}

fn ring_look(spot: Spot) -> vec4f {
    let half_width = max(SKL_RING_HALF_WIDTH, spot.blur);
    let off = (length(spot.uv) - 1.0) / half_width + 1.0;
    return vec4f(spot.color.rgb, spot.color.a * bell(off * off) * SKL_RING_HALF_WIDTH / half_width);
}

// Light wraps round smoke, and shines through its thin parts from behind.
fn smoke_light(normal: vec3f, to_sun: vec3f, height: f32, thickness: f32) -> vec3f {
    let wrapped = saturate(0.5 + 0.55 * dot(normal, to_sun));
    let through = saturate(-to_sun.z) * (1.0 - thickness) * 0.6;
    return view.camera.ambient_color.rgb * (0.7 + 0.6 * height) +
           view.camera.sun_color.rgb * (wrapped + through);
}

// Fire is hottest on top of its billows, and dark and red in the creases between them.
fn fire_light(height: f32, dome: f32, keeps_hue: bool) -> vec3f {
    let core = height * height * height * (0.3 + 0.7 * dome);
    let hue = mix(vec3f(1.0, 0.6, 0.5), vec3f(1.0, 1.25, 1.3), saturate(1.6 * core));
    return (0.08 + 3.4 * core) * select(hue, vec3f(1.0), keeps_hue);
}

// Its detail is the direction of the sun in its own axes, and how far through its life it is.
fn puff_look(spot: Spot) -> vec4f {
    let detail = unpack4x8snorm(spot.detail);
    let billows = sample_noise(spot, spot.uv * SKL_PUFF_NOISE_SPAN, SKL_PUFF_NOISE_SPAN);
    let dome = saturate(1.0 - dot(spot.uv, spot.uv));
    // Noise eats in from the rim, and deeper with age.
    let erosion = mix(1.4, 2.3, detail.w) * (1.0 - billows.r) * (1.0 - 0.4 * dome);
    let thickness = saturate(dome - 0.8 * erosion);
    let slope = (billows.gb * 2.0 - 1.0) * SKL_NOISE_SLOPE_RANGE * SKL_PUFF_NOISE_SPAN;
    let normal = normalize(vec3f(spot.uv - 0.35 * slope, 0.35 + 0.5 * dome));
    // Additive puffs, and colours above white, shine by themselves.
    let additive = is_additive(spot.style);
    let burning = select(saturate(2.0 * (brightest(spot.color.rgb) - 1.0)), 1.0, additive);
    let light = mix(smoke_light(normal, detail.xyz, billows.r, thickness),
                    fire_light(billows.r, dome, additive), burning);
    var color = spot.color.rgb * light;
    if ((spot.style & STYLE_LOOK) == SKL_LOOK_LIT_PUFF) {
        let lamps = puff_light(spot.depth);
        color += lamps.color * max(1.0 + 1.1 * dot(normal.xy, lamps.toward), 0.1) * (0.75 + 0.5 * billows.r);
    }
    return vec4f(color, spot.color.a * smoothstep(0.0, 0.65, thickness));
}

// A tongue that licks upward along v. Its edge is redder, as a cooler flame is.
fn flame_look(spot: Spot) -> vec4f {
    let eddies = sample_noise(spot, spot.uv * FLAME_NOISE_SPAN, FLAME_NOISE_SPAN.x);
    let height = 0.5 + 0.5 * spot.uv.y;
    let sway = (eddies.a - 0.5) * 1.5 * height;
    let across = (spot.uv.x + sway) * (1.0 + 1.2 * height * height);
    let body = saturate(1.0 - across * across - spot.uv.y * spot.uv.y);
    let rim = saturate(4.0 * (1.0 - dot(spot.uv, spot.uv)));
    let heat = saturate(body * rim - eddies.r * (0.15 + 0.85 * height));
    let cooled = vec3f(1.0, mix(0.4, 1.25, heat), mix(0.15, 1.4, heat * heat));
    let root = smoothstep(0.0, SKL_FLAME_ROOT_SHARE, height);
    return vec4f(spot.color.rgb * cooled, spot.color.a * root * smoothstep(0.0, 0.6, heat));
}

// A piece of ribbon is a line along u, blurred by its own width. Blurred pieces add up to the
// blurred path, so joints need no mitres and never fold over. Its pair is the change of width and
// of opacity along it, and its detail the share of its length that the blur adds.
fn ribbon_look(spot: Spot) -> vec4f {
    let feather = bitcast<f32>(spot.detail);
    let reach = max(1.0 - feather, 1.0e-4);
    let change = style_pair(spot.style) * 2.0 - 1.0;
    let here = 1.0 - abs(change) + change * clamp(spot.uv.x / reach, -1.0, 1.0);
    let ends = smoothstep(vec2f(-1.0), vec2f(1.0), (spot.uv.x + vec2f(reach, -reach)) / feather);
    let share = saturate(ends.x - ends.y);
    let across = spot.uv.y / max(here.x, 1.0e-4);
    let opacity = spot.color.a * here.y * bell(across * across);
    // Shares of alpha multiply what they let through, where shares of light add.
    let shown = select(layered(opacity, share), opacity * share, is_additive(spot.style));
    return vec4f(spot.color.rgb, shown);
}

fn detailed_look(spot: Spot) -> vec4f {
    switch (spot.style & STYLE_LOOK) {
        case SKL_LOOK_DISC: { return disc_look(spot); }
        case SKL_LOOK_SPARK: { return spark_look(spot); }
        case SKL_LOOK_RING: { return ring_look(spot); }
        case SKL_LOOK_PUFF, SKL_LOOK_LIT_PUFF: { return puff_look(spot); }
        case SKL_LOOK_FLAME: { return flame_look(spot); }
        default: { return ribbon_look(spot); }
    }
}

struct Point {
    uv: vec2f,
    depth: f32,
}

// Where the line of sight through a place on the screen meets the sprite's plane.
fn point_on(sprite: skl_sprite, pixel: vec2f) -> Point {
    let flat_uv = (pixel - sprite_centre(sprite)) * (1.0 / MATRIX_SCALE) * sprite_matrix(sprite);
    let lean = dot(flat_uv, sprite.depth.yz);
    let recession = 1.0 / max(1.0 - lean * view.camera.perspective, 1.0e-4);
    return Point(flat_uv * recession, sprite.depth.x * (1.0 + lean * recession));
}

fn is_soft(sprite: skl_sprite) -> bool {
    return (sprite.surface.z & STYLE_LOOK) == SKL_LOOK_SOFT;
}

// A pixel of a sprite. Its premultiplied colour is the product of these.
struct Shaded {
    color: vec4f, // With an alpha of 1, or of 0 if it is additive.
    opacity: f32,
}

// The pixel's samples lie at the depths `scene`. A caller that knows the sprite to be soft says so,
// and is compiled without the other looks.
fn shade_pixel(sprite: skl_sprite, pixel: vec2f, scene: vec2f, soft: bool) -> Shaded {
    let point = point_on(sprite, pixel);
    var color = unpack_color(sprite.surface.xy);
    if (soft) {
        color.a *= bell(dot(point.uv, point.uv));
    } else {
        let m = sprite_matrix(sprite);
        let blur = min(sqrt(max(dot(m[0], m[0]), dot(m[1], m[1]))) / MATRIX_SCALE, 1.0);
        color = detailed_look(Spot(point.uv, color, sprite.surface.z, sprite.surface.w, blur, sprite.depth));
    }
    let visible = saturate((scene - point.depth) * sprite.depth.w);
    let opacity = color.a * 0.5 * (visible.x + visible.y);
    let full = premultiplied(sprite, vec4f(color.rgb, 1.0));
    return Shaded(veiled(full, vec2u(pixel), point.depth, view.fluid_pixels, view.width), opacity);
}
