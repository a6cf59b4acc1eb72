override IS_EVEN: bool; // A picture whose alpha is wanted must be linear in its backdrop.

const COMPRESSION = 0.5;

// Bright samples count for less (Karis, 2014), or one would fill a pixel at the edge of neon.
fn sample_weight(color: vec3f) -> f32 {
    return select(1.0 / (1.0 + COMPRESSION * max(color.r, max(color.g, color.b))), 1.0, IS_EVEN);
}

// A plain mean of these, expanded again, is the weighted mean.
fn compressed(color: vec3f) -> vec3f {
    return color * sample_weight(color);
}

fn expanded(color: vec3f) -> vec3f {
    let weight = 1.0 - COMPRESSION * max(color.r, max(color.g, color.b));
    return select(color / max(weight, 2.5e-4), color, IS_EVEN);
}
