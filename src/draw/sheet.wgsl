// A sheet is all that a fluid does to one pixel. Sheets are blended into the layer, which the
// composite draws, and leave the veil that dims the sprites behind them (see veil.wgsl).
#include "draw/backdrop.wgsl"

@group(0) @binding(10) var<storage, read_write> layer: array<vec2u>;
@group(0) @binding(11) var<storage, read_write> veil_spans: array<vec2f>;
@group(0) @binding(12) var<storage, read_write> veil_tints: array<vec2u>;

struct Sheet {
    color: vec4f,
    span: vec2f,    // The depths of its front and its back.
    optical: vec3f, // Its optical depth between those.
    clear: f32,     // The share of light that passes its front.
}

const NO_SHEET = Sheet(vec4f(), vec2f(FARTHEST_METRES), vec3f(), 1.0);
const DEEPEST_OPTICAL = 1000.0;

fn sheet_passes(sheet: Sheet) -> vec3f {
    return exp(-sheet.optical) * sheet.clear;
}

// A liquid's colour holds the backdrop that it refracts. In that, `back` takes the backdrop's place.
fn stack_in_order(front: Sheet, back: Sheet, backdrop: vec3f) -> Sheet {
    let held = max(sheet_passes(front) - (1.0 - front.color.a), vec3f());
    let swapped = held * (back.color.rgb - back.color.a * backdrop);
    let color = max(over(front.color, back.color) + vec4f(swapped, 0.0), vec4f());
    let span = select(widen(front.span, back.span), front.span, back.color.a == 0.0);
    return Sheet(color, span, front.optical + back.optical, front.clear * back.clear);
}

fn stack(a: Sheet, b: Sheet, pixel: vec2u) -> Sheet {
    if (a.span.x <= b.span.x) {
        return stack_in_order(a, b, host_texel(pixel));
    }
    return stack_in_order(b, a, host_texel(pixel));
}

fn stored_sheet(index: u32) -> Sheet {
    let tint = unpack_color(veil_tints[index]);
    return Sheet(unpack_color(layer[index]), veil_spans[index], tint.rgb, tint.a);
}

fn store_sheet(pixel: vec2u, own: Sheet) {
    let index = pixel_index(pixel);
    var sheet = own;
    if (!fluid_has(SKL_FLUID_IS_FIRST)) {
        if (own.color.a == 0.0) {
            return;
        }
        sheet = stack(own, stored_sheet(index), pixel);
    }
    layer[index] = pack_color(select(vec4f(), sheet.color, sheet.color > vec4f()));
    if (fluid_has(SKL_FLUID_VEILS)) {
        veil_spans[index] = sheet.span;
        veil_tints[index] = pack_color(vec4f(min(sheet.optical, vec3f(DEEPEST_OPTICAL)), sheet.clear));
    }
}
