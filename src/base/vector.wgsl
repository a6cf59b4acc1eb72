// The twin of vector.h.

const TAU = 6.2831853;

fn rotate(q: vec4f, v: vec3f) -> vec3f {
    let twice = 2.0 * cross(q.xyz, v);
    return v + twice * q.w + cross(q.xyz, twice);
}

fn quat_inverse(q: vec4f) -> vec4f {
    return vec4f(-q.xyz, q.w);
}

// The short way round.
fn quat_mix(a: vec4f, b: vec4f, share: f32) -> vec4f {
    return normalize(mix(a, select(b, -b, dot(a, b) < 0.0), share));
}

// A unit vector, or `fallback` if `a` has no direction.
fn normalize_or(a: vec3f, fallback: vec3f) -> vec3f {
    let size = length(a);
    return select(fallback, a / max(size, 1.0e-12), size > 1.0e-12);
}
