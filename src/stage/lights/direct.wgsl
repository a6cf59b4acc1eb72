// The light that comes straight from lamps and suns to the G-buffer's surfaces, and on to the eye.
#include "stage/gbuffer.wgsl"
#include "stage/lights/lights.wgsl"
#include "stage/shadows/shadows.wgsl"

@group(0) @binding(5) var<storage, read> tile_lights: array<u32>;
@group(0) @binding(6) var lamp_shares: texture_2d<f32>;
@group(0) @binding(7) var sun_shares: texture_2d<f32>;
@group(0) @binding(8) var opennesses: texture_2d<f32>;
@group(0) @binding(9) var direct: texture_storage_2d<rgba16float, write>;

override HAS_MIRROR: bool;

const FARTHEST_LAMP = 1.0e5; // Metres. What is farther is a sun.

// Neon has no highlights where it is mirrored.
fn unmapped_light(at: Shading, pixel: vec2u) -> vec3f {
    let openness = texel_or_blank(opennesses, pixel).r;
    let is_mirror = HAS_MIRROR && is_on_mirror(at.position, at.normal);
    let tile = pixel / SKL_STAGE_TILE;
    let columns = (u32(view.size.x) + SKL_STAGE_TILE - 1u) / SKL_STAGE_TILE;
    var sum = vec3f();
    for (var word = 0u; word * 32u < lights.count; word++) {
        var bits = tile_lights[(tile.y * columns + tile.x) * SKL_STAGE_LIGHT_WORDS + word];
        for (; bits != 0u; bits &= bits - 1u) {
            let light = lights.list[word * 32u + firstTrailingBit(bits)];
            let gloss = 1.0 - light.is_neon * f32(is_mirror);
            sum += light_from(light, at, gloss) * mix(1.0, openness, light.is_neon);
        }
    }
    return sum * texel_or_blank(lamp_shares, pixel).rgb;
}

fn mapped_light(at: Shading, pixel: vec2u) -> vec3f {
    var sum = vec3f();
    for (var index = 0u; index < lights.shadow_count; index++) {
        let light = lights.list[index];
        let far = select(1.0, texel_or_blank(sun_shares, pixel).r, length(light.start) > FARTHEST_LAMP);
        sum += light_from(light, at, 1.0) * far * mapped_shadow(index, at, light.start - at.position, vec2f(pixel));
    }
    return sum;
}

@compute @workgroup_size(SKL_STAGE_GROUP, SKL_STAGE_GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if is_outside(id.xy, textureDimensions(direct)) {
        return;
    }
    let depth = textureLoad(depths, id.xy, 0).x;
    var radiance = vec3f();
    if depth > 0.0 {
        let at = shading_of(read_surface(id.xy, depth));
        radiance = mapped_light(at, id.xy) + unmapped_light(at, id.xy);
    }
    textureStore(direct, id.xy, vec4f(min(radiance, vec3f(BRIGHTEST)), 1.0));
}
