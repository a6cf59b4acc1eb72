// The share of the sun that gets past all terrain, to whatever is at each pixel.
#include "stage/land/seen_land.wgsl"
#include "stage/land/sunward.wgsl"

@group(0) @binding(1) var depths: texture_2d<f32>;
@group(0) @binding(2) var seens: texture_2d<u32>;
@group(0) @binding(3) var glows: texture_2d<f32>;
@group(0) @binding(4) var<storage> patches: array<skl_stage_patch>;
@group(0) @binding(5) var horizons: texture_2d<f32>;
@group(0) @binding(6) var linear: sampler;
@group(0) @binding(7) var shares: texture_storage_2d<rgba8unorm, write>;

const EDGE_SLACK = 0.05; // Metres that a terrain's edge may stand proud, and cast no shadow.

// A point off the terrain looks from where its way to the sun comes over that. One that `is_on` it
// is taken to be at the field's own height, whatever level of detail drew it.
fn share_past(index: u32, position: vec3f, is_on: bool) -> f32 {
    let ground = grounds[index];
    let sun = sunward_over(ground);
    let local = onto_ground(ground.turn, position) + ground.camera;
    let way = way_across(ground, local.xz, sun.heading);
    let place = local.xz + sun.heading * way.x;
    let over = local.y + sun.climb * way.x - rough_height(ground, place);
    let height = select(select(max(over, 0.0), over, way.x > 0.0), 0.0, is_on);

    let size = vec2f(textureDimensions(horizons));
    let texel = saturate(0.5 + 0.5 * place / ground.half_size) * (size.y - 1.0) + 0.5;
    let ridges = textureSampleLevel(horizons, linear, (texel + vec2f(f32(index) * size.y, 0.0)) / size, 0.0);
    let clear = (ridges.xz * ridges.yw + height) / (ridges.yw + way.x);
    let least = min(min(clear.x, clear.y), (height + EDGE_SLACK) / max(way.x, 1.0e-3));
    return select(1.0, smoothstep(0.0, 1.0, 0.5 + 0.5 * least / sun.penumbra), way.x <= way.y);
}

@compute @workgroup_size(SKL_STAGE_GROUP, SKL_STAGE_GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if is_outside(id.xy, textureDimensions(shares)) {
        return;
    }
    let depth = textureLoad(depths, id.xy, 0).x;
    var share = 1.0;
    if depth > 0.0 {
        // Bodies are drawn over the visibility buffer, and leave it as it was.
        let seen = textureLoad(seens, id.xy, 0).x;
        var own = tick.hilly_count;
        if (seen >> SKL_SEEN_SHIFT) == SKL_SEEN_TERRAIN && textureLoad(glows, id.xy, 0).a == land_face(seen) {
            own = patches[land_item(seen)].ground;
        }
        let position = position_at(vec2f(id.xy), depth);
        for (var index = 0u; index < tick.hilly_count; index++) {
            share = min(share, share_past(index, position, index == own));
        }
    }
    textureStore(shares, id.xy, vec4f(share));
}
