override IS_EVEN: bool; // A picture whose alpha is wanted must be linear in its backdrop.

// Bright samples count for less (Karis, 2014), or one would fill a pixel at the edge of neon.
fn sample_weight(color: vec3f) -> f32 {
    return select(1.0 / (1.0 + 0.5 * max(color.r, max(color.g, color.b))), 1.0, IS_EVEN);
}
