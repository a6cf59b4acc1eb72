// What the fluids in front of a point let through of its light (see sheet.wgsl). The including
// shader binds `veil_spans` and `veil_tints`.

override IS_VEILED: bool = false;

// What floats is partly under the surface, so the surface's own loss comes on over this share of
// the way to the back.
const VEIL_ONSET = 0.1;

// `pixels` are the first and the one past the last.
fn is_among(pixel: vec2u, pixels: vec4u) -> bool {
    return all(pixel >= pixels.xy) && all(pixel < pixels.zw);
}

// Of a premultiplied colour, in a view of some width whose fluids cover `pixels`. It hides the
// fluid no more than it shows through it.
fn veiled(color: vec4f, pixel: vec2u, depth: f32, pixels: vec4u, width: u32) -> vec4f {
    if (!IS_VEILED || !is_among(pixel, pixels)) {
        return color;
    }
    let index = pixel.y * width + pixel.x;
    let span = veil_spans[index];
    if (depth <= span.x) {
        return color;
    }
    let share = saturate((depth - span.x) / max(span.y - span.x, 1.0e-6));
    let tint = vec4f(unpack2x16float(veil_tints[index].x), unpack2x16float(veil_tints[index].y));
    let passes = exp(-tint.rgb * share) * mix(1.0, tint.a, saturate(share / VEIL_ONSET));
    return color * vec4f(passes, max(passes.r, max(passes.g, passes.b)));
}
