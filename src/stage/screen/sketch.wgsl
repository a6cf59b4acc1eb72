// Reads the sketch. skl_sketch_add binds it.
#include "stage/screen/outline.wgsl"

@group(0) @binding(6) var sketch: texture_2d<u32>;

fn outline_at(texel: vec2u) -> Outline {
    let words = textureLoad(sketch, texel, 0).xy;
    let bytes = unpack4x8snorm(words.y);
    return Outline(bitcast<f32>(words.x), bytes.xyz, 0.5 + 0.5 * bytes.w);
}

// From the eye.
fn offset_of(texel: vec2u, outline: Outline) -> vec3f {
    return texel_ray(texel) * distance_at(outline.depth);
}

fn nearest_texel(place: vec2f) -> vec2u {
    return vec2u(clamp(place + 0.5, vec2f(), vec2f(textureDimensions(sketch)) - 0.5));
}

// The way that a point moves on the screen when it moves along `direction`, 1 long.
fn screen_heading(offset: vec3f, direction: vec3f) -> vec2f {
    let point = view.to_clip * vec4f(offset, 0.0);
    let motion = view.to_clip * vec4f(direction, 0.0);
    let heading = (motion.xy - point.xy * (motion.w / point.w)) * vec2f(view.size.x, -view.size.y);
    return normalize(heading + vec2f(0.0, 1.0e-6));
}

// 1 for a neighbour that lies `apart` in the same surface, falling to 0 for one in another.
fn kinship(normal: vec3f, apart: vec3f, slack: f32) -> f32 {
    let rise = dot(normal, apart);
    return saturate(1.0 - rise * rise / (0.08 * dot(apart, apart) + slack * slack));
}

// An image of the sketch's size at a pixel, from the four texels round it that are most like it.
fn enlarged(image: texture_2d<f32>, pixel: vec2u, depth: f32, normal: vec3f, roughness: f32) -> vec4f {
    let offset = ray_through(vec2f(pixel)) * distance_at(depth);
    let slack = 2.0 * texel_angle() * distance_at(depth);
    let last = textureDimensions(sketch) - 1u;
    let blend = vec2f(pixel % plan.shrink) * 0.49 + 0.01;
    var sum = vec4f();
    var total = 0.0;
    for (var corner = 0u; corner < plan.shrink * plan.shrink; corner++) {
        let side = vec2u(corner % 2u, corner / 2u);
        let texel = min(pixel / plan.shrink + side, last);
        let other = outline_at(texel);
        let shares = select(1.0 - blend, blend, side == vec2u(1u));
        let alike = kinship(other.normal, offset_of(texel, other) - offset, slack) *
                    saturate(2.0 * dot(other.normal, normal) - 0.8) *
                    saturate(1.0 - 2.0 * abs(other.blur - saturate(roughness)));
        let weight = shares.x * shares.y * (alike + 1.0e-4) * f32(other.depth > 0.0);
        sum += weight * textureLoad(image, texel, 0);
        total += weight;
    }
    return sum / max(total, 1.0e-12);
}
