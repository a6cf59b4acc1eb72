// Makes the sketch, and the foot of its two pyramids: the depths that each texel fills, and the
// light that it sends out diffusely.
#include "stage/gbuffer.wgsl"
#include "stage/screen/outline.wgsl"

@group(0) @binding(6) var direct: texture_2d<f32>;
@group(0) @binding(7) var linear: sampler;
@group(0) @binding(8) var sketch: texture_storage_2d<rg32uint, write>;
@group(0) @binding(9) var spans: texture_storage_2d<rg32float, write>; // Nearest, farthest.
@group(0) @binding(10) var shine: texture_storage_2d<rgba16float, write>;

const THICKNESS = 0.07;       // Of a thing that is not seen to be thin, as a share of its distance.
const BRIGHTEST_SHINE = 12.0; // A speck beside a lamp would otherwise spray the picture with dots.

fn depth_at(pixel: vec2i) -> f32 {
    return textureLoad(depths, clamp(pixel, vec2i(), vec2i(view.size) - 1), 0).x;
}

// Left, right, above and below.
fn depths_round(pixel: vec2i, reach: i32) -> vec4f {
    return vec4f(depth_at(pixel - vec2i(reach, 0)), depth_at(pixel + vec2i(reach, 0)),
                 depth_at(pixel - vec2i(0, reach)), depth_at(pixel + vec2i(0, reach)));
}

// A thing with something farther to both sides is taken to be as deep as it is wide.
fn thickness_at(pixel: vec2i, depth: f32) -> f32 {
    var thickness = THICKNESS;
    for (var reach = 9 * i32(plan.shrink); reach >= 3; reach /= 3) {
        let is_clear = depths_round(pixel, reach) < vec4f(depth * (1.0 - thickness));
        let width = f32(reach) * pixel_angle();
        thickness = select(thickness, min(thickness, width), all(is_clear.xy) || all(is_clear.zw));
    }
    return thickness;
}

// Neon lights as a tube already, and other glows are meant to light nothing.
fn spilt_glow(pixel: vec2u) -> vec3f {
    let glow = textureLoad(glows, pixel, 0);
    return glow.rgb * f32(fract(glow.a) > 0.25);
}

@compute @workgroup_size(SKL_STAGE_GROUP, SKL_STAGE_GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if is_outside(id.xy, textureDimensions(sketch)) {
        textureStore(spans, id.xy, vec4f());
        textureStore(shine, id.xy, vec4f());
        return;
    }
    let pixel = vec2i(id.xy * plan.shrink);
    let depth = depth_at(pixel);
    let surface = read_surface(vec2u(pixel), depth);
    let beside = depths_round(pixel, 1);

    // Depth is linear across a plane. The smaller step is the likelier to stay on it.
    let before = depth - beside.xz;
    let after = beside.yw - depth;
    let is_last = pixel + 1 >= vec2i(view.size);
    let slope = select(after, before, ((abs(before) < abs(after)) & (pixel > vec2i())) | is_last);
    let ray = ray_through(vec2f(pixel)) / max(depth, SKY_DEPTH);
    let plane = normalize(cross(view.ray_step_y - ray * slope.y, view.ray_step_x - ray * slope.x));
    let normal = select(surface.normal, plane, dot(plane, surface.normal) > 0.6);
    let outline = Outline(depth, select(vec3f(), normal, depth > 0.0), saturate(surface.roughness));
    textureStore(sketch, id.xy, packed_outline(outline));

    var nearest = depth;
    if plan.shrink > 1u {
        nearest = max(max(depth, depth_at(pixel + 1)), max(beside.y, beside.w));
    }
    let slant = min((abs(slope.x) + abs(slope.y)) * f32(plan.shrink), THICKNESS * nearest);
    let farthest = nearest * (1.0 - thickness_at(pixel, nearest)) - slant;
    textureStore(spans, id.xy, vec4f(nearest, select(0.0, farthest, nearest > 0.0), 0.0, 0.0));

    let middle = (vec2f(pixel) + 0.5 * f32(plan.shrink)) / view.size;
    let lit = textureSampleLevel(direct, linear, middle, 0.0);
    let light = max(lit.rgb * lit.a + spilt_glow(vec2u(pixel)), vec3f());
    let peak = max(max(light.r, light.g), max(light.b, BRIGHTEST_SHINE));
    textureStore(shine, id.xy, vec4f(light * (BRIGHTEST_SHINE / peak), 1.0) * f32(depth > 0.0));
}
