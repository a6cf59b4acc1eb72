// The light that comes straight from lamps and suns to the G-buffer's surfaces, and on to the eye.
// Alpha is the share of it that is diffuse.
#include "stage/gbuffer.wgsl"
#include "stage/lights/lights.wgsl"
#include "stage/screen/imaged.wgsl"
#include "stage/shadows/shadows.wgsl"

@group(0) @binding(6) var lamp_shares: texture_2d<f32>;
@group(0) @binding(7) var sun_shares: texture_2d<f32>;
@group(0) @binding(8) var opennesses: texture_2d<f32>;
@group(0) @binding(9) var direct: texture_storage_2d<rgba16float, write>;

override HAS_LAMPS: bool;

const LUMINANCE = vec3f(0.2126, 0.7152, 0.0722);

// With the luminance of its diffuse part.
fn joined(parts: Reflected, diffuse_share: vec3f, highlight_share: vec3f) -> vec4f {
    let diffuse = parts.diffuse * diffuse_share;
    return vec4f(diffuse + parts.highlight * highlight_share, dot(diffuse, LUMINANCE));
}

// Neon has no highlights where it is mirrored. With no traced shadows, occlusion stands in for its.
fn clustered_light(at: Shading, pixel: vec2u) -> vec4f {
    let openness = select(1.0, texel_or_blank(opennesses, pixel).r, textureDimensions(lamp_shares).x == 1u);
    let near = lamps_at(at.position);
    var sum = Reflected();
    for (var index = 0u; index < near.count; index++) {
        let light = lamp_of(near, index);
        let parts = reflected_from(light, at);
        var shares = vec2f(1.0);
        if is_neon(light) {
            shares = openness * vec2f(1.0, 1.0 - imaged_share(at, 0.5 * (light.start + light.end)));
        }
        sum.diffuse += parts.diffuse * shares.x;
        sum.highlight += parts.highlight * shares.y;
    }
    let share = texel_or_blank(lamp_shares, pixel).rgb;
    return joined(sum, share, share);
}

fn key_light(at: Shading, pixel: vec2u) -> vec4f {
    let past_terrain = texel_or_blank(sun_shares, pixel).r;
    let traced = texel_or_blank(lamp_shares, pixel).rgb;
    var sum = vec4f();
    for (var index = 0u; index < lights.count; index++) {
        let light = lights.list[index];
        var share = vec3f(select(1.0, past_terrain, is_sun(light)));
        if index < lights.shadow_count {
            let mapped = mapped_shadow(index, at, light.start - at.position, vec2f(pixel));
            let beyond = select(beyond_map(index, light, at.position), 0.0, is_sun(light));
            share *= mix(mapped, min(mapped, traced), beyond);
        }
        sum += joined(reflected_from(light, at), share, share);
    }
    return sum;
}

@compute @workgroup_size(SKL_STAGE_GROUP, SKL_STAGE_GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if is_outside(id.xy, textureDimensions(direct)) {
        return;
    }
    let depth = textureLoad(depths, id.xy, 0).x;
    var light = vec4f();
    if depth > 0.0 {
        let at = shading_of(read_surface(id.xy, depth));
        light = key_light(at, id.xy);
        if HAS_LAMPS {
            light += clustered_light(at, id.xy);
        }
    }
    let diffuse_share = saturate(light.a / max(dot(light.rgb, LUMINANCE), 1.0e-12));
    textureStore(direct, id.xy, vec4f(min(light.rgb, vec3f(BRIGHTEST)), diffuse_share));
}
