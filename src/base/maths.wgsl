// The twin of skl_circle. WGSL's own sine may be wrong by a part in 2000.
#include "base/vector.wgsl"

fn unit_circle(turns: f32) -> vec2f {
    let quarters = u32(turns * 4.0 + 0.5);
    let x = (turns - f32(quarters) * 0.25) * TAU;
    let s = x * x;
    let sine = x * (1.0 + s * (-1.0 / 6.0 + s * (1.0 / 120.0 - s / 5040.0)));
    let cosine = 1.0 + s * (-0.5 + s * (1.0 / 24.0 + s * (-1.0 / 720.0 + s / 40320.0)));
    let turned = select(vec2f(cosine, sine), vec2f(-sine, cosine), (quarters & 1u) != 0u);
    return select(turned, -turned, (quarters & 2u) != 0u);
}
