// What the two passes that shade a fluid's pixels share.
#include "draw/liquid_shade.wgsl"
#include "draw/smoke_trace.wgsl"

@group(0) @binding(13) var<storage, read_write> splats: array<u32>;
// The cells; then a count and a list of the pixels that the traces cannot serve, which
// fluid_edges.wgsl traces for themselves.
@group(0) @binding(14) var<storage, read_write> notes: array<atomic<u32>>;

fn smoke_sheet(smoke: Smoke) -> Sheet {
    if (smoke.color.a == 0.0) {
        return NO_SHEET;
    }
    let optical = -log(max(1.0 - smoke.color.a, 0.1 * LEAST_SMOKE_LIGHT));
    return Sheet(smoke.color, vec2f(smoke.front, smoke.back), vec3f(optical), 1.0);
}

// From blue through green and yellow to red.
fn palette(value: f32) -> vec3f {
    let bands = saturate(1.5 - abs(mix(0.6, 3.4, value) - vec3f(3.0, 2.0, 1.0)));
    return bands * bands;
}

fn shade_particle(splat: Splat, direction: vec3f) -> Sheet {
    let lit = 0.35 + 0.65 * saturate(-dot(splat_normal(splat, direction), direction));
    return Sheet(vec4f(palette(splat.marks.y) * lit, 1.0), vec2f(splat.depth), vec3f(), 0.0);
}

// Adds the drop that is splatted there, if it is in front, and clears it away.
fn finish_pixel(pixel: vec2u, scene: f32, own: Sheet) {
    var sheet = own;
    if (DRAWN_AS != SKL_AS_SMOKE) {
        let word = splats[pixel_index(pixel)];
        let splat = unpack_splat(word);
        if (word != 0u) {
            splats[pixel_index(pixel)] = 0u;
        }
        if (word != 0u && splat.depth < min(scene, own.span.x)) {
            let direction = normalize(sight_at(vec2f(pixel) + 0.5));
            if (DRAWN_AS == SKL_AS_PARTICLES) {
                sheet = shade_particle(splat, direction);
            } else {
                sheet = stack_in_order(shade_drop(splat, position_at(vec2f(pixel) + 0.5, splat.depth), direction), own, vec3f());
            }
        }
    }
    store_sheet(pixel, sheet);
    if (sheet.color.a > 0.0) {
        atomicStore(&notes[cell_index(pixel)], cell_mark(CELL_HAS_FLUID));
    }
}
