// The range of depth round a node of the haze. The including shader binds `block_ranges`.
#include "draw/view.wgsl"

fn in_block(block: vec2u, last: vec2u) -> vec2f {
    return textureLoad(block_ranges, min(block, last), 0).xy;
}

fn in_square(first: vec2u, last: vec2u) -> vec2f {
    return widen(widen(in_block(first, last), in_block(first + vec2u(1u, 0u), last)),
                 widen(in_block(first + vec2u(0u, 1u), last), in_block(first + 1u, last)));
}

// Over all the pixels that interpolate from it.
fn range_round(node: vec2u) -> vec2f {
    if (!view_has(SKL_VIEW_HAS_DEPTH)) {
        return vec2f(FARTHEST_METRES);
    }
    let first = within_view((max(node, vec2u(1u)) - 1u) * view.haze_step) / BLOCK_PIXELS;
    let last = within_view((node + 1u) * view.haze_step - 1u) / BLOCK_PIXELS;
    var range = vec2f(FARTHEST_METRES, 0.0);
    for (var y = first.y; y <= last.y; y += 2u) {
        for (var x = first.x; x <= last.x; x += 2u) {
            range = widen(range, in_square(vec2u(x, y), last));
        }
    }
    return range;
}
