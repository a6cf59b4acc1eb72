// The mean of 2 x 2 or 3 x 3 taps round a pixel's centre, the outer ones `reach` pixels away along
// each axis. The including pass defines `tap`.
fn tent(pixel: vec2u, size: vec2u, reach: f32, side: u32) -> vec3f {
    var sum = vec4f();
    for (var index = 0u; index < side * side; index++) {
        let aside = vec2f(vec2u(index % side, index / side)) * (2.0 / f32(side - 1u)) - 1.0;
        let weights = 2.0 - abs(aside);
        let uv = (vec2f(pixel) + 0.5 + aside * reach) / vec2f(size);
        sum += vec4f(tap(uv), 1.0) * (weights.x * weights.y);
    }
    return sum.rgb / sum.a;
}
