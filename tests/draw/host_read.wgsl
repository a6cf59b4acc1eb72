// Copies a picture of any format out as linear floats.

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var<storage, read_write> pixels: array<vec4f>;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let size = textureDimensions(picture);
    if (all(id.xy < size)) {
        pixels[id.y * size.x + id.x] = textureLoad(picture, id.xy, 0);
    }
}
