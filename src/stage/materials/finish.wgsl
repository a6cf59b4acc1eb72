// What a pattern changes, and where on a face it is asked to.
struct Finish {
    albedo: vec3f,
    glow: vec3f,
    roughness: f32,
    slope: vec2f, // Of bumps, along the face's axes.
}

struct Place {
    point: vec2f,
    footprint: vec2f, // How much of `point` a pixel covers.
    is_top: bool,
    half_size: vec2f, // Of the face, which is centred on 0. It is 0 if that is not known.
    sight: vec3f,     // The line of sight: along the face's axes, and into it.
}

// The axes of the face of the bounding box that a normal is nearest to.
fn face_axes(normal: vec3f) -> mat2x3f {
    let size = abs(normal);
    let is_top = size.y > max(size.x, size.z);
    let across = select(vec3f(1.0, 0.0, 0.0), vec3f(0.0, 0.0, 1.0), !is_top && size.x > size.z);
    return mat2x3f(across, select(vec3f(0.0, 1.0, 0.0), vec3f(0.0, 0.0, 1.0), is_top));
}

// `ray` runs from the eye, in the object's axes, and is of any length.
fn sight_on(axes: mat2x3f, normal: vec3f, ray: vec3f) -> vec3f {
    return vec3f(ray * axes, abs(dot(ray, normal)));
}

// The share of a pixel in which `depth` is above 0.
fn within(depth: f32, footprint: f32) -> f32 {
    return saturate(0.5 + depth / footprint);
}

// The share of a pixel that a rectangle round 0 covers.
fn in_rectangle(point: vec2f, half_size: vec2f, footprint: vec2f) -> f32 {
    let reach = 0.5 * footprint;
    let shares = saturate((min(point + reach, half_size) - max(point - reach, -half_size)) / footprint);
    return shares.x * shares.y;
}
