// Rules of shading that views and the stage share.

const SHEEN = 0.55;
const FABRIC_TRANSLUCENCY = 0.42;

// The share of a pixel that bands cover, if each is `width` wide and starts at a whole number.
fn bands(point: vec2f, width: vec2f, footprint: vec2f) -> vec2f {
    let low = point - 0.5 * footprint;
    let high = point + 0.5 * footprint;
    let whole = (floor(high) - floor(low)) * width;
    return saturate((whole + min(fract(high), width) - min(fract(low), width)) / footprint);
}

// A box's normal, leaning over within `bevel` of an edge. `inner` is half the box inside those.
fn bevelled(normal: vec3f, local: vec3f, inner: vec3f, bevel: f32) -> vec3f {
    let beyond = max(abs(local) - inner, vec3f()) * sign(local);
    return normalize(normal + select(vec3f(), 2.0 * beyond / max(bevel, 1.0e-9), bevel > 0.0));
}

// Loose fibres catch the light where a fabric is seen edge-on. It adds to the albedo.
fn fabric_sheen(albedo: vec3f, facing: f32, roughness: f32) -> vec3f {
    let grazing = 1.0 - facing;
    return sqrt(albedo) * (SHEEN * roughness * grazing * grazing * grazing);
}

// A colour at its brightest, and never quite without any of the three.
fn dye_of(albedo: vec3f) -> vec3f {
    return max(albedo / max(max(albedo.r, albedo.g), max(albedo.b, 1.0e-3)), vec3f(0.01));
}

// The albedo for light from behind, which has met the dye more often.
fn fabric_translucency(albedo: vec3f) -> vec3f {
    return FABRIC_TRANSLUCENCY * albedo * sqrt(dye_of(albedo));
}
