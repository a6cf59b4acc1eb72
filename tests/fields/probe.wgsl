// Sweeps each ball, given as three rows, and writes its contact as three rows.
#include "fields/sweep.wgsl"

@group(0) @binding(0) var<storage> colliders: array<vec4f>;
@group(0) @binding(1) var<storage> balls: array<vec4f>;
@group(0) @binding(2) var<storage, read_write> contacts: array<vec4f>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    let row = thread.x * 3u;
    let contact = sweep(balls[row].xyz, balls[row + 1u].xyz, balls[row + 2u].xyz, balls[row].w);
    contacts[row] = vec4f(contact.position, f32(contact.hit));
    contacts[row + 1u] = vec4f(contact.normal, contact.share);
    contacts[row + 2u] = vec4f(contact.surface_velocity, 0.0);
}
