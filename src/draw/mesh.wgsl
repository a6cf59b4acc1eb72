// Small tumbling solids. They are convex, so leaving out the faces that look away sorts the rest.
#include "draw/batch.wgsl"
#include "draw/lamplight.wgsl"
#include "draw/mask.wgsl"
#include "draw/veil.wgsl"

@group(0) @binding(5) var depths: texture_2d<f32>;
@group(0) @binding(6) var<storage> veil_spans: array<vec2f>;
@group(0) @binding(7) var<storage> veil_tints: array<vec2u>;

// False in the host's opaque pass, where the depth buffer hides them.
override TESTS_DEPTH: bool;

const GOLDEN_RATIO = 1.618034;

fn signs(bits: u32) -> vec3f {
    return vec3f((vec3u(bits) >> vec3u(0u, 1u, 2u)) & vec3u(1u)) * 2.0 - 1.0;
}

fn cycle_axes(v: vec3f, turns: u32) -> vec3f {
    return select(select(v, v.zxy, turns == 1u), v.yzx, turns == 2u);
}

// The corners of a face of a mesh one unit across. Past its last face they are all the same.
fn face_corners(mesh: u32, face: u32) -> mat3x3f {
    const SCALE = 0.5 / sqrt(1.0 + GOLDEN_RATIO * GOLDEN_RATIO);
    const ICOSAHEDRON_CORNER = vec3f(0.0, 1.0, GOLDEN_RATIO) * SCALE;
    let s = signs(face);
    var corners = mat3x3f();
    var turns = 0u;
    if (mesh == SKL_MESH_BOX && face < 12u) {
        corners = mat3x3f(s.xyy, vec3f(s.x, 1.0, -1.0), vec3f(s.x, -1.0, 1.0)) * 0.5;
        turns = face / 4u;
    } else if (mesh != SKL_MESH_BOX && face < 8u) {
        let c = select(ICOSAHEDRON_CORNER, vec3f(0.5, 0.0, 0.0), mesh == SKL_MESH_OCTAHEDRON);
        corners = mat3x3f(c * s, c.zxy * s, c.yzx * s);
    } else if (mesh == SKL_MESH_ICOSAHEDRON) {
        let c = ICOSAHEDRON_CORNER;
        corners = mat3x3f(c * vec3f(1.0, 1.0, s.y), c * vec3f(1.0, -1.0, s.y), c.zxy * s.xxy);
        turns = (face - 8u) / 4u;
    }
    return mat3x3f(cycle_axes(corners[0], turns), cycle_axes(corners[1], turns),
                   cycle_axes(corners[2], turns));
}

fn turn_about(axis: vec3f, angle: f32) -> vec4f {
    return vec4f(axis * sin(0.5 * angle), cos(0.5 * angle));
}

// A solid rolls as it travels. That needs no state, and one that has come to rest stays still.
fn tumble(pool: u32, particle: DrawnParticle, corners: mat3x3f) -> mat3x3f {
    let emitter = &emitters[particle.tag & SKL_TAG_EMITTER];
    let diameter = max(pools[pool].appearance.start_size.y * (*emitter).scale, 1.0e-6);
    let rolled = (particle.position - (*emitter).anchor) / diameter;
    let draws = own_draws(particle);
    let axis = normalize_or(draws - 0.5, vec3f(0.0, 1.0, 0.0));
    let own = turn_about(axis, TAU * draws.x + rolled.y + drawn_rotation(pool, particle));
    let along_x = turn_about(vec3f(0.0, 0.0, -1.0), rolled.x);
    let along_z = turn_about(vec3f(1.0, 0.0, 0.0), rolled.z);
    var turned = corners;
    for (var i = 0u; i < 3u; i++) {
        turned[i] = rotate(along_z, rotate(along_x, rotate(own, corners[i])));
    }
    return turned;
}

fn lit_face(color: vec3f, normal: vec3f) -> vec4f {
    let sky = view.camera.ambient_color.rgb * (1.0 + 0.35 * normal.y);
    let sun = view.camera.sun_color.rgb * saturate(dot(normal, view.camera.to_sun));
    return vec4f(color * (sky + sun), 1.0);
}

// A glowing solid has no shadows, so its faces are told apart by their slant and by glints.
fn glowing_face(color: vec3f, normal: vec3f, ray: vec3f) -> vec4f {
    let grazing = saturate(1.0 + dot(normal, ray));
    let sunward = pow(saturate(0.5 + 0.5 * dot(normal, view.camera.to_sun)), 6.0);
    let glint = pow(saturate(dot(reflect(ray, normal), view.camera.to_sun)), 8.0);
    return vec4f(color * (0.04 + 0.3 * grazing * grazing + 0.45 * sunward + 2.0 * glint), 0.0);
}

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) color: vec4f,
    @location(1) depth: f32,
    @location(2) from_edges: vec3f, // Barycentric.
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) slot: u32) -> Corner {
    let hidden = Corner(vec4f(0.0, 0.0, -1.0, 1.0), vec4f(), 0.0, vec3f());
    let batch = batch_of(slot);
    if (slot - batch.first_slot >= pool_count(batch.pool)) {
        return hidden;
    }
    let particle = batch_particle(batch, slot - batch.first_slot);
    var corners = tumble(batch.pool, particle, face_corners(batch.look, index / 3u));
    let across = normalize_or(cross(corners[1] - corners[0], corners[2] - corners[0]), vec3f());
    let normal = across * sign(dot(across, corners[0]));

    let additive = batch_has(batch, SKL_BATCH_ADDITIVE);
    let opacity = saturate(particle.color.a);
    let least = 2.0 * SKL_LEAST_RADIUS_PIXELS * pixel_metres(depth_of(particle.position));
    let size = select(particle.size * saturate(opacity / SKL_SHRINKING_OPACITY),
                      max(particle.size, least), additive);
    let ray = ray_to(particle.position + corners[0] * size);
    if (!is_shown(particle, SKL_DRAWN_PARTICLES) || dot(normal, ray) >= 0.0 || size <= 0.0) {
        return hidden;
    }
    let color = particle.color.rgb * batch.intensity;
    let dimming = opacity * (particle.size / size) * (particle.size / size);
    let glow = glowing_face(color * dimming, normal, ray);
    var face = select(lit_face(color, normal), glow, additive);
    let position = particle.position + corners[index % 3u] * size;
    if (!additive && batch_has(batch, SKL_BATCH_SCATTERS)) {
        let middle = particle.position + corners * vec3f(size / 3.0);
        face += vec4f(albedo_of(batch, particle) * lamplight_on(middle, normal, -ray, 1.0).front, 0.0);
    }
    var from_edges = cycle_axes(vec3f(1.0, 0.0, 0.0), index % 3u);
    if (batch.look == SKL_MESH_BOX) {
        from_edges.x = 1.0; // That edge is the diagonal of a square.
    }
    return Corner(view.camera.to_clip * vec4f(position, 1.0), face, depth_of(position), from_edges);
}

// Edges finer than a pixel would sparkle, so they give way to their mean.
fn edge_glow(from_edges: vec3f) -> f32 {
    const MEAN = 1.5 * SKL_EDGE_SHARE - 0.9 * SKL_EDGE_SHARE * SKL_EDGE_SHARE;
    let edge = saturate(1.0 - min(from_edges.x, min(from_edges.y, from_edges.z)) / SKL_EDGE_SHARE);
    let edge_pixels = SKL_EDGE_SHARE / max(length(fwidth(from_edges)), 1.0e-6);
    let share = mix(MEAN, edge * edge * edge, saturate(edge_pixels - 0.5));
    return mix(SKL_FACE_GLOW, SKL_EDGE_GLOW, share);
}

@fragment
fn fragment(corner: Corner) -> @location(0) vec4f {
    if (!TESTS_DEPTH) {
        return corner.color;
    }
    // The depth may have a solid one in it already.
    let depth = corner.depth * select(1.0, 0.998, IS_MASK);
    let in_front = step(vec2f(depth), scene_depths(depths, vec2u(corner.position.xy)));
    let is_glowing = corner.color.a == 0.0;
    let glow = select(1.0, edge_glow(corner.from_edges), is_glowing);
    let color = veiled(corner.color, vec2u(corner.position.xy), corner.depth, view.fluid_pixels,
                       view.width);
    return for_target(color * (glow * 0.5 * (in_front.x + in_front.y)));
}
