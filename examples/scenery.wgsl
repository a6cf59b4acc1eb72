// The game's own geometry in host_frame.c: a floor and some posts, with a quad for each face.
struct Camera {
    view: mat4x4f,
    projection: mat4x4f,
}
@group(0) @binding(0) var<uniform> camera: Camera;

// The centre and the half size of each.
const BOXES = array(
    mat2x3f(vec3f(0, -0.1, 0), vec3f(40, 0.1, 40)),
    mat2x3f(vec3f(-1.3, 1.2, 1.5), vec3f(0.07, 1.2, 0.07)),
    mat2x3f(vec3f(-4.5, 2, -3), vec3f(0.3, 2, 0.3)),
    mat2x3f(vec3f(0, 2, -3), vec3f(0.3, 2, 0.3)),
    mat2x3f(vec3f(4.5, 2, -3), vec3f(0.3, 2, 0.3)),
    mat2x3f(vec3f(0, 4.2, -3), vec3f(5.2, 0.2, 0.4)),
);

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
}

@vertex
fn place(@builtin(vertex_index) corner: u32, @builtin(instance_index) face: u32) -> Corner {
    let box = BOXES[face / 6];
    var normal = vec3f(0);
    normal[face % 3] = select(-1.0, 1.0, face % 6 < 3);
    let across = 2 * vec2f(vec2(corner & 1, corner >> 1)) - 1;
    let position = box[0] + box[1] * (normal + across.x * normal.yzx + across.y * normal.zxy);
    return Corner(camera.projection * camera.view * vec4f(position, 1), position, normal);
}

fn lamp(corner: Corner, position: vec3f) -> f32 {
    let offset = position - corner.position;
    return max(dot(corner.normal, normalize(offset)), 0) / (0.5 + dot(offset, offset));
}

@fragment
fn shade(corner: Corner) -> @location(0) vec4f {
    let tile = vec2i(floor(corner.position.xz));
    let is_dark = corner.normal.y > 0.5 && (tile.x + tile.y) % 2 == 0;
    let moon = vec3f(0.02, 0.03, 0.07) / (1 + 0.01 * dot(corner.position, corner.position));
    let light = moon + vec3f(1.6, 0.55, 0.14) * lamp(corner, vec3f(-1.7, 0.8, 0))
        + vec3f(1, 0.65, 0.15) * lamp(corner, vec3f(1.7, 1.4, 0));
    return vec4f(select(0.4, 0.28, is_dark) * light + vec3f(0.004, 0.007, 0.02), 1);
}
