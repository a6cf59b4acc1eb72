// Reading pictures that may hold anything.

const BRIGHTEST_TEXEL = 4000.0;

// A place outside is taken to the edge, so one texel serves for a picture of one colour.
fn texel(image: texture_2d<f32>, pixel: vec2i) -> vec4f {
    return textureLoad(image, clamp(pixel, vec2i(), vec2i(textureDimensions(image)) - 1), 0);
}

// It goes by the bits, since a compiler may assume that there is no NaN.
fn without_nans(value: vec4f) -> vec4f {
    let bits = bitcast<vec4u>(value);
    let magnitude = bits & vec4u(0x7FFFFFFFu);
    let finite = (bits - magnitude) | min(magnitude, vec4u(0x7F000000u));
    return bitcast<vec4f>(select(finite, vec4u(), magnitude > vec4u(0x7F800000u)));
}

fn light_at(image: texture_2d<f32>, pixel: vec2i) -> vec4f {
    return clamp(without_nans(texel(image, pixel)), vec4f(), vec4f(BRIGHTEST_TEXEL));
}

fn peak_of(color: vec3f) -> f32 {
    return max(color.r, max(color.g, color.b));
}

// The nine pixels round one, row by row.
fn neighbour(index: i32) -> vec2i {
    return vec2i(index % 3, index / 3) - 1;
}
