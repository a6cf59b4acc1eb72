// Enlarges what air.wgsl made. The including pass binds `air`.
#include "stage/view.wgsl"

override HAS_BEAMS: bool;

// From the nearby texels that are about as far away.
fn beams_at(pixel: vec2u, depth: f32) -> vec3f {
    if !HAS_BEAMS {
        return vec3f();
    }
    let metres = min(distance_at(depth), 6.0e4);
    let last = textureDimensions(air) - 1u;
    let blend = vec2f(pixel % 2u) * 0.4 + 0.05;
    var sum = vec4f();
    for (var corner = 0u; corner < 4u; corner++) {
        let offset = vec2u(corner % 2u, corner / 2u);
        let texel = textureLoad(air, min(pixel / 2u + offset, last), 0);
        let shares = select(1.0 - blend, blend, offset == vec2u(1u));
        sum += vec4f(texel.rgb, 1.0) * shares.x * shares.y / (0.02 + abs(texel.a - metres) / min(texel.a, metres));
    }
    return sum.rgb / sum.a;
}
