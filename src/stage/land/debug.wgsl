// Shows terrain by its levels of detail, blades by their layers, or the sun that gets past terrain.
#include "stage/land/reading.wgsl"

@group(0) @binding(5) var sun_shares: texture_2d<f32>;
@group(0) @binding(6) var debug: texture_storage_2d<rgba16float, write>;

override SHOWS_SUN: bool;
override SHOWS_GRASS: bool;

fn level_color(level: u32) -> vec3f {
    return 0.45 + 0.4 * cos(1.1 * f32(level) - vec3f(0.0, 2.1, 4.2));
}

@compute @workgroup_size(SKL_STAGE_GROUP, SKL_STAGE_GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if is_outside(id.xy, textureDimensions(seens)) {
        return;
    }
    let seen = textureLoad(seens, id.xy, 0).x;
    let kind = seen >> SKL_SEEN_SHIFT;
    let is_solid = f32(textureLoad(depths, id.xy, 0).x > 0.0);
    var color = vec3f(0.02 * is_solid);
    if SHOWS_SUN {
        color = vec3f(is_solid * textureLoad(sun_shares, min(id.xy, textureDimensions(sun_shares) - 1u), 0).r);
    } else if SHOWS_GRASS && kind == SKL_SEEN_GRASS {
        color = level_color(blades[land_item(seen)].layer) * (0.3 + 0.7 * land_steps(seen).x / f32(SKL_LAND_ALONG));
    } else if !SHOWS_GRASS && kind == SKL_SEEN_TERRAIN {
        let part = patches[land_item(seen)];
        let square = vec2u(part.corner) / SKL_PATCH_QUADS;
        color = level_color(part.level) * (1.0 - 0.4 * f32((square.x + square.y) % 2u));
    }
    textureStore(debug, id.xy, vec4f(color, 1.0));
}
