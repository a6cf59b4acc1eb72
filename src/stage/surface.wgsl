// A point to be lit.
struct Surface {
    position: vec3f,
    normal: vec3f,
    albedo: vec3f,
    glow: vec3f,
    roughness: f32,
    metallic: f32,
    is_fabric: bool, // Light from behind comes through it.
}
