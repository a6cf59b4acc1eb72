// Shades each pixel from the four traces round it. Where those do not lie on one smooth sheet, no
// mean of them is right, and the pixel is left to fluid_edges.wgsl. So there is no halo.
#include "draw/fluid_pixel.wgsl"

@group(0) @binding(15) var traces: texture_2d<u32>;

const SMOOTH_COSINE = 0.9; // Between the normals of neighbouring traces.
const SMOOTH_TEXELS = 3.0; // Between their depths, on a surface that faces the eye.

struct Neighbours {
    words: array<vec4u, 4>,
    weights: vec4f,
}

fn trace_at(texel: vec2i) -> vec4u {
    return textureLoad(traces, clamp(texel, vec2i(fluid.texels.xy), vec2i(fluid.texels.zw) - 1), 0);
}

fn neighbours_of(pixel: vec2f) -> Neighbours {
    let point = pixel * fluid.scale;
    let first = vec2i(floor(point));
    let f = fract(point);
    let g = 1.0 - f;
    return Neighbours(array(trace_at(first), trace_at(first + vec2i(1, 0)),
                            trace_at(first + vec2i(0, 1)), trace_at(first + 1)),
                      vec4f(g.x * g.y, f.x * g.y, g.x * f.y, f.x * f.y));
}

fn leave_to_edges(pixel: vec2u) {
    let place = atomicAdd(&notes[edge_count_index()], 1u);
    atomicStore(&notes[edge_count_index() + 1u + place], pixel.x | (pixel.y << 16u));
}

fn lie_on_one_sheet(a: Hit, b: Hit, c: Hit, d: Hit, direction: vec3f) -> bool {
    if (any(vec3u(b.kind, c.kind, d.kind) != vec3u(a.kind))) {
        return false;
    }
    if (a.kind == LEAVES_WALL) {
        return true;
    }
    let range = spread_of(vec4f(a.depth, b.depth, c.depth, d.depth));
    let squarest = spread_of(-direction * mat4x3f(a.normal, b.normal, c.normal, d.normal)).y;
    return min(dot(a.normal, d.normal), dot(b.normal, c.normal)) > SMOOTH_COSINE &&
           (range.y - range.x) * squarest < SMOOTH_TEXELS * pixel_metres(range.x) / fluid.scale;
}

fn mean_hit(a: Hit, b: Hit, c: Hit, d: Hit, weights: vec4f) -> Hit {
    let beyond = vec4f(a.beyond.y, b.beyond.y, c.beyond.y, d.beyond.y) * weights;
    let thickness = dot(beyond, vec4f(1.0));
    let gap = dot(vec4f(a.beyond.x, b.beyond.x, c.beyond.x, d.beyond.x), beyond) / max(thickness, 1.0e-9);
    return Hit(a.kind, dot(vec4f(a.depth, b.depth, c.depth, d.depth), weights),
               normalize_or(mat4x3f(a.normal, b.normal, c.normal, d.normal) * weights, a.normal),
               dot(vec4f(a.thickness, b.thickness, c.thickness, d.thickness), weights),
               mat4x2f(a.marks, b.marks, c.marks, d.marks) * weights, vec2f(gap, thickness));
}

fn liquid_pixel(pixel: vec2u, centre: vec2f, scene: f32) {
    let near = neighbours_of(centre);
    if (meets_nothing(near.words[0] | near.words[1] | near.words[2] | near.words[3])) {
        finish_pixel(pixel, scene, NO_SHEET);
        return;
    }
    let a = unpack_hit(near.words[0]);
    let b = unpack_hit(near.words[1]);
    let c = unpack_hit(near.words[2]);
    let d = unpack_hit(near.words[3]);
    var hit = mean_hit(a, b, c, d, near.weights);
    if (!lie_on_one_sheet(a, b, c, d, normalize(sight_at(centre)))) {
        if (!IS_PLAIN) {
            leave_to_edges(pixel);
            return;
        }
        hit = unpack_hit(trace_at(vec2i(round(centre * fluid.scale))));
    }
    finish_pixel(pixel, scene, shade_liquid(centre, hit, scene));
}

fn smoke_pixel(pixel: vec2u, centre: vec2f, scene: f32) {
    const MOST_ERROR = 0.01; // Of opacity.
    let near = neighbours_of(centre);
    let a = unpack_smoke(near.words[0]);
    let b = unpack_smoke(near.words[1]);
    let c = unpack_smoke(near.words[2]);
    let d = unpack_smoke(near.words[3]);
    let limits = spread_of(vec4f(a.limit, b.limit, c.limit, d.limit));
    let own = min(scene, fluid.farthest);
    let slack = SMOOTH_TEXELS * pixel_metres(own) / fluid.scale + fluid.voxel.y;
    let opacities = spread_of(vec4f(a.color.a, b.color.a, c.color.a, d.color.a));
    let is_step = max(limits.y, own) - min(limits.x, own) > slack;
    if (is_step && (opacities.y > MOST_ERROR || own > limits.y + slack)) {
        leave_to_edges(pixel);
        return;
    }
    let span = widen(widen(vec2f(a.front, a.back), vec2f(b.front, b.back)),
                     widen(vec2f(c.front, c.back), vec2f(d.front, d.back)));
    let color = mat4x4f(a.color, b.color, c.color, d.color) * near.weights;
    finish_pixel(pixel, scene, smoke_sheet(Smoke(color, span.x, span.y, own)));
}

@compute @workgroup_size(SKL_FLUID_GROUP_WIDTH, SKL_FLUID_GROUP_HEIGHT)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let pixel = fluid.pixels.xy + id.xy;
    if (any(pixel >= fluid.pixels.zw)) {
        return;
    }
    let centre = vec2f(pixel) + 0.5;
    let scene = scene_depth(centre);
    if (DRAWN_AS == SKL_AS_PARTICLES || scene <= fluid.nearest) {
        finish_pixel(pixel, scene, NO_SHEET);
    } else if (DRAWN_AS == SKL_AS_SMOKE) {
        smoke_pixel(pixel, centre, scene);
    } else {
        liquid_pixel(pixel, centre, scene);
    }
}
