// What is blended into a host's picture can be drawn again into its reactive mask.

override IS_MASK: bool = false;

const MASK_PER_LIGHT = 4.0;

// Of a premultiplied colour. Light counts as well as cover, since an additive sprite has none. Both
// multiply what they leave of 1, so sprites drawn one by one give about what their sum does.
fn for_target(color: vec4f) -> vec4f {
    if (!IS_MASK) {
        return color;
    }
    let light = max(max(color.r, color.g), max(color.b, 0.0));
    return vec4f(1.0 - saturate(1.0 - color.a) * exp(-MASK_PER_LIGHT * light));
}
