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

// A fabric's roughness may go on past 1, to this: a canopy of leaves, too small to tell apart.
const CANOPY = 2.0;

// How much of a sheen a fabric has. A canopy has none.
fn sheen_of(roughness: f32) -> f32 {
    return min(roughness, CANOPY - roughness);
}
