// The game's shader in shared_buffer.c: a bead for each particle of the shared buffer.
struct Camera {
    view: mat4x4f,
    projection: mat4x4f,
}
@group(0) @binding(0) var<uniform> camera: Camera;

struct Particle {
    position: vec3f, radius: f32,
    velocity: vec3f, mass: f32,
    kind: f32, phase: f32, density: f32, pressure: f32, // WGSL reserves the word "type".
}
@group(0) @binding(1) var<storage> particles: array<Particle>;

const FLUID = 1.0; // SKIRL_SHARED_FLUID

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) offset: vec2f,
    @location(1) color: vec3f,
}

// A place with no particle has a radius of 0, so its quad covers nothing.
@vertex
fn place(@builtin(vertex_index) corner: u32, @builtin(instance_index) index: u32) -> Corner {
    let particle = particles[index];
    let offset = 2 * vec2f(vec2(corner & 1, corner >> 1)) - 1;
    let centre = camera.view * vec4f(particle.position, 1);
    let clip = camera.projection * (centre + vec4f(offset * particle.radius, 0, 0));
    let haste = smoothstep(0.5, 5, length(particle.velocity));
    let water = mix(vec3f(0, 0.08, 0.6), vec3f(0.5, 0.9, 1), haste);
    return Corner(clip, offset, select(vec3f(1, 0.2, 0.04), water, particle.kind == FLUID));
}

@fragment
fn shade(corner: Corner) -> @location(0) vec4f {
    let depth_squared = 1 - dot(corner.offset, corner.offset);
    if depth_squared < 0 {
        discard;
    }
    let normal = vec3f(corner.offset, sqrt(depth_squared));
    return vec4f(corner.color * (0.2 + 0.8 * saturate(dot(normal, vec3f(0.36, 0.64, 0.68)))), 1);
}
