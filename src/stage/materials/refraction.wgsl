// The picture behind what bends light. The including pass binds `backdrop`: see figures/backdrop.wgsl.
#include "stage/view.wgsl"

// What is nearer than the surface is not seen through it.
fn refracted(place: vec3f, nearest: f32, straight: vec3f) -> vec3f {
    let clip = view.to_clip * vec4f(place, 1.0);
    let centre = (clip.xy / clip.w * vec2f(0.5, -0.5) + 0.5) * view.size - 0.5;
    let point = clamp(centre, vec2f(), view.size - 1.0);
    var sum = vec3f();
    for (var corner = 0u; corner < 4u; corner++) {
        let texel = floor(point) + vec2f(vec2u(corner % 2u, corner / 2u));
        let shares = 1.0 - abs(point - texel);
        let seen = textureLoad(backdrop, vec2u(min(texel, view.size - 1.0)), 0);
        sum += select(straight, seen.rgb, seen.a > nearest) * shares.x * shares.y;
    }
    return sum;
}
