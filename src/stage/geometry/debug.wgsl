// The debug views of instances and of the depth pyramid.
#include "base/random.wgsl"
#include "stage/geometry/pyramid_cells.wgsl"
#include "stage/geometry/triangle_list.wgsl"
#include "stage/view.wgsl"

@group(0) @binding(1) var seen: texture_2d<u32>;
@group(0) @binding(2) var<storage, read> listed: TriangleList;
@group(0) @binding(3) var<storage, read> pyramid: array<f32>;
@group(0) @binding(4) var picture: texture_storage_2d<rgba16float, write>;

override SHOWS_PYRAMID: bool;

const SHOWN_LEVEL = 1u;
const HALF_DARK_METRES = 20.0;

// A colour for each prop, and a shade of it for each triangle.
fn instance_color(pixel: vec2u) -> vec3f {
    let mark = textureLoad(seen, pixel, 0).x;
    if (mark >> SKL_SEEN_SHIFT) != SKL_SEEN_PROP {
        return vec3f(select(0.02, 0.0, mark == 0u));
    }
    let entry = listed.entries[mark % (1u << SKL_SEEN_SHIFT)];
    let color = 0.2 + 0.8 * unpack4x8unorm(hash_pair(entry.x, 0u)).rgb;
    return color * color * (0.6 + 0.4 * random(entry.y, 0u));
}

fn pyramid_color(pixel: vec2u) -> vec3f {
    let columns = (u32(view.size.x) + SKL_PYRAMID_TILE_PIXELS - 1u) / SKL_PYRAMID_TILE_PIXELS;
    let depth = pyramid[pyramid_index(SHOWN_LEVEL, pixel >> vec2u(SHOWN_LEVEL + FINEST_SHIFT), columns)];
    let nearness = HALF_DARK_METRES / (HALF_DARK_METRES + distance_at(depth));
    return vec3f(nearness * nearness);
}

@compute @workgroup_size(SKL_STAGE_GROUP, SKL_STAGE_GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if is_outside(id.xy, textureDimensions(picture)) {
        return;
    }
    if SHOWS_PYRAMID {
        textureStore(picture, id.xy, vec4f(pyramid_color(id.xy), 1.0));
    } else {
        textureStore(picture, id.xy, vec4f(instance_color(id.xy), 1.0));
    }
}
