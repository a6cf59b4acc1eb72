// The mean of four taps round a pixel's centre, `reach` pixels away along each axis. The including
// pass defines `tap`.
fn tent(pixel: vec2u, size: vec2u, reach: f32) -> vec3f {
    let centre = (vec2f(pixel) + 0.5) / vec2f(size);
    let down = reach / vec2f(size);
    let up = vec2f(down.x, -down.y);
    return 0.25 * (tap(centre - down) + tap(centre + down) + tap(centre - up) + tap(centre + up));
}
