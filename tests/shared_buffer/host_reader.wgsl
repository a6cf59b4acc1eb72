// A host's shader, with the struct that the docs give. It copies each particle that it is shown.
struct Particle {
    position: vec3f,
    radius: f32,
    velocity: vec3f,
    mass: f32,
    kind: f32,
    phase: f32,
    density: f32,
    pressure: f32,
}

@group(0) @binding(0) var<storage> particles: array<Particle>;
@group(0) @binding(1) var<storage, read_write> seen: array<array<vec4f, 3>>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    if (thread.x < arrayLength(&particles)) {
        let particle = particles[thread.x];
        let state = vec4f(particle.kind, particle.phase, particle.density, particle.pressure);
        seen[thread.x] = array(vec4f(particle.position, particle.radius),
                               vec4f(particle.velocity, particle.mass), state);
    }
}
