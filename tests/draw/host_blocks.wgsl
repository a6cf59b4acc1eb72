// The test host's own geometry: boxes of one flat colour each.

struct Block {
    centre: vec4f,
    size: vec4f,
    color: vec4f,
}

@group(0) @binding(0) var<uniform> to_clip: mat4x4f;
@group(0) @binding(1) var<storage> blocks: array<Block>;

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) color: vec4f, // Interpolating may leave 1 a little short.
}

// One strip of 14 vertices covers a cube. These are the bits of their x, y and z.
const CUBE_STRIP = vec3u(0x287Au, 0x02AFu, 0x31E3u);

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> Corner {
    let block = blocks[instance];
    let corner = vec3f((CUBE_STRIP >> vec3u(index)) & vec3u(1u)) - 0.5;
    return Corner(to_clip * vec4f(block.centre.xyz + corner * block.size.xyz, 1.0), block.color);
}

@fragment
fn fragment(corner: Corner) -> @location(0) vec4f {
    return corner.color;
}
