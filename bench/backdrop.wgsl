// What the effects are drawn against: a floor, pillars, and poles about two pixels wide at 1080p.
// It is dim, so that the effects set the exposure, unless water needs light to refract.
override IS_DAYLIT: bool;
const DAYLIGHT = vec3f(30.0, 27.0, 22.0);
const PILLARS = 8u;
const POLES = 24u;
const TURN = 6.2831853;

@group(0) @binding(0) var<uniform> world_to_clip: mat4x4f;

struct Box {
    foot: vec3f,
    size: vec3f,
}

fn in_ring(share: f32, radius: f32, size: vec3f) -> Box {
    return Box(radius * vec3f(cos(share * TURN), 0.0, sin(share * TURN)), size);
}

fn box_of(index: u32) -> Box {
    if index < PILLARS {
        return in_ring((f32(index) + 0.5) / f32(PILLARS), 7.0, vec3f(0.8, 6.0, 0.8));
    }
    if index < PILLARS + POLES {
        return in_ring((f32(index) + 0.3) / f32(POLES), 4.5, vec3f(0.025, 4.0, 0.025));
    }
    return Box(vec3f(0.0, -1.0, 0.0), vec3f(60.0, 1.0, 60.0));
}

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) shade: f32,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> Corner {
    var quad = array(vec2f(0, 0), vec2f(1, 0), vec2f(0, 1), vec2f(0, 1), vec2f(1, 0), vec2f(1, 1));
    let face = index / 6u;
    let on_face = vec3f(quad[index % 6u], f32(face % 2u));
    var by_axis = array(on_face, on_face.yzx, on_face.zxy);
    let axis = face / 2u;
    let box = box_of(instance);
    let position = box.foot + (by_axis[axis] - vec3f(0.5, 0.0, 0.5)) * box.size;
    return Corner(world_to_clip * vec4f(position, 1.0), vec3f(0.04, 0.015, 0.025)[axis]);
}

@fragment
fn fragment(corner: Corner) -> @location(0) vec4f {
    return vec4f(corner.shade * select(vec3f(1.0), DAYLIGHT, IS_DAYLIT), 1.0);
}
