// A splat is one pixel of a drop that is drawn by itself, in a word. The greatest is the nearest,
// and 0 is none.
#include "draw/fluid.wgsl"

struct Splat {
    depth: f32,
    offset: vec2f, // From the drop's middle, to the right and up, in radii.
    // A liquid's foam, and the share of the pixel that it covers; or the value that a particle shows.
    marks: vec2f,
}

const SPLAT_DEPTH_STEPS = 65534.0;
const SPLAT_OFFSET_STEPS = 15.0; // On each side of the middle.
const SPLAT_BITS = vec4u(11u, 6u, 3u, 0u); // Where the offset and the marks start.

fn pack_splat(splat: Splat) -> u32 {
    let nearness = saturate((fluid.farthest - splat.depth) / (fluid.farthest - fluid.nearest));
    let offset = vec2u((clamp(splat.offset, vec2f(-1.0), vec2f(1.0)) + 1.0) * SPLAT_OFFSET_STEPS + 0.5);
    let steps = select(vec2f(7.0), vec2f(0.0, 63.0), DRAWN_AS == SKL_AS_PARTICLES);
    let fields = vec4u(offset, vec2u(saturate(splat.marks) * steps + 0.5)) << SPLAT_BITS;
    return ((u32(nearness * SPLAT_DEPTH_STEPS) + 1u) << 16u) | fields.x | fields.y | fields.z | fields.w;
}

fn unpack_splat(word: u32) -> Splat {
    let depth = mix(fluid.farthest, fluid.nearest, f32((word >> 16u) - 1u) / SPLAT_DEPTH_STEPS);
    let masks = vec4u(31u, 31u, 7u, select(7u, 63u, DRAWN_AS == SKL_AS_PARTICLES));
    let fields = vec4f((vec4u(word) >> SPLAT_BITS) & masks);
    return Splat(depth, fields.xy / SPLAT_OFFSET_STEPS - 1.0, fields.zw / vec2f(masks.zw));
}
